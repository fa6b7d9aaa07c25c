// One worker takes all searches in turn. It has no way to hear of a change of mind, so it is ended and another started.

import networks from "../generated/networks.js";
import { hire } from "./hire.js";
import { errorOf, gunzip } from "./program.js";

/** @import { Hand } from "./hire.js" */
/** @import { Output } from "./program.js" */

/** @type {Hand | undefined} */
let hired;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {<T>(work: Promise<T>, signal: AbortSignal | undefined) => Promise<T>} */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** @type {(hand: Hand, input: object, onEarly: (finding: string) => void) => Promise<string | Error>} */
function converse(hand, input, onEarly) {
  return new Promise((resolve, reject) => {
    /** @type {Parameters<typeof errorOf>[1]} */
    let fault;
    /** @param {Output} output */
    async function hear(output) {
      if (output.type === "fault") fault = output;
      if (output.type === "refusal") resolve(errorOf(output.message, fault));
      if (output.type === "finding") (output.is_last ? resolve : onEarly)(output.finding);
      if (output.type !== "need") return;
      const bytes = await gunzip(await networks[output.network]());
      hand.send({ network: { name: output.network, bytes }, input });
    }
    hand.listen((output) => hear(output).catch(reject), reject);
    hand.send({ input });
  });
}

/** @type {(input: object, signal: AbortSignal | undefined, onEarly: (finding: string) => void) => Promise<string>} */
async function run(input, signal, onEarly) {
  signal?.throwIfAborted();
  const hand = (hired ??= await hire());
  hand.hold(true);
  const tell = (/** @type {string} */ finding) => signal?.aborted || onEarly(finding);
  const last = await unlessAborted(converse(hand, input, tell), signal).catch((error) => {
    hand.dismiss();
    hired = undefined;
    throw error;
  });
  hand.hold(false);
  if (last instanceof Error) throw last;
  return last;
}

/**
 * Gives the last finding, as JSON text. `onEarly` gets those before it.
 * @type {(input: object, signal?: AbortSignal, onEarly?: (finding: string) => void) => Promise<string>}
 */
export function runInWorker(input, signal, onEarly = () => {}) {
  const finished = queue.then(() => run(input, signal, onEarly));
  queue = finished.catch(() => {});
  return unlessAborted(finished, signal);
}
