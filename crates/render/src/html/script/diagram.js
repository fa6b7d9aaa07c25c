// What a board shows at a move of a game.

import { RookrollBoard } from "./board-element.js";
import { betterThan, wholeTurn } from "./game.js";
import { VERDICTS, isFaulted } from "./words.js";

/** @import { Drawing, Move, Side } from "./game.js" */

/** @typedef {Pick<Move, "cells" | "squares" | "check" | "shapes">} Diagram */

/** @type {(diagram: Diagram, bottom: Side) => Record<string, unknown>} The properties of a `<rookroll-board>`. */
export const boardAt = ({ cells, squares, check, shapes }, bottom) => ({
  position: cells,
  orientation: bottom.toLowerCase(),
  lastMove: squares,
  check,
  shapes,
});

/** @type {(move: Move) => Drawing[]} The turn that the review would have played, as arrows. */
export function betterArrow(move) {
  const better = betterThan(move);
  const ways = better ? wholeTurn(better).map(({ squares }) => squares) : [];
  return ways.filter(([from]) => from).map(([from, to]) => ({ from, to, color: "blue" }));
}

/** @type {(move: Move) => { square: string, text: string, color: string } | undefined} The verdict, on the piece that moved. */
export function boardBadge(move) {
  const verdict = isFaulted(move) ? move.mark : move.tone;
  const [, square] = move.squares;
  return verdict && square ? { square, text: VERDICTS[verdict].sign, color: `var(--${verdict})` } : undefined;
}

/** @type {(diagram: Diagram, bottom: Side) => HTMLElement} A board that is only a picture. */
export const stillBoard = (diagram, bottom) =>
  Object.assign(new RookrollBoard(), boardAt(diagram, bottom), { inert: true });
