// The start of the page: the link to the hub, and what is done with each reply and key.

import { afterEachHandler, render } from "./draw.js";
import { failExchanges, go, hub, passToExchange, passToRequest, redraw } from "./hub.js";
import { connect } from "./link.js";
import { datedName, download, toast } from "./notices.js";
import { preferences } from "./preferences.js";
import { restoreScroll, screenAtAddress } from "./routes.js";
import { closeSheets } from "./sheets.js";
import { drawShell, shell } from "./shell.js";
import { sound } from "./sounds.js";
import { dropSecondTaps } from "./taps.js";

/** @import { LinkState } from "./hub.js" */
/** @import { Reply } from "./messages.js" */

const app = /** @type {HTMLElement} */ (document.querySelector("#app"));
/** @type {string[]} The pieces of a download that have come so far. */
let downloaded = [];

function draw() {
  const focused = document.activeElement;
  const wasByKeys = focused?.matches(":focus-visible");
  render(app, drawShell());
  const title = (!shell.gone && shell.screen?.title?.()) || "Rookroll";
  if (document.title !== title) document.title = title;
  restoreScroll();
  // A control that goes away hands the focus on, so that the keyboard does not start again from the top.
  if (wasByKeys && !focused?.isConnected && document.activeElement === document.body) {
    const heir = app.querySelector(".stage rookroll-board") ?? app.querySelector("main");
    /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
  }
}

function followAddress() {
  shell.screen?.close?.();
  closeSheets();
  hub.place = location.hash;
  shell.screen = screenAtAddress();
  shell.visit += 1;
  shell.gone = "";
  shell.call = "";
  shell.screen.ask();
  redraw();
}

/** @type {(reply: Reply & { type: "download" }) => void} */
function takeDownload({ pgn, is_last }) {
  downloaded.push(pgn);
  if (!is_last) return hub.send({ type: "download-more" });
  download(datedName("rookroll", "pgn"), downloaded);
  downloaded = [];
}

/** @type {(reply: Reply & { type: "welcome" }) => void} It comes again with each new connection. */
function takeWelcome(welcome) {
  hub.welcome = welcome;
  hub.state.link = "live";
  downloaded = [];
  shell.storageTrouble = "";
  hub.send({ type: "pace", is_brisk: preferences.isBrisk, utc_offset: -new Date().getTimezoneOffset() });
  if (shell.screen) shell.screen.ask();
  else followAddress();
}

/** @type {(reply: Reply & { type: "call" }) => void} */
function takeCall({ id, is_started }) {
  const address = `#/game/${encodeURIComponent(id)}`;
  sound("notify");
  if (is_started) go(address);
  else shell.call = address;
}

/** @type {(reply: Reply) => void} */
function take(reply) {
  const isAwaited = [passToExchange(reply), passToRequest(reply)].includes(true);
  if (reply.type === "pong") return;
  redraw();
  if (reply.type === "welcome") return takeWelcome(reply);
  if (reply.type === "download") takeDownload(reply);
  if (reply.type === "call") takeCall(reply);
  if (reply.type === "storage") shell.storageTrouble = reply.trouble ?? "";
  if (reply.type === "gone") shell.gone = reply.text;
  const isShown = shell.screen?.take(reply);
  if (reply.type === "refused" && !isShown && !isAwaited) toast(reply.text);
}

/** @type {(change: LinkState) => void} */
function report(change) {
  Object.assign(hub.state, change);
  if (!hub.isLive) failExchanges();
  if (change.update) toast("A new version is ready. Update on the first screen.");
  redraw();
}

/** @type {(event: KeyboardEvent) => void} */
function takeKey(event) {
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  const action = shell.screen?.keys?.[event.key];
  if (!action || isTaken || /** @type {Element} */ (event.target).closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  action();
  redraw();
}

document.body.insertAdjacentHTML("beforeend", await (await fetch("artwork.svg")).text());
hub.draw = draw;
afterEachHandler(redraw);
dropSecondTaps();
addEventListener("keydown", takeKey);
addEventListener("hashchange", () => shell.screen && !location.hash.startsWith("#key=") && followAddress());
hub.send = connect(take, report);
redraw();
