// The coach: what is due today, puzzles, the repertoires, and the way to one's weaknesses.

import { accountForm, isAccount } from "./accounts.js";
import { addressOf } from "./addresses.js";
import { button, count, link } from "./controls.js";
import { h } from "./draw.js";
import { go, hub } from "./hub.js";
import { filePicker, importProgress, sendFile } from "./importing.js";
import { datedName, download, toast } from "./notices.js";
import { drawRepertoires } from "./repertoires.js";

/** @import { View } from "./draw.js" */
/** @import { Screen } from "./hub.js" */
/** @import { Collection, Count, Overview } from "./messages.js" */

export const askOverview = () => hub.send({ type: "coach", action: { type: "overview" } });

/** @type {(cards: Count) => View} */
export function drawDue(cards) {
  const { due, total, repertoire, mistakes, puzzles, next_in_days: days } = cards;
  const kinds = [
    repertoire > 0 && `${repertoire} from your repertoire`,
    mistakes > 0 && count(mistakes, "mistake"),
    puzzles > 0 && count(puzzles, "puzzle"),
  ];
  const next = days === null ? "" : `The next is due ${days === 1 ? "tomorrow" : `in ${days} days`}.`;
  const idle =
    total > 0 ? next : "Puzzles, your mistakes and your repertoire come back here when it is time to repeat them.";
  return h(
    "section.card.spread.due-today",
    h(
      "div",
      h("h2", due > 0 ? `${count(due, "position")} due today` : "Nothing is due today"),
      h("p.note", kinds.filter(Boolean).join(", ") || idle),
    ),
    due > 0 && link("Train", "#/practice", { icon: "target", kind: "primary" }),
  );
}

/** @type {(overview: Overview) => View} */
const drawPuzzles = ({ ratings }) =>
  h(
    "section.card.stack",
    h("h2", "Puzzles"),
    h("p.note", `They follow your rating, which is ${ratings[0]} in chess and ${ratings[1]} in Dice Chess.`),
    h("div.tiles", link("Chess puzzles", "#/practice?puzzles=chess"), link("Dice puzzles", "#/practice?puzzles=dice")),
  );

/** @type {(collections: Collection[], form: View) => View} */
function drawWeaknesses(collections, form) {
  const own = collections.filter(({ id }) => isAccount(id) || id === hub.welcome.played);
  const rows = own.map(({ id, name, games }) =>
    h(
      "li",
      { key: id },
      h("a", { href: addressOf(["insights", id]) }, h("span", h("b", name)), h("small", count(games, "game"))),
    ),
  );
  return h(
    "section.card.stack",
    h("h2", "Your weaknesses"),
    h(
      "p.note",
      "Type your name, and see what costs you most in your last 100 games. For a file’s games, look under More in Games.",
    ),
    form,
    rows.length > 0 && h("ul.rows", rows),
  );
}

async function exportProgress() {
  const reply = await hub.request({ type: "coach", action: { type: "export-progress" } }, "progress-file");
  if (reply.type === "refused") toast(reply.text);
  else download(datedName("rookroll-progress", "json"), reply.json);
}

/** @param {File[]} files */
async function importProgressFiles(files) {
  for (const file of files) {
    const reply = await sendFile(file.name, file, { type: "coach", action: { type: "import-progress" } }, "trained");
    toast(typeof reply === "string" ? reply : `The progress of ${count(reply.positions, "position")} is taken over.`);
  }
}

const drawTransfer = () =>
  h(
    "section.card.stack",
    h("h2", "Another device"),
    h("p.note", "One file holds your schedule, your ratings and your repertoires. An import keeps what is newer here."),
    h("div.tiles", button("Export", exportProgress, { icon: "download" }), filePicker("Import", importProgressFiles)),
  );

/** @type {() => Screen} */
export function coachScreen() {
  /** @type {Overview | undefined} */
  let overview;
  const drawForm = accountForm("Your name", (account) => go(addressOf(["insights", account], { fetch: 1 })));
  return {
    title: () => "Coach",
    ask() {
      hub.send({ type: "leave" });
      askOverview();
    },
    take(reply) {
      if (reply.type === "overview") overview = reply;
      if (reply.type === "trained") askOverview();
    },
    draw: () =>
      h(
        "div.wide.coach",
        h("h1", "Coach"),
        importProgress(),
        overview && [
          drawDue(overview.count),
          h(
            "div.two-sides",
            h("div.stack", drawWeaknesses(overview.collections, drawForm()), drawPuzzles(overview)),
            h("div.stack", drawRepertoires(overview.repertoires), drawTransfer()),
          ),
        ],
      ),
  };
}
