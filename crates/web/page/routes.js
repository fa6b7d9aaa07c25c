// Which screen the address names, and how far it was scrolled when it was last seen.

import { homeScreen } from "./home.js";
import { hub } from "./hub.js";
import { playScreen } from "./play.js";
import { rulesScreen } from "./rules.js";
import { studyRoutes } from "./study.js";

/** @import { Address, Screen } from "./hub.js" */

/** @type {Map<string, (address: Address) => Screen>} */
const ROUTES = new Map(Object.entries({ game: playScreen, rules: rulesScreen, ...studyRoutes }));
/** For any other name, a guest gets the game of their link. */
const OPEN_TO_GUESTS = ["game", "board", "practice", "rules"];

/** The id of the open entry of the browser's history. */
let entry = "";
/** Where to scroll to, once the screen has grown tall enough. */
let wantedScroll = 0;

/** @type {(part: string) => string} */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @type {() => Screen} */
export function screenAtAddress() {
  enterHistory();
  const [path, query] = location.hash.slice(2).split("?");
  const [name, ...parts] = path.split("/").map(decoded);
  const fields = new URLSearchParams(query);
  if (!hub.welcome.is_owner && !OPEN_TO_GUESTS.includes(name)) return playScreen({ parts: [], fields });
  return (ROUTES.get(name) ?? homeScreen)({ parts, fields });
}

function noteScroll() {
  try {
    if (entry) sessionStorage.setItem(`rookroll-scroll ${entry}`, String(wantedScroll || scrollY));
  } catch {
    // Without storage, Back leads to the top.
  }
}

function enterHistory() {
  noteScroll();
  entry = history.state?.entry ?? String(Math.random());
  scrollTo(0, 0);
  try {
    history.replaceState({ entry }, "");
    wantedScroll = Number(sessionStorage.getItem(`rookroll-scroll ${entry}`));
  } catch {
    wantedScroll = 0;
  }
}

export function restoreScroll() {
  if (!wantedScroll) return;
  scrollTo(0, wantedScroll);
  if (Math.abs(scrollY - wantedScroll) <= 1) wantedScroll = 0;
}

history.scrollRestoration = "manual";
addEventListener("pagehide", noteScroll);
for (const type of ["wheel", "pointerdown", "keydown"])
  addEventListener(type, () => (wantedScroll = 0), { passive: true });
