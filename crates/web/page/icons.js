// The buttons' pictures, as strokes in a square of 20, and the pieces.

import { letterOfMan } from "./board-shapes.js";
import { h } from "./draw.js";

/** @import { View } from "./draw.js" */
/** @import { Color } from "./messages.js" */

const STROKES = {
  back: "M13 4l-6 6 6 6",
  board: "M3 3h14v14H3zM10 3v14M3 10h14",
  book: "M10 5C8 3.5 5 3.5 3 4v12c2-.5 5-.5 7 1 2-1.5 5-1.5 7-1V4c-2-.5-5-.5-7 1v12",
  chart: "M3 3v14h14M6 12l3-4 3 2 4-5",
  check: "M4 11l4 4 8-10",
  close: "M5 5l10 10M15 5L5 15",
  comment: "M3 4h14v10H9l-4 3v-3H3z",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  delete: "M4 6h12M8 6V3h4v3M6 6l1 11h6l1-11",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  draw: "M3 5l2-1.5V10M14.5 3L5.5 17M12 12.5a2 2 0 1 1 3.5 1.3L12 17h4.5",
  edit: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  end: "M15 4v12M5 4l6 6-6 6",
  engine: "M11 2L4 11h5l-1 7 8-10h-5z",
  file: "M3 5h5l2 2h7v9H3z",
  first: "M5 4v12M15 4l-6 6 6 6",
  flip: "M6 16V4M3 7l3-3 3 3M14 4v12M11 13l3 3 3-3",
  forward: "M7 4l6 6-6 6",
  help: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16M7.7 8a2.3 2.3 0 1 1 3.3 2c-.7.4-1 .8-1 1.5M10 14.3v.1",
  hint: "M8 17h4M8 14c0-3-3-3-3-6.5a5 5 0 0 1 10 0c0 3.5-3 3.5-3 6.5z",
  link: "M8 12l4-4M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  more: "M4 5h12M4 10h12M4 15h12",
  person: "M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M4 17c0-7 12-7 12 0",
  play: "M6 4l10 6-10 6z",
  plus: "M10 4v12M4 10h12",
  redo: "M13 3l4 4-4 4M17 7H8a4.5 4.5 0 0 0 0 9h3",
  rematch: "M16 9a6 6 0 0 0-11-3M4 3v4h4M4 11a6 6 0 0 0 11 3M16 17v-4h-4",
  resign: "M5 18V3M5 4h11l-3 4 3 4H5",
  settings: "M3 6h14M3 14h14M7 3v6M13 11v6",
  share: "M10 12V3M7 6l3-3 3 3M6 9H4v8h12V9h-2",
  star: "M10 3l2.2 4.6 5 .7-3.6 3.5.9 5-4.5-2.4-4.5 2.4.9-5L2.8 8.3l5-.7z",
  tag: "M3 3h7l7 7-7 7-7-7zM7 7v.1",
  target: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  undo: "M7 3L3 7l4 4M3 7h9a4.5 4.5 0 0 1 0 9H9",
  up: "M10 16V4M5 9l5-5 5 5",
  upload: "M10 13V3M6 7l4-4 4 4M4 17h12",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @type {(name: IconName) => View} */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: STROKES[name] }));

/** @type {(role: string, color: Color) => View} */
export const piece = (role, color) =>
  h("svg.piece", { viewBox: "0 0 100 100", "aria-hidden": true }, h("use", { href: `#rr-${letterOfMan(role, color)}` }));
