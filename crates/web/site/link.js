// The link to a hub that runs in this browser. It stands in for `page/link.js`.

import { startHost } from "./host.js";
import { keepOffline } from "./install.js";
import { loadNetwork } from "./load.js";
import { Stale } from "./store.js";

/** @import { Connect, LinkState } from "./hub.js" */
/** @import { Reply } from "./messages.js" */

/** After a failed write the hub starts again from what is stored, but not sooner than this. */
const RESTART_MS = 1500;
const ELSEWHERE = "Rookroll is open in another tab. Tap anywhere to go on here.";

/** @type {(change: LinkState) => void} */
let tellPage = () => {};
/** @type {Promise<boolean> | undefined} The browser's answer to `keep`. */
let asked;

/** @type {Connect} */
export function connect(take, report) {
  tellPage = report;
  // All tabs of an origin have one database, whatever their paths. The one that was used last runs the hub.
  const tabs = new BroadcastChannel("rookroll");
  /** @type {ReturnType<typeof startHost> | undefined} */
  let host;
  let isElsewhere = false;
  let timer = 0;
  /** Why the last write failed. */
  let trouble = "";

  /** @type {(reply: Reply) => void} */
  function hear(reply) {
    if (reply.type === "closed") return stop({ link: "ended", text: reply.text });
    if (reply.type === "welcome") report({ link: "live" });
    // It is fetched while the person thinks. If that fails, the first search says so.
    if (reply.type === "play") loadNetwork(reply.network).catch(() => {});
    const showsKeptGame = (reply.type === "found" && reply.count > 0) || (reply.type === "analysis" && reply.source);
    if (showsKeptGame && !asked) keep();
    take(reply);
    if (reply.type === "welcome" && trouble) take({ type: "storage", trouble });
  }

  function start() {
    isElsewhere = false;
    tabs.postMessage("started");
    host = startHost(hear, fail, () => {
      if (trouble) take({ type: "storage", trouble: null });
      trouble = "";
    });
  }

  /** @type {(why: LinkState) => void} */
  function stop(why) {
    clearTimeout(timer);
    host?.end();
    host = undefined;
    report(why);
  }

  /** @type {(error: unknown, isWrite: boolean) => void} */
  function fail(error, isWrite) {
    const cause = error instanceof Error ? error.message || error.name : String(error);
    if (!isWrite) return stop({ link: "ended", text: `Rookroll has stopped: ${cause}. Reload to go on.` });
    if (!(error instanceof Stale)) trouble = `This browser cannot save your games: ${cause}`;
    stop({ link: "lost", text: trouble || "Another tab has changed your games. One moment…" });
    timer = window.setTimeout(start, RESTART_MS);
  }

  tabs.onmessage = () => {
    stop({ link: "lost", text: ELSEWHERE });
    isElsewhere = true;
  };
  for (const name of ["focus", "pointerdown", "keydown", "visibilitychange"]) {
    addEventListener(name, () => isElsewhere && !document.hidden && start());
  }
  start();
  keepOffline(report);

  return (request) => host?.send(request);
}

/** @type {(network: string) => Promise<void>} Rejects if the AI's network can neither be fetched nor is kept. */
export async function prepare(network) {
  await loadNetwork(network);
}

/** @type {() => Promise<boolean>} Asks the browser, once a visit, not to clear the games. Firefox asks the person. */
export function keep() {
  asked ??= Promise.resolve(navigator.storage?.persist?.() ?? false).catch(() => false);
  asked.then((isPersistent) => tellPage({ isPersistent }));
  return asked;
}
