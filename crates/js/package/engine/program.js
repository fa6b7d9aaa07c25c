// The second wasm module, which holds the engines and the sessions. `src/engine/main.rs` is the other side.

import { bytesOf } from "../bytes.js";

/** @import { Screen } from "../board/session.js" */

/**
 * @typedef {{ type: "ready" } | { type: "need", network: string } | { type: "refusal", message: string }
 *   | { type: "finding", finding: string, is_last: boolean } | { type: "screen", screen: Screen }
 *   | { type: "fault", line: number, column: number, token: string }} Output
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let program;

/** @type {(file: { default: string }) => Promise<ArrayBuffer>} */
export function gunzip(file) {
  const packed = new Blob([bytesOf(file.default)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export function loadProgram() {
  program ??= import("../generated/engine.js").then(async (file) => WebAssembly.compile(await gunzip(file)));
  program.catch(() => (program = undefined));
  return program;
}

/** @type {(message: string, fault?: { line: number, column: number, token: string }) => Error} */
export function errorOf(message, fault) {
  if (!fault) return new Error(message);
  const { line, column, token } = fault;
  const error = new Error(`line ${line}, column ${column}, at ${token}: ${message}`, { cause: message });
  return Object.assign(error, { line, column, token });
}
