// Reading one game, a file of games, or a stream of them.

import { Decoding, joined } from "./decoding.js";
import { PgnError, WINDOW_BYTES, readOnlyRecord, readWindow } from "./records.js";
import { treeOf } from "./tree.js";

/** @import { DiceRule } from "./constants.js" */
/** @import { GameTree } from "./tree.js" */

/**
 * @typedef {object} ReadOptions
 * @property {DiceRule} [dice] Games are Dice Chess under this rule, unless their tags say otherwise.
 * @property {boolean} [strict] What would be forgiven is a fault.
 * @property {string} [letters] The language of the piece letters, such as `de`. By default each game is tried.
 * @property {string} [encoding] The encoding of bytes, such as `windows-1251`.
 * @property {(error: PgnError, game: GameTree) => void} [onError] Gets each faulty game, up to its fault, and the
 *   reading goes on. Without it, a faulty game throws.
 */

/** @typedef {{ getReader(): { read(): Promise<{ done: boolean, value?: Piece }>, cancel(): Promise<void> } }} WebStream */
/** @typedef {string | Uint8Array} Piece */

/** The reader gives up on a game long before this, and then only looks for the next. */
const MOST_BYTES_HELD = 64 << 20;

/** Takes a file piece by piece, and gives its games as they become whole. */
class Feed {
  /** @type {Uint8Array[]} */
  #held = [];
  #heldBytes = 0;
  #wantedBytes = WINDOW_BYTES;
  #place = "";

  /** @param {ReadOptions} options */
  constructor(options) {
    this.options = options;
    this.decoding = new Decoding(options.encoding);
  }

  /** @type {(piece: Piece) => Generator<GameTree>} */
  *take(piece) {
    if (typeof piece !== "string" && !ArrayBuffer.isView(piece)) {
      throw new TypeError("games are read from strings or from bytes");
    }
    for (let at = 0; at < piece.length; at += WINDOW_BYTES) {
      const end = at + WINDOW_BYTES;
      this.#hold(this.decoding.take(typeof piece === "string" ? piece.slice(at, end) : piece.subarray(at, end), false));
      if (this.#heldBytes >= this.#wantedBytes) yield* this.#read(false);
    }
  }

  *finish() {
    this.#hold(this.decoding.take(new Uint8Array(), true));
    yield* this.#read(true);
  }

  /** @param {Uint8Array} bytes */
  #hold(bytes) {
    this.#held.push(bytes);
    this.#heldBytes += bytes.length;
  }

  /** @param {boolean} isLast */
  *#read(isLast) {
    const bytes = joined(this.#held);
    const { records, used, place } = readWindow(bytes, this.#place, isLast, this.options);
    this.#place = place;
    this.#held = [bytes.subarray(used)];
    this.#heldBytes = bytes.length - used;
    this.#wantedBytes = Math.max(WINDOW_BYTES, 2 * this.#heldBytes);
    for (const record of records) {
      if (!record.error) yield treeOf(record);
      else if (this.options.onError) this.options.onError(record.error, treeOf(record));
      else throw record.error;
    }
    if (this.#heldBytes >= MOST_BYTES_HELD) throw new Error(`no game ends within ${MOST_BYTES_HELD >> 20} MiB of text`);
  }
}

/**
 * Reads a text that holds one game, with its variations. A fault throws a `PgnError`.
 * @param {string} pgn
 * @param {Pick<ReadOptions, "dice" | "strict" | "letters">} [options]
 * @returns {GameTree}
 */
export function parseGame(pgn, options = {}) {
  const record = readOnlyRecord(pgn, options);
  if (!record) throw new PgnError(1, { line: 1, column: 1, token: "", message: "the text holds no game" });
  return treeOf(record);
}

/**
 * The games of a file that is in memory, one by one.
 * @param {string | Uint8Array | ArrayBuffer} file
 * @param {ReadOptions} [options]
 * @returns {Generator<GameTree>}
 */
export function* readGames(file, options = {}) {
  const feed = new Feed(options);
  yield* feed.take(file instanceof ArrayBuffer ? new Uint8Array(file) : file);
  yield* feed.finish();
}

/** @type {(stream: WebStream) => AsyncGenerator<Piece>} Not every browser can iterate a stream itself. */
async function* piecesOf(stream) {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value ?? "";
  } finally {
    await reader.cancel();
  }
}

/**
 * The games of a file of any size, in memory that does not grow with it.
 * @param {AsyncIterable<Piece> | WebStream | { stream(): WebStream }} source A stream of Node's or the web's, or a `File`.
 * @param {ReadOptions} [options]
 * @returns {AsyncGenerator<GameTree>}
 */
export async function* streamGames(source, options = {}) {
  const isStream = ["stream", "getReader", Symbol.asyncIterator].some((name) => name in Object(source));
  if (!isStream) throw new TypeError("streamGames takes a stream, a response's body or a File; readGames takes text");
  const stream = "stream" in source ? source.stream() : source;
  const feed = new Feed(options);
  for await (const piece of "getReader" in stream ? piecesOf(stream) : stream) yield* feed.take(piece);
  yield* feed.finish();
}
