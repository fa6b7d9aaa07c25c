// Fetching a packed file. The site packs its files itself, as not every host would. `xtask/unpack` is the other side.

/** @typedef {{ memory: WebAssembly.Memory, buffer: (length: number) => number, unpack: () => number }} Exports */

/** @type {Promise<WebAssembly.Module> | undefined} */
let unpacker;

/** @type {(name: string) => Promise<ArrayBuffer>} */
async function fetchBytes(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response.arrayBuffer();
}

/** It is itself packed with gzip. */
async function loadUnpacker() {
  const packed = new Blob([await fetchBytes("unpack.wasm.pack")]).stream();
  return WebAssembly.compile(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** @type {(name: string) => Promise<ArrayBuffer>} */
export async function unpack(name) {
  unpacker ??= loadUnpacker();
  const [program, packed] = await Promise.all([unpacker, fetchBytes(`${name}.pack`)]);
  // On a first visit the service worker may not be there yet to see it pass.
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage({ keep: `${name}.pack` }));
  const wasm = /** @type {Exports} */ ((await WebAssembly.instantiate(program)).exports);
  const from = wasm.buffer(packed.byteLength);
  new Uint8Array(wasm.memory.buffer).set(new Uint8Array(packed), from);
  const length = wasm.unpack();
  if (length === 0) throw new Error(`${name} is damaged`);
  const at = wasm.buffer(length);
  return wasm.memory.buffer.slice(at, at + length);
}

/** @type {(name: string) => Promise<string>} */
export const unpackText = async (name) => new TextDecoder().decode(await unpack(name));
