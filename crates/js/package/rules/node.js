// One place in a tree of moves. Nothing here recurses, since a line may be very long.

import { Move, facesOf, play, rollsText } from "./move.js";
import { Position } from "./position.js";
import { ask, field, request } from "./wasm.js";

/** @import { MoveInput, Roll } from "./move.js" */

/** A move and the position after it, or the start of a game. It answers the questions that a `Chess` does. */
export class GameNode extends Position {
  /** @type {GameNode[]} The move that goes on with this line, and then its alternatives. */
  children = [];
  /** The comment after the move, with any commands such as `[%clk 0:05:00]`. */
  comment = "";
  /** The comment before a variation's first move. */
  commentBefore = "";
  /** The comment that follows the variation which this move begins. */
  commentAfter = "";
  /** @type {number[]} The numeric annotation glyphs: 1 is `!`, and 2 is `?`. */
  nags = [];
  /** @type {readonly number[]} In Dice Chess, what was rolled before the move. */
  rolls = [];

  /**
   * Nodes come from a `GameTree`, and from `add`.
   * @param {GameNode | null} parent
   * @param {string} san
   * @param {{ variant: string, fen: string }} [known] Otherwise the position is worked out when it is first needed.
   */
  constructor(parent, san, known) {
    super();
    /** @readonly */
    this.parent = parent;
    /**
     * The move. At the start of a game it is empty.
     * @readonly
     */
    this.san = san;
    /**
     * How many moves lead here.
     * @readonly
     * @type {number}
     */
    this.ply = parent ? parent.ply + 1 : 0;
    this._variant = known?.variant ?? parent?._variant ?? "";
    this._fen = known?.fen ?? "";
  }

  /**
   * @protected
   * @returns {string}
   */
  _now() {
    /** @type {GameNode[]} */
    const unknown = [];
    /** @type {GameNode} */
    let known = this;
    for (; !known._fen && known.parent; known = known.parent) unknown.push(known);
    for (const node of unknown.reverse()) {
      node._fen = play(this._variant, known._fen, rollsText(node.rolls), node.san).after;
      known = node;
    }
    return this._fen;
  }

  /**
   * The move with its details. The start of a game has none.
   * @returns {Move | null}
   */
  get move() {
    return this.parent && new Move(play(this._variant, this.parent._now(), rollsText(this.rolls), this.san));
  }

  /** The comment without its commands. */
  get text() {
    return ask(request("notes", field(this.comment)))[0];
  }

  /** The seconds left to the player who moved, if the comment says. */
  get clock() {
    const [, milliseconds] = ask(request("notes", field(this.comment)));
    return milliseconds ? Number(milliseconds) / 1000 : undefined;
  }

  /**
   * Goes on with this line if it ends here, and otherwise starts a variation. A move that is here already is found.
   * @param {MoveInput} move
   * @param {{ roll?: Roll }} [options]
   * @returns {GameNode}
   */
  add(move, { roll = [] } = {}) {
    const { san, after, rolls } = play(this._variant, this._now(), rollsText(roll), move);
    const old = this.children.find((child) => child.san === san && (!rolls || rollsText(child.rolls) === rolls));
    if (old) return old;
    const child = new GameNode(this, san, { variant: this._variant, fen: after });
    child.rolls = facesOf(rolls);
    this.children.push(child);
    return child;
  }

  /** Takes this move, and all that follows it, out of the tree. */
  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
    else this.children = [];
  }

  /** Swaps the variation that holds this move with the line that it branches from. */
  promote() {
    this.path().reverse().find(isAlternative)?._putFirst();
  }

  /** Makes the main line pass through this move. */
  promoteToMainLine() {
    for (const node of this.path()) node._putFirst();
  }

  isMainLine() {
    return !this.path().some(isAlternative);
  }

  /** The nodes from the start of the game to this one. */
  path() {
    /** @type {GameNode[]} */
    const nodes = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The moves that go on from here to the end of the line. */
  line() {
    const nodes = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** @private */
  _putFirst() {
    if (this.parent) this.parent.children = [this, ...this.parent.children.filter((child) => child !== this)];
  }

  /**
   * @protected
   * @param {number} count
   */
  _fensBefore(count) {
    const fens = [];
    for (let node = this.parent; node && fens.length < count; node = node.parent) fens.push(node.fen());
    return fens;
  }
}

/** @type {(node: GameNode) => boolean} */
const isAlternative = (node) => node.parent !== null && node.parent.children[0] !== node;
