// Which screen the address names, and the passing of messages and keys to it.

import { analysisScreen } from "./analysis.js";
import { find } from "./dom.js";
import { fileScreen } from "./games.js";
import { homeScreen } from "./home.js";
import { hub, today } from "./hub.js";
import { connect } from "./link.js";
import { playScreen } from "./play.js";
import { practiceScreen } from "./practice.js";
import { preferences, showPreferences } from "./preferences.js";
import { rulesScreen } from "./rules.js";
import { download, iconButton, toast } from "./widgets.js";

/** @import { Reply, Screen } from "./messages.js" */

const main = find("main");
/** @type {Screen | undefined} */
let screen;

/** @type {() => Screen} */
function screenAtAddress() {
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id = "", number] = path.split("/");
  const fields = new URLSearchParams(query);
  const source = { id, number: Number(number) || null };
  if (name === "rules") return rulesScreen();
  if (name === "board") return analysisScreen(id ? source : null, fields);
  if (name === "practice") return practiceScreen(source);
  if (name === "game" || !hub.welcome.is_owner) return playScreen(id);
  return name === "file" ? fileScreen(id, fields.get("q") ?? "") : homeScreen();
}

function followAddress() {
  screen?.close?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Rookroll";
  hub.place = location.hash;
  screen = screenAtAddress();
  main.replaceChildren(screen.element);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  screen.ask();
}

/** @type {(trouble: string) => void} */
function warn(trouble) {
  const banner = find("#trouble");
  if (banner.textContent !== trouble) banner.textContent = trouble;
  banner.hidden = !trouble;
  if (trouble) main.querySelector(":scope > .waiting")?.remove();
}

/** @type {(reply: Reply) => void} */
function take(reply) {
  if (reply.type === "welcome") {
    hub.welcome = reply;
    warn("");
    hub.send({ type: "pace", is_brisk: preferences.isBrisk });
    return screen ? screen.ask() : followAddress();
  }
  if (reply.type === "closed") warn(reply.text);
  if (reply.type === "refused") toast(reply.text);
  if (reply.type === "download") download(`rookroll-${today().replaceAll(".", "-")}.pgn`, reply.pgn);
  screen?.take(reply);
}

addEventListener("hashchange", () => screen && followAddress());
addEventListener("keydown", (event) => {
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  const action = screen?.keys?.[event.key];
  if (!action || isTaken || /** @type {Element} */ (event.target).closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  action();
});

find("#top nav").append(iconButton("settings", "Settings", showPreferences));
document.body.insertAdjacentHTML("beforeend", await (await fetch("artwork.svg")).text());
hub.send = connect(take, warn);
