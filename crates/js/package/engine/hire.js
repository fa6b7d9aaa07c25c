// Starting the worker, in Node or in a browser.

import script from "../generated/worker.js";
import { loadProgram } from "./program.js";

/** @import { Output } from "./program.js" */

/**
 * @typedef {object} Hand A worker, whatever runs it.
 * @property {(order: object) => void} send
 * @property {(hear: (output: Output) => void, fail: (error: Error) => void) => void} listen
 * @property {(isBusy: boolean) => void} hold Whether it keeps Node running.
 * @property {() => void} dismiss
 */

/** Gives a thread of Node's the two functions that a browser's worker has. */
const NODE_PRELUDE = `
  import { parentPort } from "node:worker_threads";
  const postMessage = (message) => parentPort.postMessage(message);
  const addEventListener = (type, hear) => parentPort.on(type, (data) => hear({ data }));
`;

/** Asked for in this way, Node's module is no concern of a bundler's. */
const threads = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:worker_threads");

/** @type {() => Hand} */
function nodeHand() {
  const address = new URL(`data:text/javascript,${encodeURIComponent(NODE_PRELUDE + script)}`);
  const worker = new threads.Worker(address, { execArgv: [] });
  return {
    send: (order) => worker.postMessage(order),
    listen(hear, fail) {
      worker.removeAllListeners("message").on("message", hear);
      worker.removeAllListeners("error").on("error", fail);
    },
    hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    dismiss: () => worker.terminate(),
  };
}

/** @type {(worker: Worker) => Hand} */
const browserHand = (worker) => ({
  send: (order) => worker.postMessage(order),
  listen(hear, fail) {
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(new Error(event.message ?? "the engine’s worker did not start; the page’s security policy may forbid it"));
    };
  },
  hold() {},
  dismiss: () => worker.terminate(),
});

/** @type {(hand: Hand, program: WebAssembly.Module) => Promise<Hand>} */
function greet(hand, program) {
  return new Promise((resolve, reject) => {
    hand.listen(() => resolve(hand), reject);
    hand.send({ program, input: "hello" });
  });
}

/** @type {(program: WebAssembly.Module) => Promise<Hand>} */
async function hireFromFile(program) {
  return greet(browserHand(new Worker(new URL("./worker.js", import.meta.url), { type: "module" })), program);
}

/** @type {(program: WebAssembly.Module) => Promise<Hand>} */
function hireFromBlob(program) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const greeted = greet(browserHand(new Worker(address, { type: "module" })), program);
  return greeted.finally(() => URL.revokeObjectURL(address));
}

/** @type {() => Promise<Hand>} */
export async function hire() {
  const program = await loadProgram();
  if (typeof Worker === "undefined") return greet(nodeHand(), program);
  // A browser starts no worker from another site's file, and some bundlers leave the file behind.
  const isForeign = /^https?:/.test(import.meta.url) && !import.meta.url.startsWith(`${globalThis.origin}/`);
  return isForeign ? hireFromBlob(program) : hireFromFile(program).catch(() => hireFromBlob(program));
}
