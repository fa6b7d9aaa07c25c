// The engines and the review. They run in a worker, which starts when it is first needed and needs no closing.

import { runInWorker } from "./engine/queue.js";

/** @import { Lines } from "./elements/messages.js" */
/** @import { Chess, DiceRule, GameTree } from "./index.js" */

/** @typedef {Chess | GameTree | string} Game A string is PGN or a FEN. Of a tree, the main line counts. */
/** @typedef {Lines} Analysis */

/**
 * @typedef {object} SearchOptions The first limit that is reached ends a search. Without any, it takes a million nodes.
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {number} [movetime] In milliseconds.
 * @property {DiceRule} [dice] The rule for a string whose tags name none.
 * @property {number | readonly number[]} [roll] By default, what a `Chess` has rolled.
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} BestMove
 * @property {string} san
 * @property {string} uci
 * @property {string[]} turn This move and, with three dice, the rest of its turn, in SAN.
 * @property {number | null} score The mover's expected points, from 0 to 1. A forced pass has none.
 */

/**
 * @typedef {object} ReviewedMove
 * @property {"white" | "black"} color
 * @property {string} san
 * @property {string} uci
 * @property {string} best
 * @property {string[]} line The best move and the play after it.
 * @property {number} score White's expected points after the move.
 * @property {number} loss What the move cost its player.
 * @property {number | null} luck What the roll gave its player over an average one.
 * @property {"inaccuracy" | "mistake" | "blunder" | null} mark
 * @property {string | null} why
 */

/**
 * @typedef {object} ReviewedSide
 * @property {number} luck
 * @property {number} loss
 * @property {number | null} accuracy From 0 to 1.
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 */

/**
 * @typedef {object} Review What `rookroll analyze --json` prints. These are its main fields.
 * @property {number} start White's expected points before the first move.
 * @property {ReviewedMove[]} moves
 * @property {ReviewedSide} white
 * @property {ReviewedSide} black
 * @property {number | null} adjusted White's result with the luck taken out.
 * @property {string} summary
 */

/** @type {(game: Game) => string} */
function textOf(game) {
  if (typeof game === "string") return game;
  if (typeof game?.pgn !== "function") {
    throw new TypeError("a game is a Chess, a GameTree, PGN or a FEN; for a node of a tree, give Chess.from(node)");
  }
  return "toTree" in game ? game.toTree().pgn() : game.pgn();
}

/** @type {(name: string, value: number | undefined, most?: number) => number | undefined} */
function wholeNumber(name, value, most = 2 ** 32 - 1) {
  if (value === undefined || (Number.isInteger(value) && value >= 0 && value <= most)) return value;
  throw new RangeError(`${name} is a whole number from 0 to ${most}`);
}

/**
 * @param {"move" | "lines" | "review"} kind
 * @param {Game} game
 * @param {SearchOptions & { level?: string | number, seed?: number, lines?: number }} options
 * @param {(finding: any) => void} [onEarly]
 */
async function search(kind, game, options, onEarly) {
  const text = textOf(game);
  const rolled = typeof game === "object" && "rolls" in game ? game.rolls() : [];
  const request = {
    kind,
    game: { text, dice: options.dice },
    roll: [options.roll ?? rolled].flat(),
    level: options.level?.toString(),
    seed: wholeNumber("seed", options.seed ?? Math.floor(2 ** 32 * Math.random())),
    depth: wholeNumber("depth", options.depth),
    nodes: wholeNumber("nodes", options.nodes, Number.MAX_SAFE_INTEGER),
    movetime: wholeNumber("movetime", options.movetime && Math.round(options.movetime)),
    lines: wholeNumber("lines", options.lines),
  };
  const last = await runInWorker({ search: request }, options.signal, (finding) => onEarly?.(JSON.parse(finding)));
  const finding = JSON.parse(last);
  if (finding.failure) throw new Error(finding.failure);
  return finding;
}

/**
 * The engine's move, or null if the game is over.
 * @param {Game} game
 * @param {SearchOptions & { level?: string | number, seed?: number }} [options] `level` is `beginner`, `casual`,
 *   `club`, `expert`, `master` or `full`, or in chess a rating. With a `seed`, a level's choices repeat.
 * @returns {Promise<BestMove | null>}
 */
export async function bestMove(game, options = {}) {
  return (await search("move", game, options)).move;
}

/**
 * The best lines of the last position. In Dice Chess without a roll, the best move for each roll.
 * @param {Game} game
 * @param {SearchOptions & { lines?: number, onProgress?: (analysis: Analysis) => void }} [options]
 * @returns {Promise<Analysis>}
 */
export async function analyze(game, options = {}) {
  return (await search("lines", game, options, (early) => options.onProgress?.(early.lines))).lines;
}

/**
 * Judges every move of the main line, and in Dice Chess tells luck from skill.
 * @param {Game} game
 * @param {Pick<SearchOptions, "nodes" | "dice" | "signal"> & { onProgress?: (share: number) => void }} [options]
 *   `nodes` is for each position.
 * @returns {Promise<Review>}
 */
export async function review(game, options = {}) {
  return (await search("review", game, options, (early) => options.onProgress?.(early.progress))).review;
}
