// Setting up a board, and the tags that follow from it.

import { DEFAULT_POSITION, KING, QUEEN } from "./constants.js";
import { cellOf, letterOfPiece, readFen } from "./fen.js";
import { Game } from "./game.js";
import { blankHeaders, noteStart, noteVariant } from "./headers.js";
import { Line } from "./line.js";
import { field } from "./wasm.js";

/** @import { Color, Piece, Square } from "./constants.js" */
/** @import { GameOptions } from "./fen.js" */

const EMPTY_BOARD = "8/8/8/8/8/8/8/8 w - - 0 1";

/** A game whose board can be set up. */
export class EditableGame extends Game {
  /** @protected */
  _headers = blankHeaders();

  /**
   * @param {string} [fen]
   * @param {GameOptions & { skipValidation?: boolean }} [options]
   */
  constructor(fen = DEFAULT_POSITION, { dice, chess960, skipValidation } = {}) {
    super();
    /**
     * The game that is played, unless a FEN or a record says otherwise.
     * @protected
     * @type {GameOptions}
     */
    this._options = { dice, chess960 };
    if (fen !== DEFAULT_POSITION || dice || chess960) this.load(fen, { skipValidation, preserveHeaders: true });
  }

  /**
   * Starts a new game from a FEN, which may stop after its second field.
   * @param {string} fen
   * @param {{ skipValidation?: boolean, preserveHeaders?: boolean }} [options]
   */
  load(fen, { skipValidation = false, preserveHeaders = false } = {}) {
    const read = readFen(fen, this._options, skipValidation ? "none" : "fields");
    if (!preserveHeaders) this._headers = blankHeaders();
    const hasOtherVariant = read.variant !== (preserveHeaders ? this._variant : "");
    this._begin(read.variant, read.fen);
    this._loaded = read;
    noteStart(this._headers, this.fen({ forceEnpassantSquare: true }));
    if (hasOtherVariant) noteVariant(this._headers, read.variant);
  }

  reset() {
    this.load(DEFAULT_POSITION);
  }

  /**
   * Starts from an empty board.
   * @param {{ preserveHeaders?: boolean }} [options]
   */
  clear({ preserveHeaders = false } = {}) {
    this.load(EMPTY_BOARD, { skipValidation: true, preserveHeaders });
    noteStart(this._headers, DEFAULT_POSITION);
  }

  /**
   * Puts a piece on a square, and says whether it could. A side has only one king.
   * @param {Piece} piece
   * @param {Square} square
   */
  put(piece, square) {
    const letter = letterOfPiece(piece);
    if (cellOf(square) === undefined || !/^[pnbrqk]$/i.test(letter)) return false;
    const isSecondKing = letter.toLowerCase() === KING && this.findPiece(piece).some((other) => other !== square);
    if (!isSecondKing) this._edit("put", square, letter);
    return !isSecondKing;
  }

  /**
   * Empties a square, and gives what stood there.
   * @param {Square} square
   */
  remove(square) {
    const piece = this.get(square);
    if (cellOf(square) !== undefined) this._edit("put", square, "");
    return piece;
  }

  /**
   * Gives or takes rights, and says whether the board allows all that were asked for.
   * @param {Color} color
   * @param {{ k?: boolean, q?: boolean }} rights
   */
  setCastlingRights(color, rights) {
    const sides = /** @type {const} */ ([KING, QUEEN]).filter((side) => rights[side] !== undefined);
    for (const side of sides) this._edit("right", field(color), side, rights[side] ? "give" : "");
    const now = this.getCastlingRights(color);
    return sides.every((side) => now[side] === Boolean(rights[side]));
  }

  /**
   * @protected
   * @param {string} variant
   * @param {string} fen
   */
  _begin(variant, fen) {
    this._variant = variant;
    this._fen = fen;
    this._rolls = "";
    this._line = new Line(variant, fen);
    this._loaded = { fen, passed: "" };
  }

  /**
   * @private
   * @param {string} name
   * @param {string[]} fields
   */
  _edit(name, ...fields) {
    [this._fen] = this._ask(name, ...fields);
    this._rolls = "";
    if (this._line.steps().length > 0) return;
    this._loaded = { fen: this._fen, passed: "" };
    noteStart(this._headers, this._fen);
  }
}
