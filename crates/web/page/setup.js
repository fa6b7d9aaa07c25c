// The sheet that starts a game. It remembers the last choices, so a game is two taps away.

import { field, form, segments, toggle } from "./controls.js";
import { h } from "./draw.js";
import { go, hub, redraw, today } from "./hub.js";
import { keep, prepare } from "./link.js";
import { prefer, preferences } from "./preferences.js";
import { diceCount, ruleChooser } from "./rule-chooser.js";
import { clockChooser, levelChooser } from "./setup-choosers.js";
import { openSheet } from "./sheets.js";

/** @import { View } from "./draw.js" */
/** @import { Color, Rule, Setup } from "./messages.js" */

/** @typedef {Setup["game"]} Kind */

export const GAME_NAMES = { dice: "Dice Chess", chess: "Chess", chess960: "Chess960" };
const LONGEST_NAME = 40;
/** @type {[string, string][]} */
const SIDES = [
  ["white", "White"],
  ["", "By lot"],
  ["black", "Black"],
];

function drawOpponent() {
  /** @type {[string, string][]} */
  const options = [
    ["ai", "Computer"],
    ["beside", "Friend here"],
  ];
  if (hub.welcome.address) options.push(["invited", "Friend by link"]);
  return segments("Against", options, preferences.opponent, (opponent) => prefer({ opponent }));
}

function drawNames() {
  const props = { maxLength: LONGEST_NAME, placeholder: "Optional" };
  const isBeside = preferences.opponent === "beside";
  return h(
    "div.row",
    field(isBeside ? "White’s name" : "Your name", preferences.name, (name) => prefer({ name }), props),
    isBeside && field("Black’s name", preferences.otherName, (otherName) => prefer({ otherName }), props),
  );
}

/** @type {(dice: number) => View} */
const drawHelps = (dice) =>
  h(
    "div.row",
    toggle("Tutor", "Stops a mistake", preferences.hasTutor, (hasTutor) => prefer({ hasTutor })),
    dice > 0 &&
      toggle(dice > 1 ? "Real dice" : "Real die", "Tap your roll", preferences.hasOwnDie, (hasOwnDie) =>
        prefer({ hasOwnDie }),
      ),
  );

/** @type {(setup: Setup) => Promise<string>} Gives why the game cannot start, or else goes to it. */
async function startGame(setup) {
  try {
    if (setup.opponent.startsWith("ai") || setup.tutor) await prepare(setup.rule ?? "chess");
  } catch {
    return "The computer cannot play this game offline yet. Go online once to fetch it.";
  }
  const { replies, why } = await hub.exchange({ type: "new", setup });
  const started = replies.filter((reply) => reply.type === "play").at(-1);
  if (why || !started) return why;
  go(`#/game/${encodeURIComponent(started.id)}`);
  keep();
  return "";
}

/** @type {(game: Kind, from?: { fen?: string, rule?: Rule | null }) => void} With a FEN, the game starts there. */
export function showSetup(game, { fen, rule: givenRule } = {}) {
  if (preferences.opponent === "invited" && !hub.welcome.address) prefer({ opponent: "ai" });
  const level = levelChooser(game === "dice");
  const clock = clockChooser();
  let rule = givenRule ?? preferences.rule;
  let trouble = "";
  let isStarting = false;

  /** @type {() => Setup} */
  function chosenSetup() {
    const { opponent, color, hasOwnDie, hasTutor, name, otherName } = preferences;
    const isHere = opponent !== "invited";
    return {
      game,
      fen,
      rule: game === "dice" ? rule : undefined,
      opponent: opponent === "ai" ? `ai:${level.value()}` : opponent,
      color: opponent === "beside" ? "white" : /** @type {Color | ""} */ (color) || undefined,
      clock: clock.value() || undefined,
      own_dice: isHere && game === "dice" && hasOwnDie,
      tutor: isHere && hasTutor,
      name,
      opponent_name: opponent === "beside" ? otherName : undefined,
      date: today(),
    };
  }

  async function start() {
    if (isStarting) return;
    isStarting = true;
    prefer({ rule, level: level.value(), clock: clock.value() });
    trouble = await startGame(chosenSetup());
    isStarting = !trouble;
    redraw();
  }

  openSheet(fen ? `${GAME_NAMES[game]} from here` : GAME_NAMES[game], () =>
    form(
      start,
      game === "dice" && ruleChooser(rule, (chosen) => (rule = chosen)),
      drawOpponent(),
      preferences.opponent === "ai" && level.draw(),
      clock.draw(),
      preferences.opponent !== "beside" && segments("You play", SIDES, preferences.color, (color) => prefer({ color })),
      preferences.opponent !== "invited" && drawHelps(game === "dice" ? diceCount(rule) : 0),
      drawNames(),
      h(
        "footer",
        trouble && h("p.warning", { role: "alert" }, trouble),
        h("button.button.primary", { autofocus: true, "aria-disabled": isStarting || undefined }, "Play"),
      ),
    ),
  );
}
