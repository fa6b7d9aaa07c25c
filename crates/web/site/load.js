// The program and the networks, each fetched once.

import { unpack } from "./unpack.js";

/** @type {Map<string, Promise<ArrayBuffer>>} */
const networks = new Map();
/** @type {Promise<WebAssembly.Module> | undefined} */
let program;

export const loadProgram = () => (program ??= unpack("rookroll.wasm").then((bytes) => WebAssembly.compile(bytes)));

/** @type {(name: string) => Promise<ArrayBuffer>} */
export function loadNetwork(name) {
  const network = networks.get(name) ?? unpack(`${name}.net`);
  networks.set(name, network);
  network.catch(() => networks.delete(name));
  return network;
}
