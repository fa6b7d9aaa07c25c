// The moves that a `Chess` has made, with their comments.

import { plainFen } from "./fen.js";
import { play } from "./move.js";

/** @import { Step } from "./move.js" */

/** @typedef {{ san: string, rolls: string, comment: string | undefined }} Recorded A move of a record. */

export class Line {
  /** @type {Recorded[]} A record's moves are played, for their positions, only once somebody asks for those. */
  unplayed = [];
  /** @type {Step[]} */
  played = [];
  /** @type {Map<string, string>} By FEN, so a comment is there again when its move is undone and made again. */
  commentOfFen = new Map();

  /**
   * @param {string} variant
   * @param {string} start
   */
  constructor(variant, start) {
    this.variant = variant;
    this.start = start;
  }

  steps() {
    if (this.unplayed.length === 0) return this.played;
    let fen = this.start;
    for (const { san, rolls, comment } of this.unplayed.splice(0)) {
      const step = play(this.variant, fen, rolls, san);
      fen = step.after;
      this.played.push(step);
      if (comment !== undefined) this.commentOfFen.set(fen, comment);
    }
    return this.played;
  }

  sans() {
    return (this.unplayed.length > 0 ? this.unplayed : this.played).map(({ san }) => san);
  }

  comments() {
    this.steps();
    return this.commentOfFen;
  }

  /** @param {string} now The last position. Comments that are not on the way to it are dropped. */
  keptComments(now) {
    const all = this.comments();
    const fens = [...this.played.map(({ before }) => before), now];
    const kept = fens.filter((fen) => all.has(fen));
    this.commentOfFen = new Map(kept.map((fen) => [fen, all.get(fen) ?? ""]));
    return Array.from(this.commentOfFen, ([fen, comment]) => ({ fen: plainFen(fen), comment }));
  }
}
