// What is said about the current move, and the ways on from it.

import { goTo } from "./analysis-moves.js";
import { button } from "./controls.js";
import { h } from "./draw.js";
import { betterThan, firstOfTurn, nameOfTurn, nameOfWholeTurn, onMainLine, opponent } from "./game.js";
import { VERDICTS, factsOf } from "./words.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { View } from "./draw.js" */

const revealReview = () => document.querySelector(".stage .review")?.scrollIntoView();

/** @type {(board: Board, shortcuts: View) => View} Buttons for the better move, for each move that the record has here, and for the way back. */
function drawWays({ game, move }, shortcuts) {
  const better = betterThan(firstOfTurn(move));
  const recorded = move.children.filter(({ advice }) => !advice);
  const fork = onMainLine(game, move);
  const ways = [
    better && button(`Better: ${nameOfWholeTurn(better)}`, () => goTo(better), { key: "better" }),
    recorded.length > 1 && recorded.map((next) => button(nameOfTurn(next), () => goTo(next), { key: next.index })),
    fork !== move && button("Main line", () => goTo(fork.children[0]), { key: "main" }),
    game.review && !move.previous && button("See the review", revealReview, { icon: "chart", kind: "shortcut" }),
    shortcuts,
  ];
  return ways.some(Boolean) && h("div.ways", ways);
}

/** @type {(board: Board, shortcuts: View) => View} */
export function drawWords(board, shortcuts) {
  const { screen, game, move, lines, progress } = board;
  if (progress !== null) return h("label.working", "Reviewing the game…", h("progress", { value: progress }));
  const first = firstOfTurn(move);
  const verdict = first.mark && VERDICTS[first.mark].name;
  const isAtEnd = move === game.mainLine.at(-1);
  const [best] = lines?.lines ?? [];
  return [
    h(
      "div.words",
      { key: move.place, tabIndex: 0 },
      h("h2", move.previous ? nameOfWholeTurn(move) : `${opponent(move.mover)} to move`),
      verdict && h("b.verdict", { class: first.mark }, ` ${verdict}.`),
      first.why && h("span", ` ${first.why}`),
      h("span.comment", " ", [move.before, move.comment].filter(Boolean).join(" ")),
      isAtEnd && screen.view.ending && h("span", ` ${screen.view.ending}.`),
      h("small", " ", factsOf({ ...first, chance: move.chance })),
    ),
    screen.is_engine_on && best && screen.game !== "dice" && h("p.best-line", h("b", best.value), " ", best.text),
    drawWays(board, shortcuts),
  ];
}
