// What stands where.

import { DEFAULT_POSITION, SQUARES } from "./constants.js";
import { cellOf, cellsOf, letterOfPiece, moveNumberOf, pieceOfLetter, plainFen, turnOf, variantOfCode } from "./fen.js";
import { ask, field, request } from "./wasm.js";

/** @import { Color, Piece, PieceSymbol, Square } from "./constants.js" */

const RANKS = [0, 1, 2, 3, 4, 5, 6, 7];

// No class here has a #private field, which would break it inside a proxy such as Vue's, and in a deep copy.

/** The questions that any board can answer, whether or not a game can be played on it. */
export class Pieces {
  /** @protected */
  _variant = "";
  /**
   * @protected
   * @type {string}
   */
  _fen = DEFAULT_POSITION;

  fen() {
    return plainFen(this._now());
  }

  /** The game that is played. */
  variant() {
    return variantOfCode(this._variant);
  }

  /** @returns {Color} */
  turn() {
    return turnOf(this.fen());
  }

  moveNumber() {
    return moveNumberOf(this.fen());
  }

  /**
   * @param {Square} square
   * @returns {Piece | undefined}
   */
  get(square) {
    const cell = cellOf(square);
    return cell === undefined ? undefined : pieceOfLetter(cellsOf(this.fen())[cell]);
  }

  /**
   * The squares on which such a piece stands.
   * @param {Piece} piece
   */
  findPiece(piece) {
    const cells = cellsOf(this.fen());
    const letter = letterOfPiece(piece);
    return SQUARES.filter((_, cell) => cells[cell] === letter);
  }

  /**
   * The eight ranks, the eighth first.
   * @returns {({ square: Square, type: PieceSymbol, color: Color } | null)[][]}
   */
  board() {
    const cells = cellsOf(this.fen());
    const squares = SQUARES.map((square, cell) => {
      const piece = pieceOfLetter(cells[cell]);
      return piece ? { square, type: piece.type, color: piece.color } : null;
    });
    return RANKS.map((row) => squares.slice(8 * row, 8 * row + 8));
  }

  /** The board as text. */
  ascii() {
    const cells = [...cellsOf(this.fen())];
    const edge = `   +${"-".repeat(24)}+`;
    const ranks = RANKS.map((row) => ` ${8 - row} | ${cells.slice(8 * row, 8 * row + 8).join("  ")} |`);
    return [edge, ...ranks, edge, `     ${[..."abcdefgh"].join("  ")}`].join("\n");
  }

  /**
   * @param {Square} square
   * @returns {"light" | "dark" | null}
   */
  squareColor(square) {
    const cell = cellOf(square);
    if (cell === undefined) return null;
    return (cell + Math.floor(cell / 8)) % 2 === 0 ? "light" : "dark";
  }

  /**
   * The squares of the pieces that attack this one, pinned or not. By default they are those of the side to move.
   * @param {Square} square
   * @param {Color} [attackedBy]
   */
  attackers(square, attackedBy) {
    if (cellOf(square) === undefined) return [];
    return /** @type {Square[]} */ (this._ask("attackers", square, field(attackedBy || this.turn())));
  }

  /**
   * @param {Square} square
   * @param {Color} attackedBy
   */
  isAttacked(square, attackedBy) {
    return this.attackers(square, attackedBy).length > 0;
  }

  /** Whether the side to move is in check. In a game without check it never is. */
  isCheck() {
    return this._ask("check")[0] !== "";
  }

  inCheck() {
    return this.isCheck();
  }

  /**
   * @param {Color} color
   * @returns {{ k: boolean, q: boolean }}
   */
  getCastlingRights(color) {
    const [kingside, queenside] = this._ask("rights", field(color));
    return { k: kingside !== "", q: queenside !== "" };
  }

  /** 64 bits in hexadecimal, which are the same for a position that repeats. */
  hash() {
    return this._ask("hash")[0];
  }

  /**
   * The FEN as the rules wrote it.
   * @protected
   */
  _now() {
    return this._fen;
  }

  /**
   * @protected
   * @param {string} name
   * @param {string[]} fields
   */
  _ask(name, ...fields) {
    return ask(request(name, this._variant, this._now(), ...fields));
  }
}
