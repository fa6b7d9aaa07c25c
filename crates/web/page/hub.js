// The hub and the shell, as the screens know them.

/** @import { View } from "./draw.js" */
/** @import { Reply, Request, Welcome } from "./messages.js" */

/** @typedef {{ parts: string[], fields: URLSearchParams }} Address What follows a screen's name in the address. */

/**
 * @typedef {object} Screen
 * @property {() => View} draw
 * @property {() => void} ask Asks the hub for what it shows: when it opens, and whenever the link comes back.
 * @property {(reply: Reply) => boolean | void} take Gives true for a refusal that it shows itself.
 * @property {() => string} [title]
 * @property {Record<string, () => void>} [keys]
 * @property {() => void} [close]
 */

/**
 * @typedef {object} LinkState The last four are only the static site's.
 * @property {"live" | "lost" | "ended"} [link]
 * @property {string} [text] Why the link is not live.
 * @property {boolean} [isOfflineReady]
 * @property {() => void} [update] Changes to the new version that waits.
 * @property {boolean} [isPersistent] Whether the browser promises to keep the games.
 */

/**
 * @typedef {(take: (reply: Reply) => void, report: (change: LinkState) => void) => (request: Request) => void} Connect
 *   Makes the link to a hub, and gives the function that sends on it.
 */

/** @typedef {{ replies: Reply[], why: string }} Answer What came for a request, and why it failed if it did. */

const NO_LINK = "There is no connection. Try again when it is back.";

/** @type {Map<number, { replies: Reply[], resolve: (answer: Answer) => void }>} By the ping that follows each. */
const awaited = new Map();
let lastPing = 0;
/** @type {{ type: string, resolve: (reply: any) => void }[]} The requests that wait for a reply of some type. */
let expected = [];

export const hub = {
  /** @type {(request: Request) => void} */
  send: () => {},
  /** No screen opens before it has come. */
  welcome: /** @type {Welcome} */ ({}),
  /** @type {LinkState} */
  state: {},
  /** The address of the screen that is open. For a moment after a link is followed, the browser's is another. */
  place: "",
  /** Draws the page. The shell sets it. */
  draw: () => {},

  get isLive() {
    return hub.state.link === "live";
  },

  /** @type {(request: Request) => Promise<Answer>} The hub answers in order, so a pong ends a request's replies. */
  exchange(request) {
    if (!hub.isLive) return Promise.resolve({ replies: [], why: NO_LINK });
    lastPing += 1;
    hub.send(request);
    hub.send({ type: "ping", n: lastPing });
    return new Promise((resolve) => awaited.set(lastPing, { replies: [], resolve }));
  },

  /**
   * For a request whose reply may be slow, and so out of order.
   * @template {Reply["type"]} Type
   * @param {Request} request
   * @param {Type} type
   * @returns {Promise<Extract<Reply, { type: Type | "refused" }>>}
   */
  request(request, type) {
    const reply = new Promise((resolve) => expected.push({ type, resolve }));
    if (hub.isLive) hub.send(request);
    else failExchanges();
    return reply;
  },

  /** @type {(request: Request) => Promise<string>} Gives why the hub has not taken it, or else "". */
  deliver: async (request) => (await hub.exchange(request)).why,
};

/** @type {(reply: Reply) => boolean} Whether a request has waited for it. */
export function passToRequest(reply) {
  const isRefusal = reply.type === "refused" || reply.type === "gone";
  const waiter = expected.find(({ type }) => isRefusal || type === reply.type);
  expected = expected.filter((other) => other !== waiter);
  waiter?.resolve(isRefusal ? { type: "refused", text: reply.text } : reply);
  return waiter !== undefined;
}

/** @type {(reply: Reply) => boolean} Whether an exchange waits for it. */
export function passToExchange(reply) {
  const [oldest] = awaited;
  if (!oldest) return false;
  const [ping, { replies, resolve }] = oldest;
  replies.push(reply);
  if (reply.type === "pong" && reply.n === ping) {
    awaited.delete(ping);
    const refusal = replies.find((one) => one.type === "refused" || one.type === "gone");
    resolve({ replies, why: refusal?.text ?? "" });
  }
  return true;
}

export function failExchanges() {
  for (const { resolve } of awaited.values()) resolve({ replies: [], why: NO_LINK });
  awaited.clear();
  for (const { resolve } of expected.splice(0)) resolve({ type: "refused", text: NO_LINK });
}

let isDrawingDue = false;

/** Draws the page once the code that is running has finished. */
export function redraw() {
  if (isDrawingDue) return;
  isDrawingDue = true;
  queueMicrotask(() => {
    isDrawingDue = false;
    hub.draw();
  });
}

/** @type {(hash: string) => void} */
export function go(hash) {
  location.hash = hash;
}

/** @type {(hash: string) => void} Keeps the place for a reload, without a step for Back. */
export function keepPlace(hash) {
  if (location.hash !== hub.place || location.hash === hash) return;
  try {
    history.replaceState(history.state, "", hash);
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
