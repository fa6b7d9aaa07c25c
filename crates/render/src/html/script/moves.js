// <rookroll-moves>: a game's moves with their comments and variations.

import { drawDie, element } from "./dom.js";
import { continuesTurn, nameOf, numberOf, restOfTurn } from "./game.js";
import { VERDICTS } from "./words.js";

/** @import { Game, Move } from "./game.js" */

const DEEPEST_INDENT = 6;

/** @type {(move: Move) => HTMLElement[]} The review's verdict. It is a badge, unlike the record's own marks. */
export function badgeOf({ mark }) {
  if (!mark) return [];
  const badge = element("span", `badge ${mark}`, VERDICTS[mark].sign);
  badge.title = VERDICTS[mark].name;
  return [badge];
}

/** @type {(move: Move, isNumbered: boolean, dice: number) => HTMLButtonElement} So many dice make a roll. */
function moveButton(move, isNumbered, dice) {
  const button = element("button", `move ${move.tone ?? ""}`.trim());
  if (isNumbered) button.append(element("i", "", numberOf(move)), " ");
  if (move.rolls) button.append(...[...move.rolls.slice(-dice)].map(drawDie));
  button.append(element("span", "san", move.label), ...badgeOf(move));
  button.type = "button";
  button.title = nameOf(move);
  button.dataset.move = String(move.index);
  // The arrow keys go through the moves, so Tab need not.
  button.tabIndex = -1;
  return button;
}

/** Writes moves and words one after another. Variations are indented, not nested, because browsers limit nesting. */
class MoveWriter {
  /** @type {Element[]} */
  parts = [];
  /** @type {HTMLElement | undefined} */
  #paragraph;
  #depth = 0;
  #isAdvice = false;
  /** Whether Black's next move needs its number. */
  #isInterrupted = true;
  /** Whether a row of the columns waits for Black's move. */
  #isRowOpen = false;

  /**
   * @param {boolean} hasColumns
   * @param {number} dice
   */
  constructor(hasColumns, dice) {
    this.hasColumns = hasColumns;
    this.dice = dice;
  }

  /** @type {(depth: number, isAdvice: boolean) => void} */
  indent(depth, isAdvice) {
    this.#depth = depth;
    this.#isAdvice = isAdvice;
    this.#paragraph = undefined;
    this.#isInterrupted = true;
  }

  /** @type {(block: Element) => void} Something as wide as the list. */
  block(block) {
    if (this.#isRowOpen) this.parts.push(element("span", "gap", "…"));
    this.#isRowOpen = false;
    this.#paragraph = undefined;
    this.#isInterrupted = true;
    this.parts.push(block);
  }

  /** @type {(className: string, text: string | undefined) => void} */
  say(className, text) {
    if (!text) return;
    this.#inline(element("span", className, text));
    this.#isInterrupted = true;
  }

  /** @type {(moves: Move[]) => void} */
  turn(moves) {
    if (this.hasColumns && this.#depth === 0) return this.dice > 2 ? this.#row(moves) : this.#cell(moves[0]);
    for (const move of moves) {
      const opensNumber = move.mover === "White" && !continuesTurn(move);
      this.#inline(moveButton(move, this.#isInterrupted || !this.#paragraph || opensNumber, this.dice));
      this.#isInterrupted = false;
    }
  }

  /** @type {(moves: Move[]) => void} Where a turn has several moves, it takes a whole row. */
  #row(moves) {
    const [{ mover, number, ply }] = moves;
    const isAgain = mover === "Black" && ply > 1;
    this.parts.push(element("i", isAgain ? "number again" : "number", `${number}${mover === "Black" ? "…" : ""}`));
    this.parts.push(element("span", "group", ...moves.map((move) => moveButton(move, false, this.dice))));
    this.#paragraph = undefined;
  }

  /** @type {(move: Move) => void} */
  #cell(move) {
    if (!this.#isRowOpen) {
      const isAgain = move.ply > 1 && move.mover === "Black";
      this.parts.push(element("i", isAgain ? "number again" : "number", String(move.number)));
      if (move.mover === "Black") this.parts.push(element("span", "gap", "…"));
    }
    this.parts.push(moveButton(move, false, this.dice));
    this.#isRowOpen = move.mover === "White";
    this.#paragraph = undefined;
  }

