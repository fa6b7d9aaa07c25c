// An opponent's report: what one player usually plays with each colour, and where it goes worst.

import { accountForm, fetchGames, fetchProgress } from "./accounts.js";
import { addressOf } from "./addresses.js";
import { capital, count, field, form } from "./controls.js";
import { h } from "./draw.js";
import { collectionPicker, resultBar } from "./explorer.js";
import { hub, keepPlace, redraw } from "./hub.js";
import { toast } from "./notices.js";
import { opposite } from "./stage.js";
import { percent } from "./words.js";

/** @import { View } from "./draw.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { Collection, Color, OpponentReport, Preparation, UsualLine } from "./messages.js" */

/** @typedef {UsualLine["score"]} Score */

const DEEPEST_INDENT = 5;

/** @type {(score: Score) => View} */
const scoreBar = ({ wins, draws, losses }) =>
  resultBar([
    ["won", "won", wins],
    ["draws", "drew", draws],
    ["lost", "lost", losses],
  ]);

/** @type {(score: Score) => string} */
const scoreWords = ({ games, score }) => `${count(games, "game")}${score === null ? "" : `, scores ${percent(score)}`}`;

/** @type {(report: OpponentReport, color: Color, preparation: Preparation) => View} */
function drawSide({ collection, player }, color, { total, lines, weakest }) {
  /** @type {(line: UsualLine, moves: string, depth: number) => View} */
  const drawLine = ({ uci, opening, score }, moves, depth) => {
    const href = addressOf(["board"], {
      line: uci.join("."),
      side: opposite(color),
      explore: 1,
      in: collection,
      player,
      color,
    });
    const words = h("span.about", h("b", moves), h("small", [scoreWords(score), opening].filter(Boolean).join(" · ")));
    return h("li", h("a", { href, style: { "--depth": Math.min(depth, DEEPEST_INDENT) } }, words, scoreBar(score)));
  };
  return h(
    "section.stack",
    h("header", h("h2", `As ${capital(color)}`), h("p.note", scoreWords(total))),
    lines.length > 0 &&
      h(
        "ul.rows.usual-lines",
        lines.map((line) => drawLine(line, line.moves, line.depth)),
      ),
    total.games > 0 && lines.length === 0 && h("p.note", "There are too few games to speak of usual lines."),
    weakest.length > 0 && [
      h("h3", "Where it goes worst"),
      h(
        "ul.rows.usual-lines",
        weakest.map((line) => drawLine(line, line.whole, 0)),
      ),
    ],
  );
}

/** @type {(address: Address) => Screen} */
export function opponentScreen({ fields }) {
  const state = {
    collection: fields.get("in"),
    player: fields.get("player") ?? "",
    /** @type {Collection[]} */
    collections: [],
    /** @type {OpponentReport | undefined} */
    report: undefined,
    isWaiting: false,
  };

  function askReport() {
    const { collection, player } = state;
    keepPlace(addressOf(["opponent"], { in: collection, player }));
    state.isWaiting = player.trim() !== "";
    if (state.isWaiting) hub.send({ type: "report", collection, player });
  }

  /** @param {string | null} collection */
  function choose(collection) {
    state.collection = collection;
    askReport();
  }

  const askCollections = () => hub.send({ type: "find", collection: null, query: "", skip: 0 });
  const drawAccountForm = accountForm("Their name", async (account) => {
    const trouble = await fetchGames(account);
    if (trouble) return toast(trouble);
    state.player = account.split(":")[1];
    askCollections();
    choose(account);
    redraw();
  });

  /** @type {(report: OpponentReport) => View} */
  function drawReport(report) {
    if (report.white.total.games + report.black.total.games === 0)
      return h("p.note", `No game of chess here is by ${report.player}.`);
    return h("div.two-sides", drawSide(report, "white", report.white), drawSide(report, "black", report.black));
  }

  return {
    title: () => "An opponent’s report",
    ask() {
      hub.send({ type: "leave" });
      askCollections();
      askReport();
    },
    take(reply) {
      if (reply.type === "found") state.collections = reply.collections;
      if (reply.type === "report") state.report = reply;
      if (reply.type === "report" || reply.type === "refused") state.isWaiting = false;
    },
    draw: () =>
      h(
        "div.wide",
        h("h1", "Prepare for an opponent"),
        form(
          askReport,
          h(
            "div.asking",
            field("Player", state.player, (text) => (state.player = text), {
              isBare: true,
              placeholder: "The player’s name",
              maxLength: 100,
            }),
            collectionPicker(state.collections, state.collection, choose),
            h("button.button.primary", { type: "submit" }, "Show"),
          ),
        ),
        fetchProgress(),
        state.isWaiting
          ? h("p.note", { role: "status" }, "Reading the games…")
          : state.report && drawReport(state.report),
        h("section.card.stack.account", h("h2", "Get an opponent’s games"), drawAccountForm()),
      ),
  };
}
