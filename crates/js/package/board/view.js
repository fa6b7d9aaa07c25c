// What a board looks like, from its state.

import { shapeOf } from "../elements/board-shapes.js";
import { h } from "../elements/draw.js";
import { diceOf, nameOf, sideToMove } from "../elements/game.js";
import { factsOf } from "../elements/words.js";
import { button, drawControls, drawPager } from "./controls.js";
import { stillSquares } from "./diagram.js";

/** @import { BoardProps } from "../elements/board-moves.js" */
/** @import { Color, Shape } from "../elements/board-shapes.js" */
/** @import { View } from "../elements/draw.js" */
/** @import { BoardElement } from "./element.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * @typedef {object} State
 * @property {BoardElement} element
 * @property {Sitting | undefined} sitting
 * @property {boolean} isDiagram
 * @property {boolean} isLoading
 * @property {string} problem
 * @property {number} games How many the text holds, so that one which cannot be shown can be passed.
 * @property {Color} bottom
 * @property {Shape[]} arrows
 * @property {string | undefined} label
 */

const MOST_DICE = 4;
/** @type {Record<string, string>} */
const TO_MOVE = { w: " White to move.", b: " Black to move." };

/** @type {(sitting: Sitting) => Shape[]} */
function hintsOf({ screen }) {
  return screen.events.flatMap(({ event }) => {
    if (event.type === "piece-hint") return [{ from: event.from, color: /** @type {const} */ ("blue") }];
    return event.type === "move-hint" ? [shapeOf(event.choice.uci, "blue")] : [];
  });
}

/** @type {(state: State) => View} */
function drawSquares({ element, sitting, isLoading, bottom, arrows, label }) {
  const name = `${label ?? "Chess board"}.${TO_MOVE[element.position.split(" ")[1]] ?? ""}`;
  if (!sitting) {
    return stillSquares({ position: isLoading ? "" : element.position, orientation: bottom, shapes: arrows }, name);
  }
  const { move, live } = sitting;
  /** @type {BoardProps} */
  const props = {
    position: move.cells,
    orientation: bottom,
    lastMove: move.squares,
    check: move.check,
    shapes: [...arrows, ...(move.shapes ?? []), ...(live ? hintsOf(sitting) : [])],
  };
  if (!sitting.view) return stillSquares(props, name);
  return h(
    "div.squares",
    { part: "board", key: "live" },
    h("rookroll-squares", {
      ...props,
      label: label ?? "Chess board",
      choices: isLoading ? [] : live?.choices,
      pending: live && sitting.screen.puzzle?.phase === "thinking" ? sitting.tried : null,
      lightsUp: Boolean(live?.roll),
      onmove: (/** @type {CustomEvent} */ event) => element.move(event.detail.uci),
    }),
  );
}

/** @type {(sitting: Sitting) => View} Those of the turn that is being played, or else of the move that is shown. */
function drawDice({ live, move }) {
  const roll = live?.roll;
  const dice = roll ? roll.faces.map((face, index) => ({ face, isSpent: roll.spent[index] })) : diceOf(move);
  return dice.slice(-MOST_DICE).map(({ face, isSpent }) => {
    const props = { viewBox: "0 0 68 68", role: "img", "aria-label": `roll ${face}${isSpent ? ", spent" : ""}` };
    return h("svg.die", { ...props, class: { spent: isSpent } }, h("use", { href: `#die-${Number(face)}` }));
  });
}

/** @type {(sitting: Sitting) => View} */
function wordsOf(sitting) {
  const { move, screen, news, trouble } = sitting;
  if (trouble) return [`The engine cannot answer: ${trouble}. `, button("Try again", () => sitting.resume())];
  if (sitting.view) return news || screen.play?.ending || (screen.job ? "Thinking…" : `${sideToMove(move)} to move.`);
  const comment = [move.before, move.comment].filter(Boolean).join(" ");
  return [
    h("b", move.previous ? nameOf(move) : `${sideToMove(move)} to move`),
    " ",
    h("span.comment", comment),
    " ",
    h("small", factsOf(move)),
  ];
}

/** @type {(sitting: Sitting) => View} */
function drawHeading({ screen: { players, details, puzzle } }) {
  const isKnown = players || details.length > 0;
  return (
    !puzzle &&
    isKnown &&
    h("header", { part: "heading" }, h("b", players?.join(" – ")), h("small", details.join(" · ")))
  );
}

/** @type {(element: BoardElement, sitting: Sitting) => View} */
const drawPanel = (element, sitting) => [
  drawHeading(sitting),
  h("div.status", { part: "status" }, drawDice(sitting), h("p", { role: "status" }, wordsOf(sitting))),
  drawControls(element, sitting),
  h("rookroll-moves", {
    part: "moves",
    game: sitting.game,
    current: sitting.move.index,
    onchoose: (/** @type {CustomEvent<number>} */ event) => sitting.go(sitting.game.moves[event.detail]),
  }),
  drawPager(element, sitting.games),
];

/** @type {(state: State) => View} */
export function drawBoard(state) {
  const { element, sitting, isDiagram, isLoading, problem, label } = state;
  if (problem) {
    const alert = h("p.problem", { part: "error", role: "alert" }, `This board cannot be shown: ${problem}.`);
    return [alert, drawPager(element, state.games)];
  }
  if (isDiagram) return h("div.diagram", drawSquares(state));
  return h(
    "div.whole",
    // A click anywhere gives it the focus, so that the arrow keys go through the moves.
    { role: "group", "aria-label": label ?? "Chess", "aria-busy": isLoading, tabIndex: sitting?.view ? -1 : 0 },
    drawSquares(state),
    h("div.side", h("div.panel", sitting && drawPanel(element, sitting))),
  );
}
