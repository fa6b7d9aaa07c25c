// The buttons' pictures, as strokes in a square of 20.

import { picture } from "./dom.js";

const STROKES = {
  back: "M13 4l-6 6 6 6",
  board: "M3 3h14v14H3zM10 3v14M3 10h14",
  chart: "M3 3v14h14M6 12l3-4 3 2 4-5",
  close: "M5 5l10 10M15 5L5 15",
  comment: "M3 4h14v10H9l-4 3v-3H3z",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  delete: "M4 6h12M8 6V3h4v3M6 6l1 11h6l1-11",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  draw: "M4 7h12M4 13h12",
  end: "M15 4v12M5 4l6 6-6 6",
  engine: "M11 2L4 11h5l-1 7 8-10h-5z",
  file: "M3 5h5l2 2h7v9H3z",
  first: "M5 4v12M15 4l-6 6 6 6",
  flip: "M6 16V4M3 7l3-3 3 3M14 4v12M11 13l3 3 3-3",
  forward: "M7 4l6 6-6 6",
  hint: "M8 17h4M8 14c0-3-3-3-3-6.5a5 5 0 0 1 10 0c0 3.5-3 3.5-3 6.5z",
  more: "M4 5h12M4 10h12M4 15h12",
  person: "M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M4 17c0-7 12-7 12 0",
  plus: "M10 4v12M4 10h12",
  redo: "M13 3l4 4-4 4M17 7H8a4.5 4.5 0 0 0 0 9h3",
  rematch: "M16 9a6 6 0 0 0-11-3M4 3v4h4M4 11a6 6 0 0 0 11 3M16 17v-4h-4",
  resign: "M5 18V3M5 4h11l-3 4 3 4H5",
  save: "M4 11l4 4 8-10",
  settings: "M3 6h14M3 14h14M7 3v6M13 11v6",
  target: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  undo: "M7 3L3 7l4 4M3 7h9a4.5 4.5 0 0 1 0 9H9",
  up: "M10 16V4M5 9l5-5 5 5",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @type {(side: number, markup: string, className: string) => SVGSVGElement} */
function ornament(side, markup, className) {
  const drawn = picture(side, markup);
  drawn.classList.add(className);
  drawn.setAttribute("aria-hidden", "true");
  return drawn;
}

/** @type {(name: IconName) => SVGSVGElement} */
export const icon = (name) => ornament(20, `<path d="${STROKES[name]}"/>`, "icon");

/** @type {(role: string, color: string) => SVGSVGElement} */
export function piece(role, color) {
  const letter = role === "knight" ? "n" : role[0];
  return ornament(100, `<use href="#rr-${color === "white" ? letter.toUpperCase() : letter}"/>`, "piece");
}
