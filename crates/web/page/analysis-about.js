// The game on the analysis board: its tags, and the chapters beside it.

import { addressOf, gameAddress } from "./addresses.js";
import { button, count, field, form, iconButton, link, segments } from "./controls.js";
import { h } from "./draw.js";
import { namesOf, titleOfRow } from "./game-rows.js";
import { hub, redraw } from "./hub.js";
import { openSheet } from "./sheets.js";
import { isFaulted } from "./words.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { View } from "./draw.js" */
/** @import { AnalysisScreen } from "./messages.js" */

/** Each tag's name with its label, two to a row. */
const TAG_FIELDS = [
  ["White", "White"],
  ["WhiteElo", "White’s rating"],
  ["Black", "Black"],
  ["BlackElo", "Black’s rating"],
  ["Event", "Event"],
  ["Round", "Round"],
  ["Site", "Site"],
  ["Date", "Date"],
  ["ChapterName", "Chapter"],
  ["Annotator", "Annotator"],
];
/** @type {[string, string][]} */
const RESULTS = [
  ["1-0", "1-0"],
  ["1/2-1/2", "½-½"],
  ["0-1", "0-1"],
  ["*", "Open"],
];

/** @type {(screen: AnalysisScreen) => string} */
export const headingOf = ({ view, side }) => namesOf(view.names, side).join(" – ");

/** @type {(screen: AnalysisScreen) => void} Only what is changed is sent, so another tab's edits stay. */
export function editTags(screen) {
  const known = new Map(screen.tags.filter(([, value]) => !/^[?.]*$/.test(value)));
  /** @type {Map<string, string>} */
  const changed = new Map();
  let trouble = "";
  /** @type {(name: string) => string} */
  const valueOf = (name) => changed.get(name) ?? known.get(name) ?? "";
  /** @type {(name: string, label: string) => View} */
  const tagField = (name, label) => {
    const props = { maxLength: 255, placeholder: name === "Date" ? "2024.03.09" : "" };
    return field(label, valueOf(name), (value) => changed.set(name, value), props);
  };
  /** @param {() => void} close */
  async function submit(close) {
    const date = changed.get("Date");
    if (date) changed.set("Date", date.replace(/^(\d{4})[-/](\d\d)[-/](\d\d)$/, "$1.$2.$3"));
    trouble = await hub.deliver({ type: "edit", action: { type: "tags", tags: [...changed] } });
    if (!trouble) close();
    redraw();
  }
  openSheet("Names and tags", (close) =>
    form(
      () => submit(close),
      h(
        "div.tag-fields",
        TAG_FIELDS.map(([name, label]) => tagField(name, label)),
      ),
      segments("Result", RESULTS, valueOf("Result") || "*", (result) => changed.set("Result", result)),
      trouble && h("p.warning", { role: "alert" }, trouble),
      h("button.button.primary", { type: "submit" }, "Done"),
    ),
  );
}

/** @type {(board: Board) => View} */
export function drawAbout({ screen, game, progress }) {
  const { view, opening, fault, source, side } = screen;
  const hasOwnMistakes = game.mainLine.some((move) => isFaulted(move) && (!side || move.mover.toLowerCase() === side));
  return h(
    "section.card.about-game",
    h(
      "header.spread",
      h("h2", headingOf(screen)),
      iconButton("edit", "Edit names and tags", () => editTags(screen), { kind: "plain" }),
    ),
    opening && h("p.opening", opening),
    view.details.length > 0 && h("p.note", view.details.join(" · ")),
    fault && h("p.warning", `Only a part could be read: ${fault}`),
    !screen.is_kept && h("p.note", "A guest’s notes are not kept. To keep them, download the game under More."),
    screen.is_review_quick &&
      button("Review more deeply", () => hub.send({ type: "review" }), { icon: "chart", isOff: progress !== null }),
    source &&
      hasOwnMistakes &&
      link("Retry mistakes", gameAddress("practice", source), { icon: "target", kind: "primary" }),
  );
}

/** @type {(titles: string[]) => string[]} Lichess puts a study's name before each chapter's, which leaves no room for that. */
function withoutStudyName(titles) {
  const name = /^.+?: /.exec(titles[0])?.[0] ?? "";
  return titles.every((title) => title.startsWith(name)) ? titles.map((title) => title.slice(name.length)) : titles;
}

/** @type {(screen: AnalysisScreen) => View} The other games of its collection. */
export function drawChapters({ chapters }) {
  if (!chapters || chapters.rows.length < 2) return null;
  const { collection, index, first, rows } = chapters;
  const titles = withoutStudyName(rows.map(titleOfRow));
  const created = (/** @type {HTMLElement} */ entry) =>
    entry.parentElement?.scrollTo(0, entry.offsetTop - 2 * entry.offsetHeight);
  const entries = rows.map((row, place) => {
    const current = place === index ? { "aria-current": "page", created } : {};
    const result = row.result.replace("*", "").replaceAll("1/2", "½");
    return h(
      "a",
      { href: gameAddress("board", row.source), ...current },
      h("i", first + place),
      h("span", titles[place]),
      h("i", result),
    );
  });
  return h(
    "section.card.chapters",
    h(
      "a.spread",
      { href: addressOf(["games", collection.id]) },
      h("h2", collection.name),
      h("small", count(collection.games, "game")),
    ),
    h("nav", { "aria-label": "Chapters" }, entries),
  );
}
