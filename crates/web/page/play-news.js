// What happens in a game, as it is heard: sounds, words for a screen reader, and the die's time in the air.

import { landingsOf } from "./dice.js";
import { redraw } from "./hub.js";
import { speak } from "./notices.js";
import { endingOf } from "./play-status.js";
import { preferences } from "./preferences.js";
import { sound } from "./sounds.js";

/** @import { PlayScreen } from "./messages.js" */
/** @import { News, Sitting } from "./play-state.js" */
/** @import { SoundName } from "./sounds.js" */

const ROLL_MS = 400;
/** A clock runs while the die is in the air. */
const TIMED_ROLL_MS = 150;
const ADVICE = ["hint", "stopped", "answered", "withdrawn", "move-taken-back", "roll-taken-back"];
const TAKE_BACKS = ["move-taken-back", "roll-taken-back", "end-taken-back"];

/** @type {(news: News, screen: PlayScreen) => SoundName | undefined} */
function soundOf({ event }, { verdict, view }) {
  if (event.type === "moved" && event.is_check) return "check";
  if (event.type === "moved" && event.choice.squares) return event.choice.captured ? "capture" : "move";
  if (event.type === "offered" || event.type === "stopped") return "notify";
  if (event.type !== "ended") return undefined;
  if (!view.outcome?.winner) return "draw";
  return verdict === "lost" ? "loss" : "win";
}

/** @type {(sitting: Sitting, news: News) => void} */
function note(sitting, news) {
  const { type } = news.event;
  const isTakeBack = TAKE_BACKS.includes(type);
  if (type === "moved") sitting.lastMove = news.text;
  if (isTakeBack) {
    sitting.lastMove = "";
    sitting.board?.clearPremove();
  }
  if (isTakeBack || ["moved", "ended", "aborted", "rolled", "offered"].includes(type)) sitting.advice = undefined;
  if (isTakeBack || type === "moved" || type === "ended") sitting.diceInTheAir = 0;
  if (ADVICE.includes(type)) sitting.advice = news;
}

/** @type {(sitting: Sitting) => void} Lets the dice land one by one, and only then tells the roll. */
function landDice(sitting) {
  const isTimed = sitting.screen.view.seats.some((seat) => seat.is_running);
  const land = () => {
    if (sitting.diceInTheAir === 0) return;
    sitting.diceInTheAir -= 1;
    if (sitting.diceInTheAir > 0) landDice(sitting);
    else speak([sitting.lastMove, sitting.screen.rolled].join(" ").trim());
    redraw();
  };
  sound("roll");
  clearTimeout(sitting.diceTimer);
  sitting.diceTimer = window.setTimeout(land, isTimed ? TIMED_ROLL_MS : ROLL_MS);
}

/** @type {(sitting: Sitting, before: PlayScreen | undefined) => void} */
export function hear(sitting, before) {
  const { screen } = sitting;
  const { events, remote, sides, view } = screen;
  for (const news of events) note(sitting, news);
  const sounds = events.map((news) => soundOf(news, screen)).filter((name) => name !== undefined);
  for (const name of new Set(sounds)) sound(name);

  const hasRolled = events.some(({ event }) => event.type === "rolled");
  const isRealDie = before?.view.phase === "roll";
  const isHurried = preferences.isBrisk || matchMedia("(prefers-reduced-motion)").matches;
  if (hasRolled && view.board.roll && !isRealDie && !isHurried) {
    sitting.diceInTheAir = landingsOf(view.board.roll);
    return landDice(sitting);
  }

  const words = events.map(({ event, text }) => (event.type === "offered" ? screen.offer : text));
  if (!before && !hasRolled) words.push(screen.rolled);
  if (view.phase === "over" && before?.view.phase !== "over") words.push(endingOf(sitting));
  const hasFriendCome = before?.remote?.has_joined === false && remote?.has_joined;
  const isRematchAsked = before && remote?.rematch && !before.remote?.rematch && !sides.includes(remote.rematch);
  if (hasFriendCome) words.push("Your friend has joined.");
  if (isRematchAsked) words.push("A rematch is offered.");
  if (hasFriendCome || isRematchAsked) sound("notify");
  speak(words.join(" ").trim());
}
