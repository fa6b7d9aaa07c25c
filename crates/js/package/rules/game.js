// Making and undoing moves, and rolling dice.

import { DEFAULT_POSITION } from "./constants.js";
import { Line } from "./line.js";
import { Move, facesOf, play, rollsText } from "./move.js";
import { Position } from "./position.js";

/** @import { Color } from "./constants.js" */
/** @import { MoveInput, Roll } from "./move.js" */

const FACES = 6;

/** @type {(count: number) => number[]} */
const randomFaces = (count) => Array.from(crypto.getRandomValues(new Uint32Array(count)), (bits) => 1 + (bits % FACES));

/** A position with the moves that led to it. */
export class Game extends Position {
  /** @protected */
  _line = new Line("", DEFAULT_POSITION);
  /**
   * The square that a pawn had just passed in a position that was loaded.
   * @protected
   */
  _loaded = { fen: "", passed: "" };

  /**
   * A FEN names an en passant square only if the capture is legal, unless it is forced to.
   * @param {{ forceEnpassantSquare?: boolean }} [options]
   */
  fen(options) {
    if (!options?.forceEnpassantSquare) return super.fen();
    const last = this._line.steps().at(-1);
    const loaded = this._loaded.fen === this._fen ? this._loaded.passed : "";
    const passed = last?.after === this._fen ? last.passed : loaded;
    const fields = super.fen().split(" ");
    if (fields[3] === "-" && passed) fields[3] = passed;
    return fields.join(" ");
  }

  /**
   * Makes a move, which is SAN in any usual spelling, or two squares, or null for a pass.
   * If it cannot be made, the error's `cause` says why.
   * @param {MoveInput} move
   * @param {{ strict?: boolean, roll?: Roll }} [options] `strict` takes only standard SAN.
   */
  move(move, { strict = false, roll } = {}) {
    const step = play(this._variant, this._fen, roll === undefined ? this._rolls : rollsText(roll), move, strict);
    this._line.steps().push(step);
    this._fen = step.after;
    this._rolls = "";
    return new Move(step);
  }

  /** Takes the last move back. In Dice Chess its roll stands again. */
  undo() {
    const step = this._line.steps().pop();
    if (!step) return null;
    this._fen = step.before;
    this._rolls = step.rolls;
    return new Move(step);
  }

  /**
   * The moves so far, in SAN.
   * @overload
   * @param {{ verbose?: false }} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {{ verbose: true }} options
   * @returns {Move[]}
   */
  /**
   * @overload
   * @param {{ verbose?: boolean }} options
   * @returns {string[] | Move[]}
   */
  /** @param {{ verbose?: boolean }} [options] */
  history({ verbose } = {}) {
    return verbose ? this._line.steps().map((step) => new Move(step)) : this._line.sans();
  }

  /**
   * Gives that side the move by a pass, and says whether one was needed.
   * @param {Color} color
   */
  setTurn(color) {
    if (color === this.turn()) return false;
    this.move(null);
    return true;
  }

  /**
   * Rolls for the side to move, rerolls included, and gives the faces. Or takes what real dice showed.
   * @param {Roll} [roll]
   */
  roll(roll) {
    let rolls = roll === undefined ? "" : rollsText(roll);
    for (;;) {
      const due = Number(this._ask("due", rolls)[0]);
      if (due === 0) break;
      if (roll !== undefined) throw new Error(`Invalid roll: ${rolls} has no move, so the die is rolled again`);
      rolls = rollsText([...facesOf(rolls), ...randomFaces(due)]);
    }
    this._rolls = rolls;
    return facesOf(rolls);
  }

  /** What the side to move has rolled, until it moves. */
  rolls() {
    return facesOf(this._rolls);
  }

  /** The faces that the side to move has yet to use. There are none before its roll. */
  dice() {
    return this._ask("dice", this._rolls).map(Number);
  }

  /**
   * @protected
   * @param {number} count
   */
  _fensBefore(count) {
    const steps = count > 0 ? this._line.steps().slice(-count) : [];
    return steps.map(({ before }) => before);
  }
}
