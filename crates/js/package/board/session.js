// A record, a puzzle or a game in play, as the page's copy of the wasm module holds it.

import { errorOf, loadProgram } from "../engine/program.js";

/** @import { Stored } from "../elements/game.js" */
/** @import { Color, PlayAction, PlayEvent, PlayView } from "../elements/messages.js" */
/** @import { PracticeAction, PracticeEvent, PracticeView, Told } from "../elements/messages.js" */
/** @import { Output } from "../engine/program.js" */

/**
 * @typedef {object} Screen
 * @property {Stored} record
 * @property {{ fen: string, san: string | null, uci: string | null }[]} spots One for each of the record's entries.
 * @property {string} pgn
 * @property {[string, string] | null} players
 * @property {string[]} details
 * @property {Color} bottom
 * @property {number} games
 * @property {PlayView | null} play
 * @property {PracticeView | null} puzzle
 * @property {Told<PlayEvent | PracticeEvent>[]} events
 * @property {string | null} job
 */

/** @typedef {(input: object) => Screen | undefined} Send */
/** @typedef {{ memory: WebAssembly.Memory, buffer: (length: number) => number, run: () => boolean }} Exports */

/** @type {Promise<Send> | undefined} */
let started;
let lastId = 0;

/** @type {() => Promise<Send>} */
async function start() {
  /** @type {Output[]} */
  const outputs = [];
  const imports = {
    /** @type {(at: number, length: number) => void} */
    emit(at, length) {
      outputs.push(JSON.parse(new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, at >>> 0, length))));
    },
    now: Date.now,
  };
  const instance = await WebAssembly.instantiate(await loadProgram(), { worker: imports });
  const wasm = /** @type {Exports} */ (instance.exports);

  return (input) => {
    const bytes = new TextEncoder().encode(JSON.stringify(input));
    const at = wasm.buffer(bytes.length) >>> 0;
    new Uint8Array(wasm.memory.buffer).set(bytes, at);
    wasm.run();
    const last = outputs.pop();
    const fault = outputs.pop();
    if (last?.type === "refusal") throw errorOf(last.message, fault?.type === "fault" ? fault : undefined);
    return last?.type === "screen" ? last.screen : undefined;
  };
}

/** A board that is dropped from its page may yet come back, so its session lasts as long as it does. */
const abandoned = new FinalizationRegistry((/** @type {() => void} */ close) => close());

export class Session {
  /** @param {Send} send */
  constructor(send) {
    const id = ++lastId;
    this.id = id;
    this.send = send;
    abandoned.register(this, closer(send, id));
  }

  static async create() {
    started ??= start();
    started.catch(() => (started = undefined));
    return new Session(await started);
  }

  /** @param {object} opening */
  open(opening) {
    return /** @type {Screen} */ (this.send({ open: [this.id, opening] }));
  }

  /** @param {PlayAction | PracticeAction} action */
  act(action) {
    return /** @type {Screen} */ (this.send({ act: [this.id, JSON.stringify(action)] }));
  }

  /** @param {string} finding */
  found(finding) {
    return /** @type {Screen} */ (this.send({ found: [this.id, finding] }));
  }
}

/** @type {(send: Send, id: number) => () => void} Made apart from the session, so that it does not keep that alive. */
const closer = (send, id) => () => send({ close: id });
