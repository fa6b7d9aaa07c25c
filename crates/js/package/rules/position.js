// The moves of a position, and how its game stands.

import { FIELDS_A_STEP, Move, rollsText, stepAt } from "./move.js";
import { Pieces } from "./pieces.js";
import { field } from "./wasm.js";

/** @import { Color, PieceSymbol, Square } from "./constants.js" */
/** @import { Roll } from "./move.js" */

/**
 * @typedef {object} MoveFilter
 * @property {Square} [square] Only the moves from this square.
 * @property {PieceSymbol} [piece] Only the moves of this kind of piece.
 * @property {Roll} [roll] In Dice Chess, only the moves that this roll allows.
 */

/**
 * @typedef {object} Outcome
 * @property {Color | null} winner
 * @property {"1-0" | "0-1" | "1/2-1/2"} result
 * @property {string} reason Such as `checkmate`, `threefold-repetition` or `king-captured`.
 */

/** What a `Chess` and a node of a tree have in common. */
export class Position extends Pieces {
  /**
   * What the side to move has rolled.
   * @protected
   */
  _rolls = "";

  /**
   * The legal moves in SAN. A pass in Dice Chess is `--`.
   * @overload
   * @param {MoveFilter & { verbose?: false }} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {MoveFilter & { verbose: true }} options
   * @returns {Move[]}
   */
  /**
   * @overload
   * @param {MoveFilter & { verbose?: boolean }} options
   * @returns {string[] | Move[]}
   */
  /** @param {MoveFilter & { verbose?: boolean }} [options] */
  moves({ verbose, square, piece, roll } = {}) {
    const rolls = roll === undefined ? this._rolls : rollsText(roll);
    const from = square ? field(square).toLowerCase() : "";
    const fields = this._ask("moves", rolls, from, piece ? field(piece) : "", verbose ? "verbose" : "");
    if (!verbose) return fields;
    const moves = [];
    for (let at = 0; at < fields.length; at += FIELDS_A_STEP)
      moves.push(new Move(stepAt(fields, at, this._now(), rolls)));
    return moves;
  }

  /**
   * How the game has ended, or null. As in chess.js, a draw that may be claimed counts.
   * @returns {Outcome | null}
   */
  outcome() {
    const [, reason, result, winner] = this._status();
    return reason ? /** @type {Outcome} */ ({ winner: winner || null, result, reason }) : null;
  }

  isGameOver() {
    return this.outcome() !== null;
  }

  isDraw() {
    return this.outcome()?.winner === null;
  }

  isCheckmate() {
    return this.outcome()?.reason === "checkmate";
  }

  isStalemate() {
    return this.outcome()?.reason === "stalemate";
  }

  isInsufficientMaterial() {
    return this._status()[0].includes("material");
  }

  isThreefoldRepetition() {
    return this._status()[0].includes("repetition");
  }

  isDrawByFiftyMoves() {
    return this._status()[0].includes("fifty");
  }

  /**
   * Counts the ways to make so many moves.
   * @param {number} depth
   */
  perft(depth) {
    return Number(this._ask("perft", field(depth))[0]);
  }

  /** @private */
  _status() {
    const [placement, turn, castling, passed, clock] = this.fen().split(" ");
    const same = `${placement} ${turn} ${castling} ${passed} `;
    const repeats = this._fensBefore(Number(clock)).filter((fen) => fen.startsWith(same));
    return this._ask("status", String(repeats.length + 1));
  }

  /**
   * The positions before the last so many moves.
   * @protected
   * @abstract
   * @param {number} count
   * @returns {string[]}
   */
  _fensBefore(count) {
    throw new TypeError(`a bare position has no ${count} moves before it`);
  }
}
