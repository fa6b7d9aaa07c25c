// Fetching the program, the networks and the openings. They are packed beforehand, as not every host would do it.

/** @type {Map<string, Promise<ArrayBuffer>>} */
const networks = new Map();
/** @type {Promise<WebAssembly.Module> | undefined} */
let program;

/** @type {(name: string) => Promise<ArrayBuffer>} */
async function unpack(name) {
  const response = await fetch(`${name}.pack`);
  if (!response.ok || !response.body) throw new Error(`${name} is missing`);
  // On a first visit the service worker may not be there yet to see it pass.
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage({ keep: `${name}.pack` }));
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {(planes: ArrayBuffer) => ArrayBuffer} A network is stored as its even bytes and then its odd ones. */
function interleave(planes) {
  const bytes = new Uint8Array(planes);
  const half = Math.ceil(bytes.length / 2);
  return bytes.map((_, index) => bytes[(index >> 1) + (index & 1) * half]).buffer;
}

export const loadProgram = () => (program ??= unpack("rookroll.wasm").then((bytes) => WebAssembly.compile(bytes)));

export const loadOpenings = async () => new TextDecoder().decode(await unpack("openings.tsv"));

/** @type {(name: string) => Promise<ArrayBuffer>} */
export function loadNetwork(name) {
  const network = networks.get(name) ?? unpack(`${name}.net`).then(interleave);
  networks.set(name, network);
  network.catch(() => networks.delete(name));
  return network;
}
