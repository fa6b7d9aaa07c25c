// The analysis board: one state, what the hub's replies do to it, and the screen that is drawn from it.

import { gameAddress, sourceOf } from "./addresses.js";
import { drawAbout, drawChapters } from "./analysis-about.js";
import { drawGauge, drawLines, engineArrows } from "./analysis-engine.js";
import { comment, showBoardMenu } from "./analysis-menu.js";
import { drawShapes, edit, flipOf, goTo, nextMistake, rememberFlip } from "./analysis-moves.js";
import { drawWords } from "./analysis-words.js";
import { betterArrow, boardAt, boardBadge } from "./diagram.js";
import { MOST_ROLLS_SHOWN, die, facePicker } from "./dice.js";
import { h } from "./draw.js";
import { createExplorer } from "./explorer.js";
import { nameOf, unpack } from "./game.js";
import { hub, keepPlace } from "./hub.js";
import "./moves.js";
import { speak } from "./notices.js";
import "./review.js";
import { sound } from "./sounds.js";
import { drawStage, typedMove, unopened } from "./stage.js";

/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */
/** @import { Game, Move, Side } from "./game.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { AnalysisScreen, Lines, Rule } from "./messages.js" */

/**
 * @typedef {object} Board
 * @property {AnalysisScreen} screen What the hub said last.
 * @property {Game} game
 * @property {Move} move
 * @property {Lines | null} lines The engine's, for this position.
 * @property {number} score White's expected points, as the engine last had them.
 * @property {number | null} progress How far a review has come.
 * @property {Side} bottom
 */

const TO_THE_END = 1_000_000;

/** @type {(plies: number) => () => void} */
const step = (plies) => () => edit({ type: "step", plies });

/** @type {(before: Board | undefined, screen: AnalysisScreen) => Board} */
function boardAfter(before, screen) {
  // The list and the charts are drawn again only for another game object.
  const isSameRecord = before && JSON.stringify(before.screen.record) === JSON.stringify(screen.record);
  const game = isSameRecord ? before.game : unpack(screen.record);
  return {
    screen,
    game,
    move: game.moves.find(({ place }) => place === screen.view.place) ?? game.moves[0],
    lines: screen.lines,
    score: screen.lines?.score ?? before?.score ?? 0.5,
    progress: screen.progress,
    bottom: before?.bottom ?? flipOf(screen),
  };
}

/** @type {(board: Board, fields: URLSearchParams) => void} A link may name a ply of the main line, and the side at the bottom. */
function openAsLinked(board, fields) {
  const side = fields.get("side")?.toLowerCase();
  if (side) board.bottom = side === "black" ? "Black" : "White";
  if (side && board.screen.source) rememberFlip(board);
  const move = fields.has("ply") && board.game.mainLine[Number(fields.get("ply"))];
  if (move) goTo(move);
}

