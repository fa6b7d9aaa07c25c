// Where things are on the board, and the arrows and circles that are drawn over it. A square is 100 units wide.

import { h } from "./draw.js";

/** @import { View } from "./draw.js" */

/** @typedef {"white" | "black"} Color */
/** @typedef {"green" | "red" | "yellow" | "blue"} Brush */
/** @typedef {{ from: string, to?: string | null, color: Brush, isFaint?: boolean }} Shape Without a way to go, it is a circle. */
/** @typedef {Map<string, string>} Men The FEN letter on each square that has a piece. */

const BOARD_FILES = "abcdefgh";

/** @type {(index: number, orientation: Color) => string} The squares are counted from the top left. */
export function squareShownAt(index, orientation) {
  const cell = orientation === "white" ? index : 63 - index;
  return BOARD_FILES[cell % 8] + (8 - Math.floor(cell / 8));
}

/** @type {(square: string, orientation: Color) => { column: number, row: number }} */
export function placeOfSquare(square, orientation) {
  const file = BOARD_FILES.indexOf(square[0]);
  const rank = Number(square[1]) - 1;
  return orientation === "white" ? { column: file, row: 7 - rank } : { column: 7 - file, row: rank };
}

/** @type {(position: string) => Men} From a FEN, or from 64 letters and dots. */
export function menOf(position) {
  const [placement] = position.trim().split(" ");
  const cells = placement.replaceAll("/", "").replace(/\d/g, (run) => ".".repeat(Number(run)));
  const men = new Map();
  for (const [index, letter] of [...cells.slice(0, 64)].entries()) {
    if (/[pnbrqk]/i.test(letter)) men.set(squareShownAt(index, "white"), letter);
  }
  return men;
}

/** @type {(letter: string) => Color} */
export const colorOfMan = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @type {(role: string, color: Color) => string} */
export function letterOfMan(role, color) {
  const letter = role === "knight" ? "n" : role[0];
  return color === "white" ? letter.toUpperCase() : letter;
}

/** @type {(uci: string, color: Brush, isFaint?: boolean) => Shape} */
export const shapeOf = (uci, color, isFaint = false) => ({
  from: uci.slice(0, 2),
  to: uci.slice(2, 4),
  color,
  isFaint,
});

/** @type {(marks: Shape[], mark: Shape) => Shape[]} Drawing a mark again rubs it out, or changes its colour. */
export function toggleMark(marks, mark) {
  const same = marks.find(({ from, to }) => from === mark.from && (to ?? from) === (mark.to ?? mark.from));
  const others = marks.filter((other) => other !== same);
  return same?.color === mark.color ? others : [...others, mark];
}

/** @type {(shape: Shape, orientation: Color) => View} */
export function drawShape({ from, to, color, isFaint }, orientation) {
  if (!/^([a-h][1-8]){2}$/.test(from + (to || from))) return null;
  const start = placeOfSquare(from, orientation);
  const end = placeOfSquare(to || from, orientation);
  const across = end.column - start.column;
  const down = end.row - start.row;
  const length = 100 * Math.hypot(across, down);
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  const props = {
    class: { [color]: true, faint: isFaint },
    transform: `translate(${100 * start.column + 50} ${100 * start.row + 50}) rotate(${degrees})`,
    "data-way": from + (to || from),
  };
  if (length === 0) return h("circle.circle", { ...props, r: 45 });
  return h("path.arrow", { ...props, d: `M22 -9H${length - 42}V-26L${length - 2} 0L${length - 42} 26V9H22Z` });
}
