// The reader's place in the address: #game=3&ply=21 on the main line, and #game=3&move=57 in a variation.

/** @typedef {{ game?: number, ply?: number, move?: number }} Address */

/** Browsers ignore a page that changes its address more often than this. */
const PAUSE_MS = 350;

let pending = "";
let pause = 0;

/** @type {() => (Address & { game: number }) | undefined} */
export function readAddress() {
  // What was waiting belongs to the entry that the reader has left.
  pending = "";
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string) => number | undefined} */
  const number = (name) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined);
  const address = { game: number("game") ?? 1, ply: number("ply"), move: number("move") };
  return ["game", "ply", "move"].some((name) => fields.has(name)) ? address : undefined;
}

/** @type {(address: Address) => string} */
export const linkTo = (address) => `#${Object.entries(address).map((field) => field.join("=")).join("&")}`;

/** @type {(method: "pushState" | "replaceState", link: string) => void} */
function remember(method, link) {
  try {
    history[method](null, "", link);
  } catch {
    // A preview in a mail program has no history, and works without.
  }
}

function flush() {
  if (pending) remember("replaceState", pending);
  pending = "";
}

function flushAndPause() {
  pause = pending ? window.setTimeout(flushAndPause, PAUSE_MS) : 0;
  flush();
}

/** @type {(address: Address) => void} A step within a game, which Back does not undo. */
export function replaceAddress(address) {
  pending = linkTo(address);
  if (!pause) flushAndPause();
}

/** @type {(address: Address) => void} Another game, from which Back returns to this one. */
export function pushAddress(address) {
  flush();
  remember("pushState", linkTo(address));
}
