// Reading a FEN: by the rules, and as 64 squares.

import { BLACK, SQUARES, WHITE } from "./constants.js";
import { Refusal, ask, field, request } from "./wasm.js";

/** @import { DiceRule, Piece, PieceSymbol } from "./constants.js" */

/**
 * @typedef {object} GameOptions
 * @property {DiceRule} [dice] The game is Dice Chess under this rule.
 * @property {boolean} [chess960] The game is Chess960. A FEN that only Chess960 can have says so by itself.
 */

/** @typedef {{ dice: DiceRule | undefined, chess960: boolean }} Variant */

/**
 * How much a FEN is checked: `none` takes any board, `fields` and `complete` ask what chess.js's `load` and
 * `validateFen` do, and `legal` asks for a position that a game can start from.
 * @typedef {"none" | "fields" | "complete" | "legal"} Check
 */

/** @type {(options: GameOptions) => string} As the rules read it: the dice rule, and then a `+` for Chess960. */
export const variantCode = ({ dice, chess960 }) => field(dice ?? "") + (chess960 ? "+" : "");

/** @type {(code: string) => Variant} */
export function variantOfCode(code) {
  const dice = /** @type {DiceRule} */ (code.replace("+", "")) || undefined;
  return { dice, chess960: code.endsWith("+") };
}

/**
 * `passed` is the square that a pawn has just passed, also where the FEN leaves it out for want of a legal capture.
 * @type {(fen: string, options: GameOptions, check: Check) => { variant: string, fen: string, passed: string }}
 */
export function readFen(fen, options, check) {
  const code = variantCode(options);
  // A wrong rule is no fault of the FEN's.
  if (options.dice) ask(request("variant", code));
  try {
    const [variant, plain, passed] = ask(request("load", code, field(fen), check));
    return { variant, fen: plain, passed };
  } catch (error) {
    if (error instanceof Refusal) throw new Error(`Invalid FEN: ${error.message}`, { cause: error.message });
    throw error;
  }
}

/**
 * Says whether a text is a FEN with all its fields and both kings, and if not, why.
 * @param {string} fen
 * @param {GameOptions} [options]
 * @returns {{ ok: boolean, error?: string }}
 */
export function validateFen(fen, options = {}) {
  try {
    readFen(fen, options, "complete");
    return { ok: true };
  } catch (error) {
    if (error instanceof Error && error.cause) return { ok: false, error: error.message };
    throw error;
  }
}

/**
 * The Chess960 start with this number, from 0 to 959, or else a random one.
 * @param {number} [number]
 */
export function chess960Fen(number = Math.floor(960 * Math.random())) {
  return ask(request("chess960", field(number)))[0];
}

/** @type {(fen: string) => string} The rules may end a FEN with `!`, for what its fields cannot say of three dice. */
export const plainFen = (fen) => (fen.endsWith("!") ? fen.slice(0, -1) : fen);

/** @type {(fen: string) => string} A FEN letter or a dot for each of `SQUARES`. */
export function cellsOf(fen) {
  let cells = "";
  for (const letter of fen) {
    if (letter === " ") break;
    if (letter > "9") cells += letter;
    else if (letter !== "/") cells += ".".repeat(Number(letter));
  }
  return cells;
}

const CELL_OF_SQUARE = new Map(SQUARES.map((square, cell) => [String(square), cell]));

/** @type {(square: string) => number | undefined} */
export const cellOf = (square) => CELL_OF_SQUARE.get(square);

/** @type {(letter: string) => Piece | undefined} */
export function pieceOfLetter(letter) {
  if (letter === ".") return undefined;
  const type = /** @type {PieceSymbol} */ (letter.toLowerCase());
  return { type, color: type === letter ? BLACK : WHITE };
}

/** @type {(piece: Piece) => string} */
export const letterOfPiece = ({ type, color }) => (color === WHITE ? type.toUpperCase() : type.toLowerCase());

/** @type {(fen: string) => "w" | "b"} */
export const turnOf = (fen) => (fen[fen.indexOf(" ") + 1] === WHITE ? WHITE : BLACK);

/** @type {(fen: string) => number} */
export const moveNumberOf = (fen) => Number(fen.split(" ")[5]);
