// The explorer: what was played from the board's position in the games of a collection.

import { addressOf } from "./addresses.js";
import { edit } from "./analysis-moves.js";
import { button, count, field, form, link, segments } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { openSheet } from "./sheets.js";
import { percent } from "./words.js";

/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */
/** @import { AnalysisScreen, Collection, Color, Explored, Reply, Scope } from "./messages.js" */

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

/** @type {(explored: Explored) => View} */
function drawMoves({ exploration: { moves } }) {
  if (moves.length === 0) return h("p.note", "No game goes on from this position.");
  const rows = moves.map(({ san, uci, games, white, draws, black }) =>
    h(
      "button.explored",
      { key: uci, type: "button", onclick: () => edit({ type: "move", text: uci }) },
      h("b", san),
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
  let fen = "";
  let asked = "";
  let wantsSight = false;

  function ask() {
    const question = JSON.stringify([fen, scope]);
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
      fen = screen.view.board.fen;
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
      const moves = answer()?.exploration.moves.slice(0, MOST_SHORTCUTS);
      return moves?.map(({ san, uci, games }) =>
        button(`${san} · ${count(games, "game")}`, () => edit({ type: "move", text: uci }), { kind: "shortcut" }),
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
        current && drawMoves(current),
      );
    },
  };
}
