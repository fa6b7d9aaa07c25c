// One game on the screen, at one of its moves.

import { betterArrow, boardAt, boardBadge } from "./diagram.js";
import { drawDie, element, find } from "./dom.js";
import { betterThan, nameOf, onMainLine, opponent } from "./game.js";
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
  showPlayer(move.mover, move.rolls, move.clock);
  showPlayer(opponent(move.mover), "", move.previous?.clock);
  showWords(move);
  showChoices(game, move);
  moveList.current = move.index;
  gameReview.current = move.index;
}

/** @type {(side: Side, rolls?: string, clock?: string) => void} */
function showPlayer(side, rolls = "", clock = "") {
  find(`#${side} .dice`).replaceChildren(...[...rolls].slice(-MOST_DICE).map(drawDie));
  find(`#${side} time`).textContent = clock;
}

/** @type {(move: Move) => void} */
function showWords(move) {
  const name = move.previous ? nameOf(move) : `${opponent(move.mover)} to move`;
  find("#says").replaceChildren(
    element("b", "", name),
    ...badgeOf(move),
    " ",
    element("span", "why", move.why ?? ""),
    " ",
    element("span", "comment", [move.before, move.comment].filter(Boolean).join(" ")),
    " ",
    element("small", "", factsOf(move)),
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
  const better = betterThan(move);
  if (better) buttons.push(choice("advice", `Better: ${nameOf(better)}`, better));
  const ways = move.children.filter((next) => !next.advice);
  if (ways.length > 1) buttons.push(...ways.map((next) => choice("", nameOf(next), next)));
  const fork = onMainLine(game, move);
  if (fork !== move) buttons.push(choice("", "Main line", fork.children[0]));
  find("#choices").replaceChildren(...buttons);
}
