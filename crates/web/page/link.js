// The link to `rookroll serve`. The static site has another module of this name.

import { keptText, keepText } from "./storage.js";

/** @import { Connect } from "./hub.js" */
/** @import { Reply, Request } from "./messages.js" */

const KEY = "rookroll-key";
const BEAT_MS = 1000;
// A connection can die without closing. Its silence is counted in beats and not by the clock, since a tab that was
// asleep has heard nothing either.
const PING_AFTER = 2;
const LOST_AFTER = 5;
const GIVE_UP_AFTER = 10;
/** The code of a socket that the server has closed in good order. */
const PARTED = 1005;
const TURNED_AWAY = "This link is not valid, or it is open in too many places.";

/** The owner's key is taken out of the address, so that it is not shared by accident. A guest's stays there. */
function findKey() {
  const given = /^#key=(\w+)/.exec(location.hash)?.[1];
  if (given) history.replaceState(null, "", "#/");
  return new URLSearchParams(location.search).get("join") ?? given ?? keptText(KEY) ?? "";
}

/** @type {Connect} */
export function connect(take, report) {
  let key = findKey();
  /** @type {WebSocket} */
  let socket;
  let silence = 0;
  let isLive = false;
  let hasEnded = false;

  /** @type {(request: Request) => void} */
  function send(request) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  }

  function lose() {
    isLive = false;
    report({ link: "lost", text: "The server is out of reach. Trying again…" });
  }

  /** @type {(reply: Reply) => void} */
  function hear(reply) {
    silence = 0;
    if (reply.type === "closed") return end(reply.text);
    if (reply.type === "welcome" && reply.is_owner) {
      // The key in the address may be a ticket that works once.
      key = reply.key ?? key;
      keepText(KEY, key);
    }
    if (!isLive) report({ link: "live" });
    isLive = true;
    take(reply);
  }

  /** @type {(text: string) => void} */
  function end(text) {
    // Opening a used ticket again, as from the browser's history, must not lock the owner out.
    const kept = keptText(KEY);
    if (kept && kept !== key && !location.search) {
      key = kept;
      return open();
    }
    hasEnded = true;
    clearInterval(heart);
    socket.onclose = null;
    report({ link: "ended", text });
  }

  function open() {
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    silence = 0;
    socket = new WebSocket(new URL(`socket?key=${encodeURIComponent(key)}`, location.href.replace(/^http/, "ws")));
    // Firefox drops the server's last words if they come with the handshake, but it tells a parting from a failure.
    socket.onclose = ({ code }) => (code === PARTED ? end(TURNED_AWAY) : lose());
    socket.onmessage = ({ data }) => {
      socket.onclose = lose;
      hear(JSON.parse(data));
    };
  }

  const isGivenUp = () => silence >= GIVE_UP_AFTER || socket.readyState === WebSocket.CLOSED;

  /** Browsers delay a socket for up to a minute after several have failed, so a plain request goes first. */
  async function reopen() {
    try {
      await fetch("icon.svg", { cache: "no-store", signal: AbortSignal.timeout(LOST_AFTER * BEAT_MS) });
    } catch {
      return;
    }
    if (isGivenUp() && !hasEnded) open();
  }

  const heart = setInterval(() => {
    silence += 1;
    if (silence === PING_AFTER) send({ type: "ping", n: 0 });
    if (silence === LOST_AFTER) lose();
    if (isGivenUp()) reopen();
  }, BEAT_MS);
  addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
  open();
  return send;
}

/** @type {(network: string) => Promise<void>} The server has every network. */
export const prepare = async () => {};

/** @type {() => Promise<boolean>} The server keeps the games, so there is nothing to ask of the browser. */
export const keep = async () => true;
