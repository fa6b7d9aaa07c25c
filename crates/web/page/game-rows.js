// A game as a row of a list: who played, how it went, and when.

import { gameAddress } from "./addresses.js";
import { capital, iconButton, shownName } from "./controls.js";
import { h } from "./draw.js";
import { hub, today } from "./hub.js";
import { ruleInWords } from "./rule-chooser.js";
import { askText, confirmFirst, showMenu } from "./sheets.js";

/** @import { View } from "./draw.js" */
/** @import { Row } from "./messages.js" */

const VERDICT_CHIPS = { won: ["good", "Won"], lost: ["bad", "Lost"], drawn: ["", "Draw"] };

/** @type {(names: string[], own: Row["side"]) => string[]} White's and Black's, for the person who played one side. */
export const namesOf = ([white, black], own) => [shownName(white, own === "white"), shownName(black, own === "black")];

/** @type {(row: Row) => string} */
export function titleOfRow({ title, names, ratings, side }) {
  const players = namesOf(names, side).map((name, index) => (ratings[index] ? `${name} (${ratings[index]})` : name));
  return title ?? players.join(" – ");
}

/** @type {(date: string | null) => string} A tag's date, which may be only a month or a year. */
function dateInWords(date) {
  if (date === today()) return "Today";
  const [year, month, day] = (date ?? "").split(".").map(Number);
  if (!(year >= 100 && month >= 1 && month <= 12)) return date ?? "";
  const parts = /** @type {const} */ ({ year: "numeric", month: "short", day: day ? "numeric" : undefined });
  return new Date(year, month - 1, day || 1).toLocaleDateString("en-GB", parts);
}

/** @type {(row: Row) => string} */
function kindInWords({ game, rule }) {
  if (game === "dice") return `Dice Chess, ${ruleInWords(rule)}`;
  return game === "chess" ? "" : capital(game);
}

/** @type {(row: Row) => View} */
function drawResult({ result, verdict, was_played, ending }) {
  if (verdict) return h("span.chip", { class: VERDICT_CHIPS[verdict][0] }, VERDICT_CHIPS[verdict][1]);
  if (result !== "*") return h("span.chip", result.replaceAll("1/2", "½"));
  return was_played && !ending && h("span.chip.accent", "Continue");
}

/** @type {(row: Row) => void} */
function showRowMenu(row) {
  const game = row.source.id;
  const title = titleOfRow(row);
  const question = { question: `Delete ${title}?`, detail: "Its notes and its review go with it.", answer: "Delete" };
  const moving = { title: "Move to the collection", value: "", maxLength: 100, answer: "Move" };
  showMenu(title, [
    { icon: "board", label: "Analyse", act: () => (location.hash = gameAddress("board", row.source)) },
    { icon: "download", label: "Download", act: () => hub.send({ type: "download", game }) },
    {
      icon: "file",
      label: "Move to a collection",
      act: () => askText(moving, (name) => hub.deliver({ type: "move-game", game, name })),
    },
    { icon: "delete", label: "Delete", act: () => confirmFirst(question, () => hub.send({ type: "delete", game })) },
  ]);
}

/** @type {(row: Row) => View} */
function drawRow(row) {
  const { source } = row;
  const title = titleOfRow(row);
  const event = !row.was_played && row.event !== title && row.event;
  const outcome = [row.ending, kindInWords(row)].filter(Boolean).join(" · ");
  const occasion = [dateInWords(row.date), event, row.opening].filter(Boolean).join(" · ");
  return h(
    "li",
    { key: `${source.id} ${source.number}` },
    h(
      "a",
      { href: gameAddress(row.was_played ? "game" : "board", source) },
      source.number && h("i.ordinal", source.number),
      h("span.about", h("b", title), outcome && h("small.outcome", outcome), occasion && h("small", occasion)),
      drawResult(row),
    ),
    !source.number && iconButton("more", `More for ${title}`, () => showRowMenu(row), { kind: "plain" }),
  );
}

/** @type {(rows: Row[]) => View} */
export const drawRows = (rows) => rows.length > 0 && h("ul.rows.game-rows", rows.map(drawRow));
