// A move, as the rules describe it and as a caller gets it.

import { plainFen, turnOf } from "./fen.js";
import { Refusal, ask, field, request } from "./wasm.js";

/** @import { Color, PieceSymbol, Square } from "./constants.js" */

/** @typedef {string | { from: string, to: string, promotion?: string } | null} MoveInput SAN, two squares, or a pass. */
/** @typedef {number | readonly number[]} Roll A face from 1 to 6, or several. */

/**
 * @typedef {object} Step
 * @property {string} before
 * @property {string} san
 * @property {string} lan
 * @property {string} pieces The letter of what moves, and of what it captures.
 * @property {string} flags
 * @property {string} after
 * @property {string} passed The square that a pawn has passed, if another stands ready to capture it.
 * @property {string} rolls As `[%roll]` writes them, or nothing.
 */

export const FIELDS_A_STEP = 6;

/** @type {(fields: string[], at: number, before: string, rolls: string) => Step} */
export const stepAt = (fields, at, before, rolls) => ({
  before,
  san: fields[at],
  lan: fields[at + 1],
  pieces: fields[at + 2],
  flags: fields[at + 3],
  after: fields[at + 4],
  passed: fields[at + 5],
  rolls,
});

/** @type {(roll: Roll) => string} */
export const rollsText = (roll) => field([roll].flat().join(","));

/** @type {(rolls: string) => number[]} */
export const facesOf = (rolls) => (rolls ? rolls.split(",").map(Number) : []);

/** @type {(move: MoveInput, isStrict: boolean) => string} */
function spell(move, isStrict) {
  if (move === null) return request("forgiving", "--");
  if (typeof move !== "object") return request(isStrict ? "strict" : "forgiving", field(move));
  if (/** @type {Move} */ (move).flags === "-") return spell(null, isStrict);
  return request("squares", field(move.from), field(move.to), field(move.promotion ?? ""));
}

/** @type {(variant: string, fen: string, rolls: string, move: MoveInput, isStrict?: boolean) => Step} */
export function play(variant, fen, rolls, move, isStrict = false) {
  try {
    return stepAt(ask(request("play", variant, fen, rolls, spell(move, isStrict))), 0, fen, rolls);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const text = typeof move === "string" ? move : JSON.stringify(move);
    throw new Error(`Invalid move: ${text}`, { cause: error.message });
  }
}

/** A legal move, with the positions before and after it. */
export class Move {
  /**
   * Moves come from `moves`, `move`, `undo` and `history`.
   * @param {Step} step
   */
  constructor({ before, san, lan, pieces, flags, after, rolls }) {
    /** @type {Color} */
    this.color = turnOf(before);
    this.from = /** @type {Square} */ (lan.slice(0, 2));
    /** In Chess960, castling goes to the rook's square. */
    this.to = /** @type {Square} */ (lan.slice(2, 4));
    this.piece = /** @type {PieceSymbol} */ (pieces[0]);
    this.captured = /** @type {PieceSymbol | undefined} */ (pieces[1]);
    this.promotion = /** @type {PieceSymbol | undefined} */ (lan[4]);
    /** Letters of `nbecpkq`, which the `is…` methods read, or `-` for a pass. */
    this.flags = flags;
    this.san = san;
    /** The move as UCI writes it, such as `e7e8q`. */
    this.lan = lan;
    /** The FEN before the move. */
    this.before = plainFen(before);
    /** The FEN after the move. */
    this.after = plainFen(after);
    if (rolls) {
      /** @type {number[] | undefined} In Dice Chess, what was rolled before the move. */
      this.rolls = facesOf(rolls);
    }
  }

  /** Whether it takes a piece on its target. As in chess.js, en passant does not: `captured` covers both. */
  isCapture() {
    return this.flags.includes("c");
  }

  isPromotion() {
    return this.flags.includes("p");
  }

  isEnPassant() {
    return this.flags.includes("e");
  }

  isKingsideCastle() {
    return this.flags.includes("k");
  }

  isQueensideCastle() {
    return this.flags.includes("q");
  }

  /** Whether a pawn goes two squares. */
  isBigPawn() {
    return this.flags.includes("b");
  }
}
