// The players' bars in a game: names, what they have taken, their last rolls, and their clocks.

import { die, recordedDice } from "./dice.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { piece } from "./icons.js";
import { preferences } from "./preferences.js";
import { sound } from "./sounds.js";
import { COLORS, opposite } from "./stage.js";
import { percent } from "./words.js";

/** @import { View } from "./draw.js" */
/** @import { Color } from "./messages.js" */
/** @import { Sitting } from "./play-state.js" */
/** @import { StagePlayer } from "./stage.js" */

const LOW_MS = 10_000;

/** @type {(ms: number) => string} */
function clockText(ms) {
  if (ms < LOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const parts = minutes < 60 ? [minutes, seconds % 60] : [Math.floor(minutes / 60), minutes % 60, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index === 0 ? 1 : 2, "0")).join(":");
}

/** @type {(sitting: Sitting, color: Color) => number | null} */
function timeLeft(sitting, color) {
  const { clock_ms, is_running } = sitting.seat(color);
  return clock_ms === null ? null : Math.max(0, clock_ms - (is_running ? sitting.elapsedMs : 0));
}

/** @type {(sitting: Sitting, color: Color) => number | null} Until a win can be claimed against this side, which has left. */
export function secondsToClaim(sitting, color) {
  const ms = sitting.seat(color).claim_in_ms;
  return ms === null ? null : Math.max(0, Math.ceil((ms - sitting.elapsedMs) / 1000));
}

/** @type {(sitting: Sitting) => string} All that the passing of time changes on the screen. */
export const clockTexts = (sitting) =>
  COLORS.flatMap((color) => [clockText(timeLeft(sitting, color) ?? 0), secondsToClaim(sitting, color)]).join();

/** @type {(sitting: Sitting) => void} Once a game. */
export function warnOfLowTime(sitting) {
  const left = timeLeft(sitting, sitting.screen.view.board.turn);
  if (!sitting.isMyTurn || sitting.wasWarnedOfTime || left === null || left >= LOW_MS) return;
  sitting.wasWarnedOfTime = true;
  sound("low");
}

/** @type {(sitting: Sitting, color: Color) => View} */
function drawClock(sitting, color) {
  const left = timeLeft(sitting, color);
  if (left === null) return null;
  const running = sitting.seat(color).is_running && hub.isLive;
  return h("time", { role: "timer", class: { running, low: left < LOW_MS, stale: !hub.isLive } }, clockText(left));
}

/** @type {(sitting: Sitting, color: Color) => View} */
function drawCaptures(sitting, color) {
  const { captured, lead } = sitting.seat(color);
  // They are those of the last position.
  if (sitting.isBrowsing) return null;
  const kinds = [...new Set(captured)].map((kind) =>
    h(
      "span",
      { key: kind },
      captured.filter((role) => role === kind).map((role) => piece(role, opposite(color))),
    ),
  );
  return [
    captured.length > 0 &&
      h("span.captured", { role: "img", "aria-label": `Has taken: ${captured.join(", ")}` }, kinds),
    lead > 0 && h("span.lead", { title: "The lead in material, counted in pawns" }, `+${lead}`),
  ];
}

/** @type {(sitting: Sitting, color: Color) => View} The dice of a turn that is under way stand under the board. */
function drawLastRoll({ game, shown, isBrowsing }, color) {
  if (shown.mover.toLowerCase() !== color || (shown.unspent && !isBrowsing)) return null;
  const stood = shown.rolls?.at(-1);
  return game.dice > 1 ? recordedDice(game, shown) : stood && die(stood);
}

/** @type {(sitting: Sitting, color: Color) => StagePlayer} */
function playerOf(sitting, color) {
  const { view, remote } = sitting.screen;
  const { presence } = sitting.seat(color);
  const isInPlay = view.phase !== "over";
  const danger = view.board.danger.find((king) => king.color === color && king.odds);
  const showsDanger = preferences.showsDanger && isInPlay && !remote && !sitting.isBrowsing;
  return {
    name: sitting.nameOf(color),
    isToMove: isInPlay && view.board.turn === color,
    clock: drawClock(sitting, color),
    extras: [
      drawLastRoll(sitting, color),
      remote && presence !== "here" && h("span.chip", presence === "away" ? "away" : "not here yet"),
      showsDanger &&
        danger &&
        h(
          "span.chip.bad",
          { title: `The chance that this king is taken is ${danger.odds}` },
          `King: ${sitting.game.dice > 1 ? percent(Math.max(danger.chance, 0.01)) : danger.odds}`,
        ),
      drawCaptures(sitting, color),
    ],
  };
}

/** @type {(sitting: Sitting) => Record<Color, StagePlayer>} */
export const seatsOf = (sitting) => ({ white: playerOf(sitting, "white"), black: playerOf(sitting, "black") });
