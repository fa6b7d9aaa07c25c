// What this browser remembers of a person's tastes.

import { hub } from "./hub.js";
import { sheet, toggle } from "./widgets.js";

/** @import { Rule } from "./messages.js" */

const KEY = "rookroll-preferences";

export const preferences = {
  rule: /** @type {Rule} */ ("reroll"),
  opponent: "ai",
  level: "casual",
  color: "white",
  clock: "",
  name: "",
  hasTutor: false,
  hasOwnDie: false,
  isBrisk: false,
  hasSound: true,
  showsDanger: true,
};

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // The defaults serve where storage is forbidden.
}

/** @type {(changes: Partial<typeof preferences>) => void} */
export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // They last for this visit.
  }
}

export function showPreferences() {
  sheet(
    "Settings",
    toggle("Sound", "A tap for each move.", preferences.hasSound, (hasSound) => prefer({ hasSound })),
    toggle(
      "Brisk pace",
      "The computer and passes do not wait for you to see the die.",
      preferences.isBrisk,
      (isBrisk) => {
        prefer({ isBrisk });
        hub.send({ type: "pace", is_brisk: isBrisk });
      },
    ),
    toggle(
      "King in danger",
      "In Dice Chess, show the chance that a king is taken. Not between two devices.",
      preferences.showsDanger,
      (showsDanger) => prefer({ showsDanger }),
    ),
  );
}

/** @type {AudioContext | undefined} */
let audio;

/** The sound of a move. */
export function knock() {
  if (!preferences.hasSound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 190 });
  const volume = new GainNode(audio, { gain: 0.3 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.018);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.12);
}
