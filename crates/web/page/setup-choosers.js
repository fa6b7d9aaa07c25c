// The two choices of a new game that take any number: the computer's strength, and the clock.

import { capital, field, segments } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { preferences } from "./preferences.js";

/** @import { View } from "./draw.js" */

/** @typedef {{ value: () => string, draw: () => View }} Chooser */

/** @type {[string, string][]} */
const CLOCKS = [
  ["", "None"],
  ["180+2", "3+2"],
  ["300+3", "5+3"],
  ["600+5", "10+5"],
  ["1800+0", "30+0"],
  ["other", "Other"],
];
const WEEK_MINUTES = 7 * 24 * 60;
const RATING_STEP = 10;

/** @type {(isDice: boolean) => Chooser} A level, or in chess any rating. */
export function levelChooser(isDice) {
  const { levels, ratings } = hub.welcome;
  const [min, max] = ratings;
  const ratingOf = new Map(levels);
  let level = ratingOf.has(preferences.level) ? preferences.level : "";
  let rating = level ? "" : preferences.level;
  if (isDice) level ||= "casual";

  /** @type {(typed: string) => void} */
  function setRating(typed) {
    level = "";
    rating = typed;
  }

  function drawRating() {
    const shown = level ? String(ratingOf.get(level) ?? "") : rating;
    const slider = { type: "range", min, max, step: RATING_STEP, isBare: true };
    // The slider's own value is on its steps, and a rating between them must not be rounded by it.
    const nearest = Math.round(((Number(shown) || max) - min) / RATING_STEP) * RATING_STEP + min;
    return h(
      "div.rating",
      field("Slide to a rating", String(nearest), setRating, slider),
      field("Rating", shown, setRating, {
        type: "number",
        min,
        max,
        required: !level,
        placeholder: "Full",
        isBare: true,
      }),
    );
  }

  const options = levels.map(([name]) => /** @type {[string, string]} */ ([name, capital(name)]));
  return {
    value: () => level || String(Number(rating)),
    draw: () =>
      h(
        "div.level",
        segments(isDice ? "Level" : "Level, or any rating", options, level, (name) => (level = name)),
        !isDice && drawRating(),
      ),
  };
}

/** @type {() => Chooser} Its value is in seconds, as in `300+3`, or empty. */
export function clockChooser() {
  const [seconds, added] = (preferences.clock || "900+10").split("+");
  let chosen = CLOCKS.some(([value]) => value === preferences.clock) ? preferences.clock : "other";
  let minutes = String(Math.round((100 * Number(seconds)) / 60) / 100);
  let increment = added;

  const drawOther = () =>
    h(
      "div.row",
      field("Minutes each", minutes, (typed) => (minutes = typed), {
        type: "number",
        min: 0.05,
        max: WEEK_MINUTES,
        step: "any",
        required: true,
      }),
      field("Seconds per move", increment, (typed) => (increment = typed), {
        type: "number",
        min: 0,
        max: 60 * WEEK_MINUTES,
      }),
    );

  return {
    value: () => (chosen === "other" ? `${Math.round(60 * Number(minutes))}+${Number(increment)}` : chosen),
    draw: () => [segments("Clock", CLOCKS, chosen, (value) => (chosen = value)), chosen === "other" && drawOther()],
  };
}
