// The explorer: what was played from the board's position in the games of a collection.

import { addressOf } from "./addresses.js";
import { edit } from "./analysis-moves.js";
import { button, count, field, form, link, segments } from "./controls.js";
import { die } from "./dice.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { diceCount } from "./rule-chooser.js";
import { openSheet } from "./sheets.js";
import { percent } from "./words.js";

/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */
/** @import { AnalysisScreen, Collection, Color, Explored, ExploredMove, Reply, Scope } from "./messages.js" */

/** @typedef {ExploredMove & { rolls: number[], play: () => void }} Way */

/** A thinner part of a bar has no room for its figure. */
const LEAST_LABELLED = 0.14;
const MOST_SHORTCUTS = 5;

/** @type {(collections: Collection[], chosen: string | null, choose: (id: string | null) => void) => View} */
export function collectionPicker(collections, chosen, choose) {
  const onchange = (/** @type {Event} */ { target }) => choose(/** @type {HTMLSelectElement} */ (target).value || null);
  const options = collections.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
  return h("select", { "aria-label": "Collection", onchange }, h("option", { value: "" }, "All games"), options);
}

/** @type {(parts: [string, string, number][]) => View} Each part has its class, its name and its games. */
export function resultBar(parts) {
  const all = parts.reduce((sum, [, , games]) => sum + games, 0);
  const words = parts.map(([, name, games]) => `${name} ${games}`).join(", ");
  const shares = parts.map(([className, , games]) => {
    const share = games / all || 0;
    return h(
      "span",
      { class: className, style: { width: `${100 * share}%` } },
      share >= LEAST_LABELLED && percent(share),
    );
  });
  return h("span.result-bar", { role: "img", "aria-label": words, title: words }, shares);
}

/**
 * With three dice a turn's first move needs its roll, so it is listed under each that has the dice chosen so far.
 * @type {(explored: Explored, screen: AnalysisScreen) => Way[]}
 */
function waysOf({ exploration }, { rule, view }) {
  const { roll } = view.board;
  const isUnderWay = roll?.spent.includes(true);
  if (diceCount(rule) < 3 || isUnderWay) {
    return exploration.moves.map((move) => ({ ...move, rolls: [], play: () => edit({ type: "move", text: move.uci }) }));
  }
  const chosen = new RegExp(roll?.faces.join(".*") ?? "");
  const fitting = (exploration.rolls ?? []).filter((known) => chosen.test(String(known.roll)));
  const ways = fitting.flatMap((known) => {
    const rolls = [...String(known.roll)].map(Number);
    return known.moves.map((move) => {
      const play = () => edit({ type: "line", place: view.place, rolls, moves: [move.uci], plies: 1 });
      return { ...move, rolls, play };
    });
  });
  return ways.sort((one, other) => other.games - one.games);
}

/** @type {(ways: Way[]) => View} */
function drawMoves(ways) {
  if (ways.length === 0) return h("p.note", "No game goes on from this position.");
  const rows = ways.map(({ san, uci, rolls, play, games, white, draws, black }) =>
    h(
      "button.explored",
      { key: `${rolls} ${uci}`, type: "button", onclick: play },
      h(
        "b",
        rolls.map((face) => die(face)),
        san,
      ),
      h("span.games", games.toLocaleString("en")),
      resultBar([
        ["white", "White won", white],
        ["draws", "drawn", draws],
        ["black", "Black won", black],
      ]),
    ),
  );
  return h("div.explored-moves", rows);
}

/** @type {(scope: Scope, change: (scope: Scope) => void) => void} */
function choosePlayer(scope, change) {
  let player = scope.player ?? "";
  /** @type {Color | ""} */
  let color = scope.color ?? "";
  /** @type {[Color | "", string][]} */
  const colors = [
    ["", "Either"],
    ["white", "White"],
    ["black", "Black"],
  ];
  openSheet("Whose games?", (close) =>
    form(
      () => {
        change({ ...scope, player: player.trim() || null, color: player.trim() && color ? color : null });
        close();
      },
      field("Player", player, (text) => (player = text), { placeholder: "Anyone", maxLength: 100 }),
      segments("Playing as", colors, color, (chosen) => (color = chosen)),
      h(
        "div.row",
        link("Opponent’s report", addressOf(["opponent"], { in: scope.collection, player })),
        h("button.button.primary", { type: "submit" }, "Explore"),
      ),
    ),
  );
}

/**
 * @param {URLSearchParams} fields Of the board's address.
 * @param {() => void} keepAddress
 */
export function createExplorer(fields, keepAddress) {
  let isOn = fields.has("explore") && hub.welcome.is_owner;
  /** @type {Scope} */
  let scope = {
    collection: fields.get("in"),
    player: fields.get("player"),
    color: /** @type {Color | null} */ (fields.get("color")),
  };
  /** @type {Explored | undefined} */
  let explored;
  /** @type {AnalysisScreen | undefined} */
  let shown;
  let asked = "";
  let wantsSight = false;

  function ask() {
    const question = JSON.stringify([shown?.view.board.fen ?? "", scope]);
    if (isOn && question !== asked) hub.send({ type: "explore", scope });
    asked = isOn ? question : "";
  }

  const answer = () =>
    explored && JSON.stringify([explored.exploration.fen, explored.scope]) === asked ? explored : undefined;

  /** @param {Scope} next */
  function change(next) {
    scope = next;
    ask();
    keepAddress();
  }

  /** @param {HTMLElement} section On a phone, it is below the first screen. */
  function reveal(section) {
    if (wantsSight) section.scrollIntoView({ block: "nearest" });
    wantsSight = false;
  }

  return {
    fields: () => (isOn ? { explore: 1, in: scope.collection, player: scope.player, color: scope.color } : {}),
    /** The hub that is asked next may be a new one. */
    forget: () => (asked = ""),

    /** @param {AnalysisScreen} screen */
    follow(screen) {
      shown = screen;
      ask();
    },

    /** @param {Reply} reply */
    take(reply) {
      if (reply.type === "explored" && JSON.stringify([reply.exploration.fen, reply.scope]) === asked) explored = reply;
    },

    /** @returns {Tool} */
    tool() {
      const act = () => {
        isOn = !isOn;
        wantsSight = isOn;
        change(scope);
      };
      return { icon: "book", label: "Explorer", act, isOn };
    },

    /** @type {() => View} The most played moves. */
    drawShortcuts() {
      const current = answer();
      const ways = current && shown && waysOf(current, shown).slice(0, MOST_SHORTCUTS);
      return ways?.map(({ san, games, play }) =>
        button(`${san} · ${count(games, "game")}`, play, { kind: "shortcut" }),
      );
    },

    /** @type {() => View} */
    draw() {
      if (!isOn) return null;
      const current = answer();
      const who = scope.player ? `${scope.player}${scope.color ? ` as ${scope.color}` : ""}` : "Anyone";
      const { games = 0, eco, opening } = current?.exploration ?? {};
      return h(
        "section.card.explorer",
        { "aria-label": "Explorer", created: reveal },
        h(
          "div.row",
          collectionPicker(explored?.collections ?? [], scope.collection, (collection) =>
            change({ ...scope, collection }),
          ),
          button(who, () => choosePlayer(scope, change), { icon: "person" }),
        ),
        h(
          "p.note",
          current
            ? [count(games, "game"), opening && `${eco ?? ""} ${opening}`].filter(Boolean).join(" · ")
            : "Counting…",
        ),
        current && shown && drawMoves(waysOf(current, shown)),
      );
    },
  };
}
