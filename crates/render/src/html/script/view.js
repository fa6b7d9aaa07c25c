// One game on the screen, at one of its moves.

import { betterArrow, boardAt, boardBadge } from "./diagram.js";
import { drawDie, element, find } from "./dom.js";
import { betterThan, clockOf, diceOf, firstOfTurn, nameOfTurn, nameOfWholeTurn, onMainLine, opponent } from "./game.js";
import { badgeOf } from "./moves.js";
import { detailsOf, titleOf } from "./search.js";
import { factsOf } from "./words.js";

/** @import { Game, Move, Side } from "./game.js" */
/** @import { MoveList } from "./moves.js" */
/** @import { GameReview } from "./review.js" */

const MOST_DICE = 6;
const moveList = /** @type {MoveList} */ (find("rookroll-moves"));
const gameReview = /** @type {GameReview} */ (find("rookroll-review"));

/** @type {(template: HTMLTemplateElement, game: Game) => void} */
export function showGame(template, game) {
  document.title = titleOf(template);
  find("#title").textContent = titleOf(template);
  find("#details").textContent = detailsOf(template);
  find("#White b").textContent = template.dataset.white ?? "";
  find("#Black b").textContent = template.dataset.black ?? "";
  document.body.classList.toggle("reviewed", Boolean(game.review));
  moveList.game = game;
  gameReview.game = game;
}

/** @type {(game: Game, move: Move, bottom: Side) => void} */
export function showMove(game, move, bottom) {
  const shapes = [...(move.shapes ?? []), ...betterArrow(move)];
  Object.assign(find("#board"), boardAt(move, bottom), { shapes, badge: boardBadge(move) });
  find("#table").classList.toggle("flipped", bottom === "Black");
  showPlayer(game, move, "White");
  showPlayer(game, move, "Black");
  showWords(move);
  showChoices(game, move);
  moveList.current = move.index;
  gameReview.current = move.index;
}

/** @type {(game: Game, move: Move, side: Side) => void} */
function showPlayer(game, move, side) {
  const dice = (move.mover === side ? diceOf(move) : []).slice(-MOST_DICE).map(({ face, isSpent }) => {
    const die = drawDie(face);
    die.classList.toggle("spent", isSpent);
    return die;
  });
  find(`#${side} .dice`).classList.toggle("together", game.dice > 1);
  find(`#${side} .dice`).replaceChildren(...dice);
  find(`#${side} time`).textContent = clockOf(move, side) ?? "";
}

/** @type {(move: Move) => void} */
function showWords(move) {
  const first = firstOfTurn(move);
  const name = move.previous ? nameOfWholeTurn(move) : `${opponent(move.mover)} to move`;
  find("#says").replaceChildren(
    element("b", "", name),
    ...badgeOf(first),
    " ",
    element("span", "why", first.why ?? ""),
    " ",
    element("span", "comment", [move.before, move.comment].filter(Boolean).join(" ")),
    " ",
    element("small", "", factsOf({ ...first, chance: move.chance })),
  );
  find("#says").scrollTop = 0;
}

/** @type {(game: Game, move: Move) => void} Buttons for the ways on from here, if there is more than one. */
function showChoices(game, move) {
  /** @type {(className: string, text: string, target: Move) => HTMLElement} */
  const choice = (className, text, target) => {
    const button = element("button", className, text);
    button.dataset.move = String(target.index);
    return button;
  };
  const buttons = [];
  const better = betterThan(firstOfTurn(move));
  if (better) buttons.push(choice("advice", `Better: ${nameOfWholeTurn(better)}`, better));
  const ways = move.children.filter((next) => !next.advice);
  if (ways.length > 1) buttons.push(...ways.map((next) => choice("", nameOfTurn(next), next)));
  const fork = onMainLine(game, move);
  if (fork !== move) buttons.push(choice("", "Main line", fork.children[0]));
  find("#choices").replaceChildren(...buttons);
}
