// The way to the rules, which are Rust. `src/rules/main.rs` is the other side.
//
// A request and its reply are fields of text. The module keeps nothing between two calls, so there is nothing to free.

import { bytesOf } from "../bytes.js";
import program from "../generated/rules.js";
import { unpack } from "./lzma.js";

/** @typedef {{ memory: WebAssembly.Memory, buffer: (length: number) => number, run: (length: number) => number,
 *   reply: () => number }} Exports */

export const SEPARATOR = "\0";
/** The most that one unit of a string takes in UTF-8. */
const BYTES_A_UNIT = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const compiled = new WebAssembly.Module(unpack(bytesOf(program)));
const start = () => /** @type {Exports} */ (new WebAssembly.Instance(compiled).exports);
let wasm = start();

/** The rules have refused a request. The message is a clause that says why. */
export class Refusal extends Error {}

/** @type {(text: unknown) => string} A caller's text, so that it stays one field. */
export const field = (text) => String(text).replaceAll(SEPARATOR, "\ufffd");

/** @param {number} length */
function run(length) {
  try {
    return wasm.run(length);
  } catch (error) {
    // A module that has run out of memory half way is of no more use.
    wasm = start();
    throw error;
  }
}

/**
 * @param {string} request
 * @param {Uint8Array} [bytes] They go on where the request ends.
 * @returns {string[]}
 */
export function ask(request, bytes) {
  const { memory, buffer, reply } = wasm;
  const room = BYTES_A_UNIT * request.length + (bytes?.length ?? 0);
  const at = buffer(room) >>> 0;
  const input = new Uint8Array(memory.buffer, at, room);
  const { written } = encoder.encodeInto(request, input);
  if (bytes) input.set(bytes, written);

  const length = run(written + (bytes?.length ?? 0));
  const text = decoder.decode(new Uint8Array(memory.buffer, reply() >>> 0, Math.abs(length)));
  if (length < 0) throw new Refusal(text);
  const fields = text.split(SEPARATOR);
  fields.pop();
  return fields;
}

/** @type {(...fields: string[]) => string} */
export const request = (...fields) => fields.join(SEPARATOR);
