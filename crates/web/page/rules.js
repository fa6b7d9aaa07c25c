// The rules, for someone who has never played chess.

import "./board-element.js";
import { shapeOf } from "./board-shapes.js";
import { button, capital, link } from "./controls.js";
import { FACES, die } from "./dice.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { piece } from "./icons.js";
import { CHESS, DICE_CHESS, PIECES, SEVERAL_DICE, SPECIAL_MOVES } from "./rules-examples.js";

/** @import { View } from "./draw.js" */
/** @import { Screen } from "./hub.js" */
/** @import { Example } from "./rules-examples.js" */

/** @type {(example: Example) => View} */
function drawExample({ title, words, position, moves = "", captures = "", faces = [] }) {
  const shapes = [
    ...(moves.match(/\S+/g) ?? []).map((uci) => shapeOf(uci, "green")),
    ...(captures.match(/\S+/g) ?? []).map((uci) => shapeOf(uci, "red")),
  ];
  return h(
    "figure.example",
    // The caption says all that the picture shows.
    h("div", { inert: true }, h("rookroll-board", { position, shapes })),
    h("figcaption", h("h3", faces.map((face) => die(face)), title), words),
  );
}

/** @type {(examples: Example[]) => View} */
const drawExamples = (examples) => h("div.examples", examples.map(drawExample));

/** @type {(label: string, id: string) => View} Not a link, since the address names the screen. */
const jumpTo = (label, id) => button(label, () => document.getElementById(id)?.scrollIntoView());

const drawRules = () =>
  h(
    "article.narrow.rules",
    h("h1", "How to play"),
    h(
      "nav.row",
      { "aria-label": "Parts" },
      jumpTo("The pieces", "pieces"),
      jumpTo("Dice Chess", "dice-chess"),
      jumpTo("Chess", "chess"),
    ),
    h(
      "p",
      "Two players, White and Black, take turns to move one piece. White begins. Tap a piece, and dots show where it may go.",
    ),
    h("h2", { id: "pieces" }, "How the pieces move"),
    h(
      "p",
      "Land on a piece of the other colour, and you take it off the board. Green arrows are moves, and red arrows take a piece.",
    ),
    drawExamples(PIECES),
    h("h2", { id: "dice-chess" }, "Dice Chess"),
    h(
      "p",
      "Before each move you roll a die, which says what kind of piece must move. If that piece can move, you must move it, even if you would rather not.",
    ),
    h(
      "ol.faces",
      FACES.map((role, index) => h("li", die(index + 1), piece(role, "white"), capital(role))),
    ),
    drawExamples(DICE_CHESS),
    h("h3", "When a roll has no move"),
    h("p", "You choose one of three rules before the game."),
    h(
      "ul",
      hub.welcome.rules.filter(({ dice }) => dice === 1).map(({ words }) => h("li", words)),
    ),
    h("h3", "With two dice or three"),
    drawExamples(SEVERAL_DICE),
    h("h2", { id: "chess" }, "Chess"),
    h("p", "There is no die, so you may move any piece. But you may never leave your king where it could be taken."),
    drawExamples(CHESS),
    h("p", "Chess960 is chess with the pieces behind the pawns shuffled at the start."),
    h("h2", "Three special moves"),
    drawExamples(SPECIAL_MOVES),
    h("h2", "When nobody wins"),
    h(
      "ul",
      h("li", "The players may agree to a draw."),
      h("li", "You may claim a draw after 50 moves each in which nothing was taken and no pawn moved."),
      h(
        "li",
        "In chess it is also a draw when too few pieces are left to give checkmate, and you may claim one when a position comes for the third time.",
      ),
      h("li", "With one die you may also claim one when only the kings are left and they do not touch."),
      h("li", "With two dice, stalemate is a draw, and so is a board with only the kings."),
    ),
    link(hub.welcome.is_owner ? "Play" : "Back to the game", "#/", { kind: "primary" }),
  );

/** @type {() => Screen} */
export function rulesScreen() {
  const view = drawRules();
  return {
    draw: () => view,
    title: () => "How to play",
    // A guest stays seated, so that reading the rules does not count as leaving the game.
    ask: () => hub.welcome.is_owner && hub.send({ type: "leave" }),
    take() {},
  };
}
