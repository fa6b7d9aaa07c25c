// The position editor. It knows only how a FEN is spelt: the hub says whether the position can be played.

import { addressOf } from "./addresses.js";
import { colorOfMan, letterOfMan, menOf, squareShownAt } from "./board-shapes.js";
import { button, field, segments, toggle } from "./controls.js";
import { h } from "./draw.js";
import { go, hub, keepPlace } from "./hub.js";
import { icon, piece } from "./icons.js";
import { copy, toast } from "./notices.js";
import { preferences } from "./preferences.js";
import { ruleChooser } from "./rule-chooser.js";
import { showSetup } from "./setup.js";
import { COLORS, drawStage, opposite } from "./stage.js";

/** @import { Color, Men } from "./board-shapes.js" */
/** @import { View } from "./draw.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { AnalysisScreen, Rule } from "./messages.js" */

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const EMPTY = "8/8/8/8/8/8/8/8 w - - 0 1";
const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const ERASER = "-";
/** Each right with its words, and the pieces that must be at home for it. */
const CASTLINGS = [
  { right: "K", words: "White O-O", homes: ["Ke1", "Rh1"] },
  { right: "Q", words: "White O-O-O", homes: ["Ke1", "Ra1"] },
  { right: "k", words: "Black O-O", homes: ["ke8", "rh8"] },
  { right: "q", words: "Black O-O-O", homes: ["ke8", "ra8"] },
];

/** @type {(men: Men) => typeof CASTLINGS} */
const possibleCastlings = (men) =>
  CASTLINGS.filter(({ homes }) => homes.every((home) => men.get(home.slice(1)) === home[0]));

/** @type {(fen: string) => { men: Men, turn: string, rights: string, number: string }} */
function readFen(fen) {
  const [, turn = "w", rights = "-", , , number = "1"] = fen.trim().split(/\s+/);
  return { men: menOf(fen), turn, rights, number };
}

/** @type {(position: ReturnType<typeof readFen>) => string} An edit ends any right to capture en passant. */
function writeFen({ men, turn, rights, number }) {
  const cells = Array.from({ length: 64 }, (_, index) => men.get(squareShownAt(index, "white")) ?? ".").join("");
  const placement = cells.replace(/.{8}(?!$)/g, "$&/").replace(/\.+/g, (run) => String(run.length));
  const castlings = possibleCastlings(men).filter(({ right }) => rights.includes(right));
  return `${placement} ${turn} ${castlings.map(({ right }) => right).join("") || "-"} - 0 ${number}`;
}

/** @type {(chosen: string, choose: (letter: string) => void) => View} */
function drawPalette(chosen, choose) {
  /** @type {(letter: string, label: string, picture: View) => View} */
  const brush = (letter, label, picture) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": label,
        title: label,
        "aria-pressed": letter === chosen,
        onclick: () => choose(letter),
      },
      picture,
    );
  const [white, black] = COLORS.map((color) =>
    ROLES.map((role) => brush(letterOfMan(role, color), `${color} ${role}`, piece(role, color))),
  );
  return h(
    "div.palette",
    { role: "group", "aria-label": "What a tap on a square puts there" },
    white,
    brush(ERASER, "Remove pieces", icon("delete")),
    black,
  );
}

/** @type {(address: Address) => Screen} */
export function editorScreen({ fields }) {
  const state = {
    fen: fields.get("fen") ?? START,
    rule: /** @type {Rule | null} */ (fields.get("rule")),
    brush: "P",
    orientation: /** @type {Color} */ ("white"),
  };

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    Object.assign(state, changes);
    keepPlace(addressOf(["editor"], { fen: state.fen, rule: state.rule }));
  }

  /** @param {(position: ReturnType<typeof readFen>) => unknown} alter */
  function editFen(alter) {
    const position = readFen(state.fen);
    alter(position);
    change({ fen: writeFen(position) });
  }

  /** @type {(men: Men, square: string) => void} A side has one king, so placing it moves it. */
  function paint(men, square) {
    const { brush } = state;
    if (brush === ERASER || men.get(square) === brush) return void men.delete(square);
    const king = letterOfMan("king", colorOfMan(brush));
    for (const [other, letter] of men) if (brush === king && letter === king) men.delete(other);
    men.set(square, brush);
  }

  /** @type {(men: Men, from: string, to: string | null) => void} */
  function shift(men, from, to) {
    const letter = men.get(from);
    men.delete(from);
    if (letter && to) men.set(to, letter);
  }

  /** @param {(screen: AnalysisScreen) => void} use Is called if the position can be played. */
  async function check(use) {
    const reply = await hub.request({ type: "analyze", source: null, fen: state.fen, rule: state.rule }, "analysis");
    if (reply.type === "refused") toast(reply.text);
    else use(reply);
  }

  const analyse = () => check(({ view, rule }) => go(addressOf(["board"], { fen: view.board.fen, rule })));
  const play = () => check(({ view, game, rule }) => showSetup(game, { fen: view.board.fen, rule: rule ?? undefined }));
  const flip = () => change({ orientation: opposite(state.orientation) });

  function drawSettings() {
    const { men, turn, rights } = readFen(state.fen);
    const castlings = possibleCastlings(men).map(({ right, words }) =>
      toggle(words, "", rights.includes(right), (isOn) =>
        editFen((position) => (position.rights = isOn ? rights + right : rights.replace(right, ""))),
      ),
    );
    return h(
      "section.card.stack.grow",
      segments(
        "To move",
        [
          ["w", "White"],
          ["b", "Black"],
        ],
        turn,
        (chosen) => editFen((position) => (position.turn = chosen)),
      ),
      segments(
        "Game",
        [
          ["chess", "Chess"],
          ["dice", "Dice Chess"],
        ],
        state.rule ? "dice" : "chess",
        (game) => change({ rule: game === "dice" ? preferences.rule : null }),
      ),
      state.rule && ruleChooser(state.rule, (rule) => change({ rule })),
      castlings.length > 0 && h("fieldset.castlings", h("legend", "May castle"), castlings),
      field("FEN", state.fen, (fen) => change({ fen }), {
        rows: 2,
        spellcheck: false,
        autocapitalize: "off",
        maxLength: 200,
      }),
      button("Copy FEN", () => copy(state.fen), { icon: "copy" }),
    );
  }

  return {
    title: () => "Position editor",
    ask: () => hub.send({ type: "leave" }),
    take() {},
    keys: { f: flip },
    draw: () =>
      drawStage({
        name: "editor",
        heading: "Position editor",
        board: {
          position: state.fen,
          orientation: state.orientation,
          isFree: true,
          onpick: (/** @type {CustomEvent} */ { detail }) => editFen(({ men }) => paint(men, detail.square)),
          onshift: (/** @type {CustomEvent} */ { detail }) => editFen(({ men }) => shift(men, detail.from, detail.to)),
        },
        status: drawPalette(state.brush, (brush) => change({ brush })),
        tools: [
          { icon: "first", label: "Start", act: () => change({ fen: START }) },
          { icon: "close", label: "Clear", act: () => change({ fen: EMPTY }) },
          { icon: "flip", label: "Flip", act: flip },
          { icon: "play", label: "Play", act: play },
          { icon: "board", label: "Analyse", act: analyse, isPrimary: true },
        ],
        panel: drawSettings(),
      }),
  };
}