  /** @type {(part: Element) => void} */
  #inline(part) {
    if (!this.#paragraph) {
      const paragraph = element("p", this.#isAdvice ? "variation advice" : this.#depth > 0 ? "variation" : "");
      paragraph.style.setProperty("--depth", String(Math.min(this.#depth, DEEPEST_INDENT)));
      this.block(paragraph);
      this.#paragraph = paragraph;
    }
    this.#paragraph.append(part, " ");
  }
}

/** @type {(game: Game, hasColumns: boolean, figureAfter?: (move: Move) => Element | undefined) => Element[]} */
function writeMoves(game, hasColumns, figureAfter) {
  const writer = new MoveWriter(hasColumns, game.dice);
  for (const move of game.moves) {
    if (move.depth !== undefined) writer.indent(move.depth, Boolean(move.advice));
    if (move.depth && move.advice) writer.say("why", "Better:");
    writer.say("comment", move.lead);
    writer.say("comment", move.before);
    // A turn's moves stay together, and its comments and variations follow them.
    const isWritten = continuesTurn(move) && move.previous?.children[0] === move;
    if (move.previous && !isWritten) writer.turn(restOfTurn(move));
    writer.say("comment", move.comment);
    writer.say("why", move.why);
    const figure = figureAfter?.(move);
    if (figure) writer.block(figure);
  }
  const [comment, result, ending] = game.lastWords;
  if (comment) writer.block(element("p", "comment", comment));
  if (ending) writer.parts.push(element("p", "ending", element("b", "", result.replaceAll("1/2", "½")), ` ${ending}`));
  return writer.parts;
}

/**
 * Takes a `game` and the index of its `current` move. A click on a move fires `choose`, with the index as its detail.
 * The attribute `layout` may be "strip" or "text" in place of two columns, and `no-ending` leaves out the result.
 */
export class MoveList extends HTMLElement {
  /** @type {((move: Move) => Element | undefined) | undefined} What to put after a move. Set it before the game. */
  figureAfter;
  /** @type {Game | undefined} */
  #game;
  #current = 0;
  #resizing = new ResizeObserver(() => this.#reveal());

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const index = /** @type {Element} */ (event.target).closest("button")?.dataset.move;
      if (index) this.dispatchEvent(new CustomEvent("choose", { detail: Number(index), bubbles: true }));
    });
  }

  connectedCallback() {
    // Only what can be focused can be scrolled by keys.
    this.tabIndex = 0;
    this.setAttribute("role", "group");
    this.setAttribute("aria-label", "Moves");
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  get game() {
    return this.#game;
  }

  set game(game) {
    if (game === this.#game) return;
    this.#game = game;
    const hadFocus = this.matches(":focus-within");
    const parts = document.createDocumentFragment();
    for (const part of game ? writeMoves(game, this.getAttribute("layout") !== "text", this.figureAfter) : [])
      parts.append(part);
    this.replaceChildren(parts);
    if (hadFocus) this.focus({ preventScroll: true });
    this.current = this.#current;
  }

  get current() {
    return this.#current;
  }

  set current(index) {
    this.#current = Number(index);
    this.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.querySelector(`[data-move="${this.#current}"]`)?.setAttribute("aria-current", "step");
    this.#reveal();
  }

  /** Scrolls only for a move out of sight, so that none slides under a finger. `scrollIntoView` would move the page too. */
  #reveal() {
    const button = this.querySelector("[aria-current]");
    if (!(button instanceof HTMLElement)) return this.scrollTo(0, 0);
    const top = button.offsetTop - this.scrollTop;
    const left = button.offsetLeft - this.scrollLeft;
    if (top < 0 || top + button.offsetHeight > this.clientHeight)
      this.scrollTop = button.offsetTop - this.clientHeight / 3;
    if (left < 0 || left + button.offsetWidth > this.clientWidth)
      this.scrollLeft = button.offsetLeft - this.clientWidth / 2;
  }
}

customElements.define("rookroll-moves", MoveList);
