// Games as the reader hands them over. `src/rules/records.rs` describes their tokens.

import { variantCode } from "./fen.js";
import { ask, field, request } from "./wasm.js";

/** @import { GameOptions } from "./fen.js" */

/** @typedef {GameOptions & { strict?: boolean, letters?: string, isMainLineEnough?: boolean }} ReaderOptions */
/** @typedef {{ line: number, column: number, token: string, message: string }} Diagnostic */

/**
 * @typedef {object} GameRecord
 * @property {number} number
 * @property {string} variant
 * @property {string} start
 * @property {string} end The FEN after the main line.
 * @property {[string, string][]} tags
 * @property {string[]} tokens
 * @property {Diagnostic[]} warnings
 * @property {PgnError | undefined} error
 */

/** So much of a file is read at once. */
export const WINDOW_BYTES = 1 << 20;

/** A game that cannot be read. Its `cause` says why, in words. */
export class PgnError extends Error {
  /**
   * @param {number} game
   * @param {Diagnostic} fault
   * @param {boolean} [isMove]
   */
  constructor(game, { line, column, token, message }, isMove = false) {
    const subject = isMove ? `Invalid move in PGN: ${token}` : "Invalid PGN";
    super(`${subject} (${game > 1 ? `game ${game}, ` : ""}line ${line}, column ${column}): ${message}`);
    this.name = "PgnError";
    /** The game's place in the file, from 1. */
    this.game = game;
    /** From 1. */
    this.line = line;
    /** In characters, from 1. */
    this.column = column;
    /** The text at fault. */
    this.token = token;
    this.cause = message;
  }
}

/** @type {(fields: string[]) => Generator<GameRecord>} */
function* recordsIn(fields) {
  let at = 0;
  const next = () => fields[at++];
  const nextDiagnostic = () => ({ line: Number(next()), column: Number(next()), token: next(), message: next() });
  while (at < fields.length) {
    /** @type {GameRecord} */
    const record = {
      number: Number(next()),
      variant: next(),
      start: next(),
      end: next(),
      tags: [],
      tokens: [],
      warnings: [],
      error: undefined,
    };
    for (let token = next(); token; token = next()) {
      if (token[0] === "[") record.tags.push([token.slice(1), next()]);
      else if (token[0] === "?") record.warnings.push(nextDiagnostic());
      else if (token[0] === "!") record.error = new PgnError(record.number, nextDiagnostic(), token === "!move");
      else record.tokens.push(token);
    }
    yield record;
  }
}

/** @type {(options: ReaderOptions) => string} */
function settingsOf(options) {
  const { strict, letters, isMainLineEnough } = options;
  return request(variantCode(options), strict ? "1" : "", field(letters ?? ""), isMainLineEnough ? "1" : "");
}

/**
 * The whole games at the start of some bytes, how many bytes they take, and the place in the file to go on from.
 * @type {(bytes: Uint8Array, place: string, isLast: boolean, options: ReaderOptions) =>
 *   { records: Iterable<GameRecord>, used: number, place: string }}
 */
export function readWindow(bytes, place, isLast, options) {
  const fields = ask(request("window", settingsOf(options), place, isLast ? "1" : "", ""), bytes);
  const [used, nextPlace] = fields.splice(-2);
  return { records: recordsIn(fields), used: Number(used), place: nextPlace };
}

/** @type {(text: string, options: ReaderOptions) => GameRecord | undefined} A fault, or a second game, throws. */
export function readOnlyRecord(text, options) {
  if (typeof text !== "string") throw new TypeError("a game is given as a string of PGN");
  // The reader refuses a game long before this, so a longer text is never copied whole.
  const head = text.slice(0, 8 * WINDOW_BYTES);
  const [record] = recordsIn(ask(request("game", settingsOf(options), head)));
  if (record?.error) throw record.error;
  return record;
}
