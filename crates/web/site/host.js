// One run of the hub in this tab: its worker, its engine, and the storing of what it changes.

import { createEngine } from "./engine.js";
import { loadProgram } from "./load.js";
import { openStore } from "./store.js";
import { unpackText } from "./unpack.js";

/** @import { Reply, Request } from "./messages.js" */
/** @import { Change } from "./store.js" */
/** @import { Input, Output } from "./worker.js" */

/** On a slow network the hub goes on without the names of the openings after so long. They come when they come. */
const OPENINGS_MS = 2000;

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {(request: Request) => boolean} The names of the openings are fetched when a game of chess first comes. */
const bringsChess = (request) =>
  ["import", "fetch", "analyze"].includes(request.type) || (request.type === "new" && request.setup.game === "chess");

/**
 * @param {(reply: Reply) => void} take
 * @param {(error: unknown, isWrite: boolean) => void} fail The hub is ahead of what is stored, or has crashed. It is ended.
 * @param {() => void} committed
 */
export function startHost(take, fail, committed) {
  const worker = new Worker("worker.js", { type: "module" });
  /** @type {(input: Input) => void} */
  const tell = (input) => worker.postMessage({ input });
  /** @type {ReturnType<typeof createEngine> | undefined} */
  let engine;
  /** @type {Awaited<ReturnType<typeof openStore>> | undefined} */
  let store;
  /** @type {Change[]} What the hub changes as it starts. Were that lost, it would do it again, so it may wait. */
  let waiting = [];
  let isWelcomed = false;
  let isEnded = false;
  let timer = 0;
  /** @type {Promise<void> | undefined} */
  let openings;
  const installOpenings = () => (openings ??= Promise.race([fetchOpenings(), pause(OPENINGS_MS)]));
  const fetchOpenings = () => unpackText("openings.tsv").then((text) => tell({ openings: text }), ignore);

  function end() {
    isEnded = true;
    clearTimeout(timer);
    worker.terminate();
    engine?.dismiss();
    store?.close();
  }

  /** @type {(error: unknown, isWrite?: boolean) => void} */
  function abandon(error, isWrite = false) {
    if (isEnded) return;
    end();
    fail(error, isWrite);
  }

  async function start() {
    const program = await loadProgram();
    store = await openStore();
    engine = createEngine(program, (search, finding) => tell({ found: [search, finding] }));
    worker.postMessage({ program });
    // A library without games has just the record of its format.
    if (store.records.length > 1) await installOpenings();
    tell({ start: { entropy: [...crypto.getRandomValues(new Uint8Array(32))], stored: store.records.splice(0) } });
  }

  /** @type {(changes: Change[]) => Promise<void>} */
  async function commit(changes) {
    waiting = waiting.concat(changes);
    await store?.commit(waiting);
    waiting = [];
    committed();
  }

  /** @type {(output: Output) => Promise<void>} */
  async function carryOut(output) {
    if (isEnded) return;
    if (output.type === "store") await commit(output.changes).catch((error) => isWelcomed && abandon(error, true));
    if (output.type === "think") engine?.think(output.search, output.network, output.job);
    if (output.type === "cancel") engine?.cancel(output.search);
    if (output.type === "wake") {
      clearTimeout(timer);
      if (output.after_ms !== null) timer = window.setTimeout(() => tell("wake"), output.after_ms);
    }
    if (output.type === "send") {
      isWelcomed = true;
      take(JSON.parse(output.text));
    }
  }

  // Both ways keep their order, so that a move is stored before it is shown.
  let sent = start().catch(abandon);
  let done = Promise.resolve();
  worker.onmessage = ({ data }) => (done = done.then(() => carryOut(data)).catch(reportError));
  worker.onerror = ({ message }) => abandon(new Error(message ?? "its program cannot be fetched"));

  return {
    end,
    /** @type {(request: Request) => void} */
    send(request) {
      if (bringsChess(request)) sent = sent.then(installOpenings);
      sent = sent.then(() => tell({ message: JSON.stringify(request) }));
    },
  };
}

function ignore() {}