/** @type {(board: Board, side: Side) => { name: string, extras: View, clock: View, isToMove: boolean }} */
function playerOf({ screen, move }, side) {
  const isMover = move.mover === side;
  const clock = (isMover ? move : move.previous)?.clock;
  return {
    name: screen.view.names[side === "White" ? 0 : 1],
    extras: isMover && [...(move.rolls ?? "")].slice(-MOST_ROLLS_SHOWN).map(die),
    clock: clock && h("time", clock),
    isToMove: !isMover,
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
    lightsUp: screen.view.board.roll !== null,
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
function drawRollPicker({ screen: { game, view } }) {
  const chosen = view.board.roll?.faces.at(-1) ?? 0;
  return game === "dice" && facePicker(view.board.turn, (face) => edit({ type: "roll", face: face === chosen ? null : face }), chosen);
}

/** @type {(address: Address) => Screen} */
export function analysisScreen({ parts, fields }) {
  /** @type {Board | undefined} */
  let board;
  let trouble = "";
  let wantsReview = fields.has("review");
  const explorer = createExplorer(fields, keepAddress);
  /** @type {(act: (board: Board) => void) => () => void} */
  const ifOpen = (act) => () => board && act(board);
  const switchEngine = ifOpen(({ screen }) => hub.send({ type: "engine", is_on: !screen.is_engine_on }));
  const flip = ifOpen((open) => {
    open.bottom = open.bottom === "White" ? "Black" : "White";
    rememberFlip(open);
  });

  function keepAddress() {
    if (!board) return;
    const { source, line } = board.screen;
    const start = source ? {} : { rule: fields.get("rule"), fen: fields.get("fen") };
    keepPlace(gameAddress("board", source, { ...start, line, review: wantsReview ? 1 : 0, ...explorer.fields() }));
  }

  /** @param {AnalysisScreen} screen */
  function show(screen) {
    const before = board;
    board = boardAfter(before, screen);
    const { move, game } = board;
    if (!before) openAsLinked(board, fields);
    if (wantsReview && !game.review && screen.progress === null && game.mainLine.length > 1) hub.send({ type: "review" });
    wantsReview = screen.progress !== null && !before;
    if (before && !before.screen.source && screen.source) rememberFlip(board);
    if (move.ply === (before?.move.ply ?? -2) + 1) sound("move");
    const hasMoved = move.place !== before?.move.place;
    speak([...screen.news, ...(hasMoved ? [nameOf(move), move.comment, move.why] : [])].filter(Boolean).join(" "));
    explorer.follow(screen);
    keepAddress();
  }

  /** @type {(open: Board) => View} */
  function drawOpen(open) {
    const { screen, game, move } = open;
    const list = { game, current: move.index, onchoose: (/** @type {CustomEvent} */ { detail }) => goTo(game.moves[detail]) };
    return drawStage({
      name: "analysis",
      heading: screen.view.names.join(" – "),
      board: boardProps(open),
      players: { white: playerOf(open, "White"), black: playerOf(open, "Black") },
      gauge: drawGauge(open),
      status: drawWords(open),
      tools: [
        { icon: "back", label: "Back", act: step(-1), isOff: !move.previous },
        { icon: "forward", label: "Forward", act: step(1), isOff: move.children.every(({ advice }) => advice) },
        { icon: "engine", label: "Engine", act: switchEngine, isOn: screen.is_engine_on },
        ...(hub.welcome.is_owner ? [explorer.tool()] : []),
        reviewTool(open),
        { icon: "more", label: "More", act: () => showBoardMenu(open, flip) },
      ],
      panel: [
        drawRollPicker(open),
        drawLines(open),
        h("rookroll-moves.card.grow", list),
        explorer.draw(),
        typedMove((text) => edit({ type: "move", text })),
      ],
      aside: [drawAbout(open), game.review && h("section.card.review", h("rookroll-review", list)), drawChapters(screen)],
    });
  }

  return {
    title: () => board?.screen.view.names.join(" – ") ?? "Analysis",
    draw: () => (board ? drawOpen(board) : unopened(trouble)),
    ask() {
      const source = board ? board.screen.source : sourceOf(parts);
      const line = board?.screen.line ?? fields.get("line");
      const rule = /** @type {Rule | null} */ (fields.get("rule"));
      wantsReview ||= Boolean(board && board.progress !== null);
      hub.send({ type: "analyze", source, line, rule, fen: fields.get("fen") });
      if (board?.screen.is_engine_on) hub.send({ type: "engine", is_on: true });
      explorer.forget();
    },
    take(reply) {
      if (reply.type === "analysis") show(reply);
      if (reply.type === "lines" && board) Object.assign(board, { lines: reply.lines, score: reply.lines.score });
      if (reply.type === "progress" && board) board.progress = reply.share;
      explorer.take(reply);
      if (reply.type !== "refused" || board) return false;
      trouble = reply.text;
      return true;
    },
    keys: {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      ArrowDown: () => edit({ type: "enter-variation" }),
      ArrowUp: () => edit({ type: "leave-variation" }),
      Home: step(-TO_THE_END),
      End: step(TO_THE_END),
      c: ifOpen(comment),
      e: switchEngine,
      f: flip,
      m: ifOpen(nextMistake),
    },
  };
}
