// A game with its variations.

import { DEFAULT_POSITION } from "./constants.js";
import { readFen, variantCode } from "./fen.js";
import { facesOf, rollsText } from "./move.js";
import { GameNode } from "./node.js";
import { SEPARATOR, ask, field, request } from "./wasm.js";

/** @import { GameOptions } from "./fen.js" */
/** @import { Diagnostic, GameRecord } from "./records.js" */

/** @type {(root: GameNode) => Generator<GameNode | "(" | ")">} All that follows the start, in the order of PGN. */
function* walk(root) {
  /** @type {(GameNode | "(" | ")" | { repliesTo: GameNode })[]} What is still to come, last first. */
  const pending = [{ repliesTo: root }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (typeof next === "string" || next instanceof GameNode) {
      yield next;
      continue;
    }
    const [main, ...others] = next.repliesTo.children;
    if (!main) continue;
    pending.push({ repliesTo: main });
    for (const other of others.reverse()) pending.push(")", { repliesTo: other }, other, "(");
    pending.push(main);
  }
}

/** @type {(node: GameNode) => string[]} */
function notesOf({ nags, commentBefore, comment, commentAfter }) {
  const tokens = [`<${commentBefore}`, `{${comment}`, `>${commentAfter}`];
  return [...tokens.filter((token) => token.length > 1), ...nags.map((nag) => `$${nag}`)].map(field);
}

/** A game with its tags, variations and comments. `parseGame`, `readGames` and `streamGames` read them from PGN. */
export class GameTree {
  /** @type {Record<string, string>} The tags. */
  headers = {};
  /** The game's place in its file, from 1. */
  number = 1;
  /** @type {Diagnostic[]} What the reader forgave, but is worth a look. */
  warnings = [];

  /**
   * A game without moves.
   * @param {string} [fen]
   * @param {GameOptions} [options]
   */
  constructor(fen = DEFAULT_POSITION, options = {}) {
    const isUsual = fen === DEFAULT_POSITION && variantCode(options) === "";
    /** The start of the game. */
    this.root = new GameNode(null, "", isUsual ? { variant: "", fen } : readFen(fen, options, "legal"));
  }

  /** The moves of the main line. */
  mainLine() {
    return this.root.line();
  }

  /** The last move of the main line, or the root if there is none. */
  end() {
    return this.mainLine().at(-1) ?? this.root;
  }

  /**
   * Every move, in the order of PGN.
   * @returns {Generator<GameNode>}
   */
  *nodes() {
    for (const step of walk(this.root)) if (typeof step !== "string") yield step;
  }

  /** The game as PGN, in the standard's export format. */
  pgn() {
    const tags = Object.entries(this.headers).filter(([, value]) => value !== null && value !== undefined);
    const tokens = tags.flatMap(([name, value]) => [field(`[${name}`), field(value)]);
    tokens.push(...notesOf(this.root));
    for (const step of walk(this.root)) {
      if (typeof step === "string") tokens.push(step);
      else tokens.push(`.${step.san}`, rollsText(step.rolls), ...notesOf(step));
    }
    return ask(request("write", variantCode(this.root.variant()), this.root.fen(), tokens.join(SEPARATOR)))[0];
  }
}

/** @type {(record: GameRecord) => GameTree} */
export function treeOf({ number, variant, start, tags, tokens, warnings }) {
  const tree = new GameTree();
  tree.root = new GameNode(null, "", { variant, fen: start });
  tree.headers = Object.fromEntries(tags);
  tree.number = number;
  tree.warnings = warnings;

  let node = tree.root;
  /** @type {GameNode[]} For each open variation, the move that it replaces. */
  const outer = [];
  for (const token of tokens) {
    const sign = token[0];
    if (sign === "{") node.comment = token.slice(1);
    else if (sign === "<") node.commentBefore = token.slice(1);
    else if (sign === ">") node.commentAfter = token.slice(1);
    else if (sign === "$") node.nags.push(Number(token.slice(1)));
    else if (sign === "%") node.rolls = facesOf(token.slice(1));
    else if (sign === ")") node = outer.pop() ?? tree.root;
    else if (sign === "(") {
      outer.push(node);
      node = node.parent ?? tree.root;
    } else {
      const child = new GameNode(node, token);
      node.children.push(child);
      node = child;
    }
  }
  return tree;
}
