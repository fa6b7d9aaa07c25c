// A worker that holds the wasm module, for the hub or for an engine. `src/wasm.rs` is the other side.

/**
 * @typedef {"wake" | { start: { entropy: number[], stored: [string, string][] } } | { openings: string }
 *   | { message: string } | { found: [number, string] } | { think: string }} Input
 * @typedef {{ type: "store", changes: [string, string | null][] } | { type: "send", text: string }
 *   | { type: "think", search: number, network: string, job: string } | { type: "cancel", search: number }
 *   | { type: "wake", after_ms: number | null } | { type: "finding", finding: string, is_last: boolean }} Output
 * @typedef {{ program?: WebAssembly.Module, network?: { name: string, bytes: ArrayBuffer }, input?: Input }} Order
 * @typedef {{ memory: WebAssembly.Memory, buffer: (length: number) => number, supply: (nameLength: number) => void,
 *   run: () => boolean }} Exports
 */

/** @type {Exports} */
let wasm;

const imports = {
  /** @type {(at: number, length: number) => void} */
  emit: (at, length) =>
    postMessage(JSON.parse(new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, at >>> 0, length)))),
  now: () => Date.now(),
};

/** @type {(text: string, bytes?: ArrayBuffer) => void} */
function write(text, bytes = new ArrayBuffer(0)) {
  const head = new TextEncoder().encode(text);
  const at = wasm.buffer(head.length + bytes.byteLength) >>> 0;
  const memory = new Uint8Array(wasm.memory.buffer);
  memory.set(head, at);
  memory.set(new Uint8Array(bytes), at + head.length);
}

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data: { program, network, input } }) => {
  if (program) wasm = /** @type {Exports} */ (new WebAssembly.Instance(program, { worker: imports }).exports);
  if (network) {
    write(network.name, network.bytes);
    wasm.supply(network.name.length);
  }
  if (input) {
    write(JSON.stringify(input));
    if (!wasm.run()) throw new Error("the module did not understand its input");
  }
});

export {};
