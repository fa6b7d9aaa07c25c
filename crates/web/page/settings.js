// The sheet of settings.

import { toggle } from "./controls.js";
import { hub } from "./hub.js";
import { prefer, preferences } from "./preferences.js";
import { openSheet } from "./sheets.js";
import { sound } from "./sounds.js";

/** @type {(hasSound: boolean) => void} */
function setSound(hasSound) {
  prefer({ hasSound });
  sound("move");
}

/** @type {(isBrisk: boolean) => void} */
function setPace(isBrisk) {
  prefer({ isBrisk });
  hub.send({ type: "pace", is_brisk: isBrisk });
}

export function showSettings() {
  openSheet("Settings", () => [
    toggle("Sound", "For moves, captures, checks, rolls and the end of a game.", preferences.hasSound, setSound),
    toggle("Premoves", "Choose your next move while the other side thinks.", preferences.hasPremoves, (hasPremoves) =>
      prefer({ hasPremoves }),
    ),
    toggle("Brisk pace", "The computer and passes do not wait for you to see the die.", preferences.isBrisk, setPace),
    toggle(
      "King in danger",
      "In Dice Chess, show the chance that a king is taken. Not between two devices.",
      preferences.showsDanger,
      (showsDanger) => prefer({ showsDanger }),
    ),
  ]);
}
