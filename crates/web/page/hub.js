// The hub, as the screens know it.

/** @import { Request, Source, Welcome } from "./messages.js" */

export const hub = {
  /** @type {(request: Request) => void} */
  send: () => {},
  /** @type {Welcome} No screen opens before it has come. */
  welcome: { type: "welcome", is_owner: false, address: null, rules: [], levels: [], file_bytes: 0 },
  /** The address of the screen that is open. For a moment after a link is followed, the browser's is another. */
  place: "",
};

/** @type {(source: Source) => string} Its part of an address. */
export const pathOf = ({ id, number }) => (number ? `${id}/${number}` : id);

/** @type {(hash: string) => void} Keeps the place for a reload, without a step for Back. */
export function keepPlace(hash) {
  if (location.hash !== hub.place || location.hash === hash) return;
  try {
    history.replaceState(null, "", hash);
    hub.place = location.hash;
  } catch {
    // Safari refuses when it is done very often.
  }
}

/** As the `Date` tag has it. */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(".");
}
