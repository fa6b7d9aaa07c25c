// The list of moves, for the screen and for print.

import { drawDie } from "./board.js";
import { element, find } from "./dom.js";
import { numberOf, onMainLine } from "./game.js";

/** @import { Game, Move } from "./game.js" */

const DEEPEST_INDENT = 6;

/** @type {(move: Move) => HTMLElement[]} The review's verdict. It is a badge, unlike the record's own marks. */
export function badgeOf({ mark }) {
  if (!mark) return [];
  const badge = element("span", `badge ${mark[0]}`, mark[1]);
  badge.title = `The review: ${mark[0]}`;
  return [badge];
}

/** @type {(move: Move, isNumbered: boolean) => HTMLButtonElement} */
function moveButton(move, isNumbered) {
  const button = element("button", "move");
  if (isNumbered) button.append(element("i", "", numberOf(move)), " ");
  if (move.rolls) button.append(drawDie(move.rolls.slice(-1)));
  button.append(move.label, ...badgeOf(move));
  button.dataset.move = String(move.index);
  // The arrow keys go through the moves, so Tab need not.
  button.tabIndex = -1;
  return button;
}

/**
 * Variations are paragraphs with an indent, not nested elements, because browsers limit nesting.
 * @param {Game} game
 * @param {(move: Move) => Element | undefined} [figureAfter] What to put after a move, between paragraphs.
 */
export function listMoves(game, figureAfter) {
  const list = element("div", "moves");
  let paragraph = list.appendChild(element("p", ""));
  let isInterrupted = true;
  /** @type {(className: string, text: string | undefined) => void} */
  const say = (className, text) => {
    if (!text) return;
    paragraph.append(element("span", className, text), " ");
    isInterrupted = true;
  };
  for (const move of game.moves) {
    if (move.depth !== undefined) {
      paragraph = list.appendChild(element("p", move.advice ? "variation advice" : move.depth ? "variation" : ""));
      paragraph.style.setProperty("--depth", String(Math.min(move.depth, DEEPEST_INDENT)));
      isInterrupted = true;
      if (move.advice) say("why", "Better:");
    }
    say("comment", move.lead);
    say("comment", move.before);
    paragraph.append(moveButton(move, move.ply > 0 && (isInterrupted || move.mover === "White")), " ");
    isInterrupted = move.ply === 0;
    say("comment", move.comment);
    say("why", move.why);
    const figure = figureAfter?.(move);
    if (figure) {
      list.append(figure);
      paragraph = list.appendChild(/** @type {HTMLParagraphElement} */ (paragraph.cloneNode()));
      isInterrupted = true;
    }
  }
  const [comment, result, ending] = game.lastWords;
  if (comment) list.append(element("p", "comment", comment));
  if (ending) list.append(element("p", "ending", element("b", "", result), ` ${ending}`));
  return list;
}

/** @type {(list: HTMLElement, game: Game, move: Move) => void} Shows the current move in a list, and in any charts. */
export function markMove(list, game, move) {
  const x = (1000 * (onMainLine(game, move).ply + 0.5)) / game.mainLine.length;
  for (const cursor of document.querySelectorAll("main .cursor")) cursor.setAttribute("d", `M${x} 0V100`);

  const button = find(`[data-move="${move.index}"]`, list);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would scroll the board off a phone's screen.
  list.scrollTop = button.offsetTop - list.clientHeight / 2;
}
