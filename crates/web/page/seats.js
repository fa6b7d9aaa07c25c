// The players' bars in a game: names, what they have taken, their last rolls, and their clocks.

import { drawDie } from "./board.js";
import { element } from "./dom.js";
import { piece } from "./icons.js";
import { preferences } from "./preferences.js";
import { COLORS, sideOf } from "./stage.js";

/** @import { Move } from "./game.js" */
/** @import { PlayScreen } from "./messages.js" */

/** @typedef {ReturnType<typeof import("./stage.js").createStage>} Stage */

const SHORT_MS = 10_000;

/** @type {(ms: number) => string} */
function clockText(ms) {
  if (ms < SHORT_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(stage: Stage, screen: PlayScreen, elapsedMs: number) => void} */
export function showClocks(stage, { view }, elapsedMs) {
  for (const [index, { clock_ms, is_running }] of view.seats.entries()) {
    if (clock_ms === null) continue;
    const left = Math.max(0, clock_ms - (is_running ? elapsedMs : 0));
    const { clock } = stage.players[index];
    if (clock.textContent !== clockText(left)) clock.textContent = clockText(left);
    clock.className = is_running ? (left < SHORT_MS ? "running short" : "running") : "";
  }
}

/** @type {(stage: Stage, screen: PlayScreen, move: Move) => void} */
export function showSeats(stage, { view, captured, remote }, move) {
  stage.setNames(view.seats.map((seat) => seat.name));
  for (const [index, color] of COLORS.entries()) {
    const danger = view.board.danger[index];
    const showsDanger = danger?.faces.length > 0 && preferences.showsDanger && !remote && view.phase !== "over";
    const lastRoll = move.mover === sideOf(color) ? move.rolls?.at(-1) : undefined;
    stage.players[index].extras.replaceChildren(
      element("span", "captured", ...captured[index].map((role) => piece(role, COLORS[1 - index]))),
      remote && !remote.is_present[index] ? element("em", "", "away") : "",
      showsDanger ? element("em", "danger", `King: ${danger.faces.length} in ${danger.out_of}`) : "",
      lastRoll ? drawDie(lastRoll) : "",
    );
  }
}
