// The rules of Dice Chess, on one screen.

import { drawBoard, drawDie } from "./board.js";
import { FACES } from "./die.js";
import { element } from "./dom.js";
import { hub } from "./hub.js";
import { piece } from "./icons.js";
import { arrow } from "./squares.js";
import { capital, link } from "./widgets.js";

/** @import { Screen } from "./messages.js" */

/** @type {(placement: string, face: string, moves: string[], title: string, words: string) => HTMLElement} */
function example(placement, face, moves, title, words) {
  const cells = placement.replaceAll("/", "").replace(/\d/g, (run) => ".".repeat(Number(run)));
  const board = drawBoard({ cells, squares: [], drawings: moves.map((uci) => arrow(uci, "good")).join("") }, "White");
  const caption = element("figcaption", "", element("h2", "", drawDie(face), title), words);
  return element("figure", "example", board, caption);
}

/** @type {() => Screen} */
export function rulesScreen() {
  const faces = FACES.map((role, index) =>
    element("li", "", drawDie(String(index + 1)), piece(role, "white"), capital(role)),
  );
  const page = element(
    "div",
    "narrow rules",
    element("h1", "", "How to play Dice Chess"),
    element(
      "p",
      "",
      "The pieces move as in chess, but the die says which kind moves. If your roll has a move you must make one, even a bad one.",
    ),
    element("ol", "faces", ...faces),
    element(
      "div",
      "examples",
      example(
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
        "2",
        ["b1a3", "b1c3", "g1f3", "g1h3"],
        "Roll, then move",
        "A 2 moves a knight. You choose which, and where.",
      ),
      example(
        "rnbqkbnr/ppp2ppp/8/1B1pp3/4P3/8/PPPP1PPP/RNBQK1NR",
        "3",
        ["b5e8"],
        "Take the king to win",
        "There is no check. A king may stay under attack, and hope.",
      ),
    ),
    element("h2", "", "When a roll has no move"),
    element("p", "", "You choose one of three rules before the game."),
    element("ul", "", ...hub.welcome.rules.map(([, words]) => element("li", "", words))),
    element("h2", "", "Special moves and draws"),
    element(
      "ul",
      "",
      element("li", "", "Castle on a 4 or a 6, even through attack. Move the king to do it."),
      element("li", "", "A pawn promotes on a 1 to any piece, and on 2 to 5 to the piece that was rolled."),
      element("li", "", "En passant needs a 1, on the very next turn."),
      element(
        "li",
        "",
        "Claim a draw after 50 moves each without a capture or a pawn move, or when only the kings are left and they do not touch.",
      ),
    ),
    link("button primary", "#/", hub.welcome.is_owner ? "Play" : "Back to the game"),
  );
  return { element: page, ask: () => hub.send({ type: "leave" }), take() {} };
}
