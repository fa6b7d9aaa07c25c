// What this browser remembers of a person's tastes.

import { keepText, keptText } from "./storage.js";

/** @import { Rule } from "./messages.js" */

/** @type {<Value>(key: string, fallback: Value) => Value} */
export function recall(key, fallback) {
  try {
    return JSON.parse(keptText(`rookroll-${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @type {(key: string, value: unknown) => void} Without a value, it forgets. */
export const remember = (key, value) => keepText(`rookroll-${key}`, JSON.stringify(value) ?? null);

export const preferences = {
  rule: /** @type {Rule} */ ("reroll"),
  opponent: "ai",
  /** A level's name, or a rating. */
  level: "casual",
  color: "white",
  /** In seconds, as in `300+3`. */
  clock: "",
  name: "",
  otherName: "",
  hasTutor: false,
  hasOwnDie: false,
  isBrisk: false,
  hasSound: true,
  hasPremoves: true,
  showsDanger: true,
  ...recall("preferences", {}),
};

/** @type {(changes: Partial<typeof preferences>) => void} */
export function prefer(changes) {
  Object.assign(preferences, changes);
  remember("preferences", preferences);
}
