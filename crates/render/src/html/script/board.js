// The board and the dice, drawn from the page's artwork. A square is 100 units wide, in a frame of 40.

import { picture } from "./dom.js";
import { squareOf } from "./game.js";

/** @import { Move, Side } from "./game.js" */

/** @typedef {Pick<Move, "cells" | "squares" | "check">} Diagram */

const BOARD_SIDE = 880;
/** @type {Record<string, string>} */
export const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {(square: string, bottom: Side) => [number, number]} */
export function corner(square, bottom) {
  const file = square.charCodeAt(0) - 97;
  const rank = Number(square[1]) - 1;
  return bottom === "Black" ? [740 - 100 * file, 40 + 100 * rank] : [40 + 100 * file, 740 - 100 * rank];
}

/** @type {(move: Diagram) => { letter: string, square: string }[]} */
const piecesOf = (move) =>
  [...move.cells].map((letter, cell) => ({ letter, square: squareOf(cell) })).filter(({ letter }) => letter !== ".");

/** @type {(move: Diagram) => string} The position, for a screen reader. */
function describe(move) {
  /** @type {(isWhite: boolean) => string} */
  const side = (isWhite) =>
    piecesOf(move)
      .filter(({ letter }) => (letter === letter.toUpperCase()) === isWhite)
      .map(({ letter, square }) => `${ROLES[letter.toLowerCase()]} ${square}`)
      .join(", ");
  return `White: ${side(true)}. Black: ${side(false)}.`;
}

/** @type {(move: Diagram, bottom: Side) => SVGSVGElement} The position after a move. */
export function drawBoard(move, bottom) {
  /** @type {(id: string, square: string) => string} */
  const place = (id, square) => {
    const [x, y] = corner(square, bottom);
    return `<use href="#${id}" x="${x}" y="${y}" data-square="${square}"/>`;
  };
  const layers = [
    `<use href="#squares"/><use href="#seen-by-${bottom}"/>`,
    ...move.squares.map((square) => place("last", square)),
    move.check ? place("check", move.check) : "",
    ...piecesOf(move).map(({ letter, square }) => place(`rr-${letter}`, square)),
    "<g></g>",
  ];
  const board = picture(BOARD_SIDE, layers.join(""));
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", describe(move));
  return board;
}

/** @type {(board: SVGSVGElement, move: Diagram, bottom: Side) => void} Lets the piece that has moved glide to its square. */
export function slide(board, move, bottom) {
  const piece = board.querySelector(`[href^="#rr-"][data-square="${move.squares[1]}"]`);
  if (!piece || matchMedia("(prefers-reduced-motion)").matches) return;
  const [from, to] = move.squares.map((square) => corner(square, bottom));
  // It passes over the other pieces, and under the arrows.
  board.lastElementChild?.before(piece);
  const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
  piece.animate({ transform: [start, "none"] }, { duration: 140, easing: "ease-out" });
}

/** @type {(face: string) => SVGSVGElement} */
export function drawDie(face) {
  const die = picture(68, `<use href="#die-${Number(face)}"/>`);
  die.setAttribute("role", "img");
  die.setAttribute("aria-label", `roll ${face}`);
  return die;
}
