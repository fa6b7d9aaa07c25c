// Choosing a rule of Dice Chess: how many dice, and with one die what happens when a roll has no move.

import { capital, segments } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";

/** @import { View } from "./draw.js" */
/** @import { Rule } from "./messages.js" */

/** What one die starts with. */
const USUAL_RULE = "reroll";
const NUMBERS = ["", "One", "Two", "Three"];

/** @type {(rule: Rule | null) => number} How many dice a turn has. */
export const diceCount = (rule) => hub.welcome.rules.find((known) => known.rule === rule)?.dice ?? 0;

/** @type {(rule: Rule | null) => string} */
export const ruleInWords = (rule) => (diceCount(rule) > 1 ? `${rule} dice` : `${rule} rule`);

/** @type {(rule: Rule, change: (rule: Rule) => void) => View} */
export function ruleChooser(rule, change) {
  const { rules } = hub.welcome;
  const hasOneDie = diceCount(rule) === 1;
  /** @type {[Rule, string][]} */
  const counts = rules
    .filter((known) => known.dice > 1 || known.rule === (hasOneDie ? rule : USUAL_RULE))
    .map((known) => [known.rule, NUMBERS[known.dice]]);
  /** @type {[Rule, string][]} */
  const withOneDie = rules.filter(({ dice }) => dice === 1).map((known) => [known.rule, capital(known.rule)]);
  return [
    h("div", { key: "dice" }, segments("Dice", counts, rule, change), !hasOneDie && drawNote(rule)),
    hasOneDie &&
      h("div", { key: "rule" }, segments("When a roll has no move", withOneDie, rule, change), drawNote(rule)),
  ];
}

/** @type {(rule: Rule) => View} */
const drawNote = (rule) => h("p.note.rule", hub.welcome.rules.find((known) => known.rule === rule)?.words);
