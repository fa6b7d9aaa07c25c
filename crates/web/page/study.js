// The screens for study, and their parts of the first screen.

import { addressOf } from "./addresses.js";
import { analysisScreen } from "./analysis.js";
import { askOverview, coachScreen, drawDue } from "./coach.js";
import { button, count, link } from "./controls.js";
import { h } from "./draw.js";
import { editorScreen } from "./editor.js";
import { drawRows } from "./game-rows.js";
import { gamesScreen } from "./games.js";
import { hub } from "./hub.js";
import { importButtons, importProgress } from "./importing.js";
import { insightsScreen } from "./insights.js";
import { opponentScreen } from "./opponent.js";
import { practiceScreen } from "./practice.js";
import { preferences } from "./preferences.js";

/** @import { View } from "./draw.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Count, Found, Reply } from "./messages.js" */

/** @typedef {{ label: string, href: string, icon: IconName }} SiteLink */

const RECENT_GAMES = 5;

export const studyRoutes = {
  board: analysisScreen,
  coach: coachScreen,
  editor: editorScreen,
  // What release 0.1.0 called a collection, and bookmarks still do.
  file: gamesScreen,
  games: gamesScreen,
  insights: insightsScreen,
  opponent: opponentScreen,
  practice: practiceScreen,
};

/** @type {SiteLink[]} */
export const studyLinks = [
  { label: "Games", href: "#/games", icon: "file" },
  { label: "Analysis", href: "#/board", icon: "board" },
  { label: "Coach", href: "#/coach", icon: "target" },
];

/** @type {(found: Found) => View} The latest games, and the files that the server was given. */
function drawRecent({ rows, count: all, collections }) {
  const downloadAll = button("Download all", () => hub.send({ type: "download" }), { icon: "download", kind: "plain" });
  const files = collections.filter(({ is_file }) => is_file);
  const fileRows = files.map(({ id, name, games }) =>
    h(
      "li",
      { key: id },
      h("a", { href: addressOf(["games", id]) }, h("span", h("b", name), h("small", count(games, "game")))),
    ),
  );
  return h(
    "section.stack",
    h("header.spread", h("h2", "Your games"), all > 0 && downloadAll),
    files.length > 0 && h("ul.rows", fileRows),
    all === 0 && h("p.note", "The games that you play, open or paste are kept here."),
    drawRows(rows.slice(0, RECENT_GAMES)),
    all > RECENT_GAMES && link(`All ${count(all, "game")}`, "#/games"),
  );
}

const drawStudy = () =>
  h(
    "section.stack",
    h("header.spread", h("h2", "Study")),
    h(
      "div.tiles",
      importButtons(),
      link("Chess board", "#/board", { icon: "board" }),
      link("Dice board", addressOf(["board"], { rule: preferences.rule }), { icon: "board" }),
      link("Set a position", "#/editor", { icon: "edit" }),
      link("An opponent", "#/opponent", { icon: "person" }),
      link("Puzzles", "#/practice?puzzles=chess", { icon: "target" }),
      link("My weaknesses", "#/coach", { icon: "chart" }),
    ),
    importProgress(),
  );

export function homeParts() {
  /** @type {Found | undefined} */
  let found;
  /** @type {Count | undefined} */
  let cards;
  const askGames = () => hub.send({ type: "find", collection: null, query: "", skip: 0 });
  return {
    ask() {
      askGames();
      askOverview();
    },
    /** @param {Reply} reply */
    take(reply) {
      if (reply.type === "found" && reply.collection === null && reply.query === "" && reply.skip === 0) found = reply;
      if (reply.type === "changed" || reply.type === "imported") askGames();
      if (reply.type === "overview") cards = reply.count;
    },
    due: () => cards && cards.total > 0 && drawDue(cards),
    games: () => found && drawRecent(found),
    study: drawStudy,
  };
}
