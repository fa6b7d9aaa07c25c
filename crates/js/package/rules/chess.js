// `Chess`: a game with its tags and comments, read from PGN and written to it.

import { DEFAULT_POSITION } from "./constants.js";
import { EditableGame } from "./editable.js";
import { plainFen } from "./fen.js";
import { blankHeaders, blankValue, noteStart, noteVariant, withoutBlanks } from "./headers.js";
import { withoutBraces, writeLine } from "./line-pgn.js";
import { facesOf } from "./move.js";
import { readOnlyRecord } from "./records.js";
import { GameTree } from "./tree.js";

/** @import { Recorded } from "./line.js" */
/** @import { GameNode } from "./node.js" */

/** @type {(comment: string) => string} */
const onOneLine = (comment) => comment.replace(/[\r\n]+/g, " ");

/** @type {(tokens: string[]) => Recorded[]} The first stands for the start, which may have a comment too. */
function mainLineOf(tokens) {
  /** @type {Recorded} */
  let last = { san: "", rolls: "", comment: undefined };
  const line = [last];
  for (const token of tokens) {
    const sign = token[0];
    if (sign === "{") last.comment = onOneLine(token.slice(1));
    else if (sign === "%") last.rolls = token.slice(1);
    else if (!"$<>".includes(sign)) line.push((last = { san: token, rolls: "", comment: undefined }));
  }
  return line;
}

/** One line of a game of chess, Chess960 or Dice Chess. Its methods have the names and the meanings of chess.js's. */
export class Chess extends EditableGame {
  /**
   * The game that leads to a node of a tree, with the comments on its way.
   * @param {GameNode} node
   */
  static from(node) {
    const [root, ...line] = node.path();
    const game = new Chess(root.fen(), root.variant());
    if (root.comment) game.setComment(root.comment);
    for (const { san, rolls, comment } of line) {
      game.move(san, { roll: rolls });
      if (comment) game.setComment(comment);
    }
    return game;
  }

  /** The game as a tree, to add variations to. After a `put` or a `remove` within a game, it starts there. */
  toTree() {
    const steps = this._line.steps();
    let first = steps.length;
    let start = this._fen;
    while (steps[first - 1]?.after === start) start = steps[--first].before;

    const tree = new GameTree(plainFen(start), this.variant());
    tree.headers = this.getHeaders();
    let node = tree.root;
    node.comment = this._line.comments().get(start) ?? "";
    for (const { san, rolls, after } of steps.slice(first)) {
      node = node.add(san, { roll: facesOf(rolls) });
      node.comment = this._line.comments().get(after) ?? "";
    }
    return tree;
  }

  /**
   * Reads one game, and goes to the end of its main line. A fault throws a `PgnError`, and changes nothing.
   * @param {string} pgn
   * @param {{ strict?: boolean, newlineChar?: string, letters?: string }} [options] `newlineChar` is a regular
   *   expression for what parts the lines, and `letters` the language of the piece letters, such as `de`.
   */
  loadPgn(pgn, { strict = false, newlineChar, letters } = {}) {
    const text = newlineChar ? pgn.replace(new RegExp(newlineChar, "g"), "\n") : pgn;
    const record = readOnlyRecord(text, { ...this._options, strict, letters, isMainLineEnough: true });
    if (!record) return this.reset();

    this._begin(record.variant, record.start);
    this._headers = blankHeaders();
    for (const [name, value] of record.tags) this._headers[name] = value;
    if (record.start !== DEFAULT_POSITION && !this._headers.FEN) noteStart(this._headers, record.start);
    if (this._headers.FEN) noteStart(this._headers, this._headers.FEN);
    if (record.variant && !(this._headers.Variant && this.variant().chess960)) {
      noteVariant(this._headers, record.variant);
    }

    const [start, ...moves] = mainLineOf(record.tokens);
    if (start.comment !== undefined) this._line.commentOfFen.set(record.start, start.comment);
    this._line.unplayed = moves;
    this._fen = record.end;
    // In chess.js a null move counts on the halfmove clock, and to the reader it does not.
    if (moves.some(({ san }) => san === "--")) this._fen = this._line.steps().at(-1)?.after ?? record.end;
  }

  /**
   * The game as PGN.
   * @param {{ newline?: string, maxWidth?: number }} [options]
   */
  pgn({ newline = "\n", maxWidth = 0 } = {}) {
    return writeLine(this._headers, this._line, this._fen, newline, maxWidth);
  }

  getHeaders() {
    return withoutBlanks(this._headers);
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setHeader(key, value) {
    this._headers[key] = value ?? blankValue(key);
    return this.getHeaders();
  }

  /**
   * A tag of the roster goes back to its value for "unknown".
   * @param {string} key
   */
  removeHeader(key) {
    const isKnown = Object.hasOwn(this._headers, key);
    if (isKnown) this._headers[key] = blankValue(key);
    return isKnown;
  }

  /**
   * @deprecated Use `setHeader` and `getHeaders`.
   * @param {string[]} pairs Names and values by turns.
   */
  header(...pairs) {
    for (let index = 0; index < pairs.length; index += 2) {
      const [key, value] = pairs.slice(index, index + 2);
      if (typeof key === "string" && typeof value === "string") this._headers[key] = value;
    }
    return this._headers;
  }

  /** The comment on this position. As in chess.js, its type is `string`, but it is undefined if there is none. */
  getComment() {
    return /** @type {string} */ (this._line.comments().get(this._fen));
  }

  /** @param {string} comment Its braces become square brackets. */
  setComment(comment) {
    this._line.comments().set(this._fen, withoutBraces(comment));
  }

  removeComment() {
    const comment = this.getComment();
    this._line.comments().delete(this._fen);
    return comment;
  }

  getComments() {
    return this._line.keptComments(this._fen);
  }

  removeComments() {
    const comments = this.getComments();
    this._line.comments().clear();
    return comments;
  }

  /** @deprecated Use `removeComment`. */
  deleteComment() {
    return this.removeComment();
  }

  /** @deprecated Use `removeComments`. */
  deleteComments() {
    return this.removeComments();
  }
}
