// What a page can say to a board. Each attribute is a property too.

import { Decoding } from "../rules/decoding.js";

/** @import { DiceRule } from "../rules/constants.js" */
/** @import { Shape } from "../elements/board-shapes.js" */

/**
 * @typedef {object} Attributes
 * @property {"diagram" | "viewer" | "puzzle" | "play"} mode
 * @property {string} fen
 * @property {string} pgn
 * @property {string} src
 * @property {number | string} game
 * @property {DiceRule} dice
 * @property {"white" | "black"} side
 * @property {string | number} opponent
 * @property {number | string} seed
 * @property {"white" | "black"} orientation
 * @property {number | string} ply
 * @property {string} arrows
 * @property {string} label
 */

/** A change of these starts the board anew. */
export const SOURCE_ATTRIBUTES = ["mode", "fen", "pgn", "src", "game", "dice", "side", "opponent", "seed"];
export const VIEW_ATTRIBUTES = ["orientation", "ply", "arrows", "label"];
export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const MODES = ["diagram", "viewer", "puzzle", "play"];
/** @type {Record<string, Shape["color"]>} As `[%cal]` names them. */
const BRUSHES = { G: "green", R: "red", Y: "yellow", B: "blue" };

/** @type {(element: Element, name: string) => string | undefined} An empty attribute says nothing. */
export const given = (element, name) => element.getAttribute(name)?.trim() || undefined;

/** @type {(element: Element) => string | undefined} A FEN from a Lichess address has `_` for its spaces. */
export const fenOf = (element) => given(element, "fen")?.replace(/[\s_]+/g, " ");

/** @type {(element: Element) => boolean} */
export const hasRecord = (element) =>
  Boolean(given(element, "pgn") ?? given(element, "src") ?? element.textContent?.trim());

/** @type {(element: Element) => Attributes["mode"]} */
export function modeOf(element) {
  const mode = given(element, "mode")?.toLowerCase() ?? (hasRecord(element) ? "viewer" : "diagram");
  if (!MODES.includes(mode)) throw new Error(`the mode is one of ${MODES.join(", ")}`);
  return /** @type {Attributes["mode"]} */ (mode);
}

/** @type {(element: Element, name: string) => "white" | "black" | undefined} */
export function sideOf(element, name) {
  const side = given(element, name)?.toLowerCase();
  return side === undefined ? undefined : side.startsWith("b") ? "black" : "white";
}

/** @type {(element: Element) => Shape[]} From a list such as `e2e4, Rd5`. */
export function arrowsOf(element) {
  const marks = (given(element, "arrows") ?? "").matchAll(/([GRYB]?)([a-h][1-8])([a-h][1-8])?/g);
  return Array.from(marks, ([, brush, from, to]) => ({ from, to, color: BRUSHES[brush] ?? "green" }));
}

/** @type {(address: string, signal: AbortSignal) => Promise<string>} */
async function fetchText(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`${address} cannot be fetched (status ${response.status})`);
  const bytes = new Decoding().take(new Uint8Array(await response.arrayBuffer()), true);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @type {(element: Element, signal: AbortSignal) => Promise<string>} The record's own text, which may be empty. */
export async function recordOf(element, signal) {
  const address = given(element, "src");
  if (given(element, "pgn")) return element.getAttribute("pgn") ?? "";
  return address ? fetchText(address, signal) : (element.textContent ?? "");
}
