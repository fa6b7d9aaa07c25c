// A player's weaknesses in the games of a collection. They show at once, and grow as the games are reviewed.

import { fetchGames, fetchProgress, isAccount } from "./accounts.js";
import { addressOf, gameAddress } from "./addresses.js";
import "./chart.js";
import { button, count, field, form, link } from "./controls.js";
import "./digest.js";
import { h } from "./draw.js";
import { go, hub, keepPlace, redraw } from "./hub.js";
import { toast } from "./notices.js";
import { recall, remember } from "./preferences.js";
import { drawDepartures } from "./repertoires.js";

/** @import { View } from "./draw.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { InsightsScreen } from "./messages.js" */

/** While games arrive, the findings are made from the first few, and again once there are as many as they take. */
const GAMES_TO_BEGIN = [10, 100];

async function trainMistakes() {
  const reply = await hub.request({ type: "train-mistakes" }, "trained");
  if (reply.type === "refused") toast(reply.text);
  else if (reply.positions === 0) toast("There is no new mistake to train.");
  else go("#/practice");
}

/** @type {(screen: InsightsScreen) => View} */
function drawReviewing({ sources, waiting, is_reviewing }) {
  if (waiting === 0) return null;
  const done = sources.length - waiting;
  return h(
    "div.notice",
    h(
      "label.working",
      `${done} of ${count(sources.length, "game")} reviewed`,
      h("progress", { value: done / sources.length }),
    ),
    button(is_reviewing ? "Pause" : "Go on", () => hub.send({ type: "survey", is_on: !is_reviewing })),
  );
}

/** @type {(screen: InsightsScreen) => View} */
function drawFindings({ digest, sources, departures }) {
  /** @type {(game: number, ply: number, side?: string) => string} */
  const addressAt = (game, ply, side) => gameAddress("board", sources[game - 1], { ply, side });
  const onchoose = (/** @type {CustomEvent} */ { detail }) => go(addressAt(detail.game, detail.ply, detail.bottom));
  return [h("rookroll-digest", { findings: digest, onchoose }), drawDepartures(departures, addressAt)];
}

/** @type {(address: Address) => Screen} */
export function insightsScreen({ parts: [collection = ""], fields }) {
  const needsName = !isAccount(collection) && collection !== hub.welcome.played;
  const state = {
    player: needsName ? (fields.get("player") ?? recall("player", "")) : "",
    /** @type {InsightsScreen | undefined} */
    screen: undefined,
    trouble: "",
    /** Until an account has games, there is no collection to ask about. */
    hasGames: !fields.has("fetch"),
    gamesBegunWith: 0,
    isOpen: true,
  };

  function askInsights() {
    const { player } = state;
    if (needsName) remember("player", player);
    if (state.hasGames) keepPlace(addressOf(["insights", collection], { player }));
    if (state.hasGames && (player.trim() || !needsName))
      hub.send({ type: "insights", collection, player: player || null });
  }

  async function update() {
    state.trouble = "";
    state.trouble = await fetchGames(collection);
    if (!state.hasGames && !state.trouble) state.trouble = "No game has come from this account.";
    if (state.isOpen) askInsights();
    redraw();
  }

  /** @param {number} kept */
  function takeArrivals(kept) {
    state.hasGames ||= kept > 0;
    if (!GAMES_TO_BEGIN.some((enough) => kept >= enough && state.gamesBegunWith < enough)) return;
    state.gamesBegunWith = kept;
    askInsights();
  }

  function drawNameForm() {
    const name = field("Your name in these games", state.player, (text) => (state.player = text), { maxLength: 100 });
    return form(askInsights, h("div.naming", name, h("button.button.primary", "Show")));
  }

  /** @type {(screen: InsightsScreen | undefined) => View} */
  function drawBody(screen) {
    if (!screen) return state.hasGames && !needsName && !state.trouble && h("p.waiting", "Reading the games…");
    if (screen.sources.length > 0) return [drawReviewing(screen), drawFindings(screen)];
    return h(
      "p.note",
      needsName
        ? "No finished game here has that name."
        : "There is no finished game here in which your side is known.",
    );
  }

  if (fields.has("fetch")) update();
  return {
    title: () => "Your weaknesses",
    ask: askInsights,
    close: () => (state.isOpen = false),
    take(reply) {
      if (reply.type === "insights") state.screen = reply;
      if (reply.type === "surveyed" && state.screen) state.screen.waiting = reply.waiting;
      if (reply.type === "fetching" && reply.collection === collection) takeArrivals(reply.kept);
      if (reply.type !== "refused" || state.screen) return false;
      state.trouble = reply.text;
      return true;
    },
    draw: () =>
      h(
        "div.wide.insights",
        h(
          "div.actions",
          state.hasGames ? link("Games", addressOf(["games", collection])) : link("Coach", "#/coach", { icon: "back" }),
          isAccount(collection) && button("Update", update, { name: "Update the games" }),
          button("Train my mistakes", trainMistakes, { kind: "primary", isOff: !state.screen?.sources.length }),
        ),
        needsName && drawNameForm(),
        fetchProgress(),
        state.trouble && h("p.warning", { role: "alert" }, state.trouble),
        drawBody(state.screen),
      ),
  };
}
