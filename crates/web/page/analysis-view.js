// The analysis board, as it is drawn from its state.

import { drawAbout, drawChapters, headingOf } from "./analysis-about.js";
import { drawGauge, drawLines, engineArrows } from "./analysis-engine.js";
import { showBoardMenu } from "./analysis-menu.js";
import { drawShapes, edit, goTo, nextMistake, step, switchEngine } from "./analysis-moves.js";
import { drawWords } from "./analysis-words.js";
import { button } from "./controls.js";
import { betterArrow, boardAt, boardBadge } from "./diagram.js";
import { drawRoll, facePicker, isRolled, recordedDice } from "./dice.js";
import { h } from "./draw.js";
import { namesOf } from "./game-rows.js";
import { clockOf, sideToMove } from "./game.js";
import { hub } from "./hub.js";
import "./moves.js";
import "./review.js";
import { diceCount } from "./rule-chooser.js";
import { drawStage, typedMove } from "./stage.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */
/** @import { createExplorer } from "./explorer.js" */
/** @import { Side } from "./game.js" */

/** @typedef {ReturnType<typeof createExplorer>} Explorer */

/** @type {(board: Board, side: Side) => { name: string, extras: View, clock: View, isToMove: boolean }} */
function playerOf({ screen, game, move }, side) {
  const clock = clockOf(move, side);
  return {
    name: namesOf(screen.view.names, screen.side)[side === "White" ? 0 : 1],
    extras: move.mover === side && recordedDice(game, move),
    clock: clock && h("time", clock),
    isToMove: sideToMove(move) === side,
  };
}

/** @type {(board: Board) => Record<string, unknown>} */
function boardProps(board) {
  const { screen, move, bottom } = board;
  return {
    ...boardAt({ ...move, shapes: [] }, bottom),
    shapes: [...betterArrow(move), ...engineArrows(board)],
    marks: move.shapes ?? [],
    badge: boardBadge(move),
    choices: hub.isLive ? screen.view.board.choices : [],
    lightsUp: isRolled(screen.view.board) && !(move.unspent && move.children.length > 0),
    onmove: (/** @type {CustomEvent} */ { detail }) => edit({ type: "move", text: detail.uci }),
    onmarks: (/** @type {CustomEvent} */ { detail }) => drawShapes(detail.marks),
  };
}

/** @type {(board: Board) => Tool} One place, which leads on to the mistakes once there is a review. */
function reviewTool(board) {
  if (board.game.review) return { icon: "target", label: "Mistake", act: () => nextMistake(board) };
  const isOff = board.progress !== null || board.game.mainLine.length < 2;
  return { icon: "chart", label: "Review", act: () => hub.send({ type: "review" }), isOff };
}

/** @type {(board: Board) => View} */
function drawRollPicker({ screen: { rule, view }, move }) {
  const { roll, turn } = view.board;
  const count = diceCount(rule);
  const choose = (/** @type {number | null} */ face) => edit({ type: "roll", face });
  if (count === 0) return null;
  if (count === 1) {
    const chosen = roll?.faces.at(-1) ?? 0;
    return facePicker(turn, (face) => choose(face === chosen ? null : face), { count, chosen });
  }
  const isUnderWay = Boolean(move.unspent);
  return h(
    "div.stack.roll-picker",
    h(
      "div.spread",
      drawRoll(roll ?? { color: turn, count, faces: [], spent: [], effect: "more" }),
      !roll && h("p.note", "Tap a face for each die."),
      roll?.effect === "pass" && button("Pass", () => edit({ type: "move", text: "0000" })),
      roll && !isUnderWay && button("Clear", () => choose(null)),
    ),
    !isUnderWay && facePicker(turn, choose, { count }),
  );
}

/** @type {(board: Board, explorer: Explorer, flip: () => void) => View} */
export function drawAnalysis(board, explorer, flip) {
  const { screen, game, move } = board;
  const list = {
    game,
    current: move.index,
    onchoose: (/** @type {CustomEvent} */ { detail }) => goTo(game.moves[detail]),
  };
  return drawStage({
    name: "analysis",
    heading: headingOf(screen),
    board: boardProps(board),
    players: { white: playerOf(board, "White"), black: playerOf(board, "Black") },
    gauge: drawGauge(board),
    status: drawWords(board, explorer.drawShortcuts()),
    tools: [
      { icon: "back", label: "Back", act: step(-1), isOff: !move.previous },
      { icon: "forward", label: "Forward", act: step(1), isOff: move.children.every(({ advice }) => advice) },
      { icon: "engine", label: "Engine", act: () => switchEngine(board), isOn: screen.is_engine_on },
      ...(hub.welcome.is_owner ? [explorer.tool()] : []),
      reviewTool(board),
      { icon: "more", label: "More", act: () => showBoardMenu(board, flip) },
    ],
    panel: [
      drawRollPicker(board),
      drawLines(board),
      h("rookroll-moves.card.grow", list),
      explorer.draw(),
      typedMove((text) => edit({ type: "move", text })),
    ],
    aside: [
      drawAbout(board),
      game.review && h("section.card.review", h("rookroll-review", list)),
      drawChapters(screen),
    ],
  });
}
