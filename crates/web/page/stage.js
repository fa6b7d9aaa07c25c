// What playing, analysis and practice share: the board between its players, and the panel with the list of moves.

import { element } from "./dom.js";
import { opponent, unpack } from "./game.js";
import { listMoves, markMove } from "./moves.js";
import { createBoard } from "./squares.js";
import { form, input, link } from "./widgets.js";

/** @import { Game, Move, Side, Stored } from "./game.js" */
/** @import { BoardView, Color, Reply } from "./messages.js" */

/** @type {Color[]} */
export const COLORS = ["white", "black"];
/** @type {Record<string, string>} */
const JUDGEMENTS = { "??": "blunder", "?": "mistake", "?!": "inaccuracy" };

/** @type {(color: Color) => Side} */
export const sideOf = (color) => (color === "white" ? "White" : "Black");

/**
 * @param {(text: string) => void} play Takes a move from the board or the keyboard.
 * @param {(move: Move) => void} go Takes a tap in the list.
 */
export function createStage(play, go) {
  const board = createBoard(play);
  const players = COLORS.map((color) => {
    const parts = { name: element("b", ""), extras: element("span", "extras"), clock: element("time", "") };
    return { ...parts, bar: element("div", `player ${color}`, parts.name, parts.extras, parts.clock) };
  });
  const table = element("div", "table", players[1].bar, board.element, players[0].bar);
  const status = element("section", "status", element("p", "note", "Loading…"));
  const tools = element("div", "tools");
  const extra = element("div", "extra");
  const list = element("section", "list");
  list.setAttribute("aria-label", "Moves");
  list.tabIndex = 0;
  const field = input("Type a move", {
    placeholder: "Or type a move: Nf3",
    autocapitalize: "off",
    spellcheck: false,
    maxLength: 20,
  });
  const submit = () => {
    if (field.value.trim()) play(field.value);
    field.value = "";
  };
  const typing = form("typing", submit, field);
  const heading = element("h1", "unseen");

  let recordText = "";
  /** @type {Game | undefined} */
  let game;
  /** @type {Move | undefined} */
  let shown;
  list.addEventListener("click", (event) => {
    const index = /** @type {Element} */ (event.target).closest("button")?.dataset.move;
    if (game && index) go(game.moves[Number(index)]);
  });

  const stage = {
    element: element("div", "stage", heading, table, element("div", "panel", status, tools, extra, list, typing)),
    players,
    status,
    tools,
    extra,
    typing,
    /** @type {Side} */
    bottom: "White",

    flip() {
      stage.bottom = opponent(stage.bottom);
    },

    /** @type {(names: string[]) => void} */
    setNames(names) {
      for (const [index, name] of names.entries()) players[index].name.textContent = name;
      document.title = heading.textContent = names.join(" – ");
    },

    /** @type {(reply: Reply) => void} What could not be opened says why in its place. */
    explain(reply) {
      if (reply.type !== "refused" || game || status.querySelector("a")) return;
      status.replaceChildren(element("p", "", reply.text), link("button", "#/", "Back"));
    },

    /** @type {(record: Stored) => Game} */
    setRecord(record) {
      const text = JSON.stringify(record);
      if (game && text === recordText) return game;
      recordText = text;
      game = unpack(record);
      list.replaceChildren(listMoves(game));
      for (const [index, entry] of list.querySelectorAll(".move").entries()) {
        const judgement = JUDGEMENTS[/[?!]+/.exec(game.moves[index].label)?.[0] ?? ""];
        if (judgement) entry.classList.add(judgement);
      }
      return game;
    },

    /** @type {(move: Move, view: BoardView, options: { mayMove: boolean, arrows?: string }) => void} */
    show(move, view, { mayMove, arrows = "" }) {
      const { cells, squares, check, drawings = "" } = move;
      const diagram = { cells, squares, check, drawings: drawings + arrows };
      const slides = move.ply === (shown?.ply ?? -2) + 1;
      const choices = mayMove ? view.choices.filter((choice) => choice.squares) : [];
      board.draw({ diagram, bottom: stage.bottom, turn: view.turn, choices, lightsUp: view.roll !== null }, slides);
      table.classList.toggle("flipped", stage.bottom === "Black");
      for (const [index, color] of COLORS.entries())
        players[index].bar.classList.toggle("to-move", color === view.turn);
      if (game && move !== shown) markMove(list, game, move);
      shown = move;
    },
  };
  return stage;
}
