// <rookroll-review>: a reviewed game's verdict, charts, figures and worst moves.

import { Chart } from "./chart.js";
import { element } from "./dom.js";
import { betterThan, labelOfMoves, nameOf, nameOfTurn, onMainLine, wholeTurn } from "./game.js";
import { isFaulted, percent } from "./words.js";

/** @import { Series } from "./chart.js" */
/** @import { Game, Move, Side, Summary } from "./game.js" */

/** @type {Side[]} */
const BOTH_SIDES = ["White", "Black"];
/** The least change of the winning chance that fills a chart of bars, so that small ones look small. */
const LEAST_SCALE = 0.1;

/** @type {(game: Game) => Series[]} Luck and loss have one scale, so that they can be compared by eye. */
function seriesOf({ mainLine, review }) {
  const high = mainLine.reduce((most, { loss = 0, luck = 0 }) => Math.max(most, loss, Math.abs(luck)), LEAST_SCALE);
  /** @type {(title: string, hint: string, gain: (move: Move) => number) => Series} */
  const bars = (title, hint, gain) => ({
    title,
    hint,
    kind: "bars",
    low: -high,
    high,
    points: mainLine.map((move) => ({
      label: nameOfTurn(move),
      value: move.mover === "White" ? gain(move) : -gain(move),
      text: percent(Math.abs(gain(move))),
    })),
  });
  const points = mainLine.map((move) => {
    const value = move.chance ?? 0.5;
    return { label: nameOf(move), value, text: percent(value), mark: move.mark };
  });
  return [
    { title: "White’s winning chance", kind: "area", low: 0, high: 1, points },
    ...(review?.White.luck === undefined ? [] : [bars("Luck", "up: the dice helped White", ({ luck = 0 }) => luck)]),
    bars("Errors", "up: Black’s, down: White’s", ({ loss = 0 }) => -loss),
  ];
}

/** @type {(game: Game, side: Side) => Move | undefined} */
function worstMove({ mainLine }, side) {
  const faulted = mainLine.filter((move) => move.mover === side && isFaulted(move));
  return faulted.sort((one, other) => (other.loss ?? 0) - (one.loss ?? 0))[0];
}

/** @type {(game: Game, side: Side) => HTMLElement | string} */
export function worstLine(game, side) {
  /** @type {(className: string, text: string, move: Move) => HTMLElement} */
  const choice = (className, text, move) => {
    const button = element("button", className, text);
    button.dataset.move = String(move.index);
    return button;
  };
  const worst = worstMove(game, side);
  if (!worst) return "";
  const better = betterThan(worst);
  const advice = better ? choice("advice", `Better: ${labelOfMoves(wholeTurn(better))}`, better) : "";
  return element("p", "worst", element("span", "", `${side}’s worst `), choice("", nameOfTurn(worst), worst), " ", advice);
}

/** @type {(game: Game, review: Summary) => HTMLElement} */
function figuresOf({ mainLine }, review) {
  /** @type {(verdict: string) => (side: Side) => string} */
  const tally = (verdict) => (side) =>
    String(mainLine.filter((move) => move.mover === side && move.mark === verdict).length);
  /** @type {(points?: number) => string | undefined} */
  const signed = (points) =>
    points?.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 2, maximumFractionDigits: 2 });
  /** @type {[string, string, (side: Side) => string | undefined][]} */
  const figures = [
    ["", "Accuracy", (side) => (review[side].accuracy === undefined ? undefined : percent(review[side].accuracy))],
    ["inaccuracy", "Inaccuracies", tally("inaccuracy")],
    ["mistake", "Mistakes", tally("mistake")],
    ["blunder", "Blunders", tally("blunder")],
    ["", "Points lost by errors", (side) => review[side].loss.toFixed(2)],
    ["", "Points from the dice", (side) => signed(review[side].luck)],
  ];
  const known = figures.filter(([, , figure]) => BOTH_SIDES.some(figure));
  const rows = known.map(([className, name, figure]) =>
    element(
      "tr",
      className,
      element("th", "", name),
      ...BOTH_SIDES.map((side) => element("td", "", figure(side) ?? "–")),
    ),
  );
  const heads = element("tr", "", element("td", ""), ...BOTH_SIDES.map((side) => element("th", "", side)));
  return element("table", "figures", heads, ...rows);
}

/** Takes a `game` with a review and the index of its `current` move, and fires `choose` as the list of moves does. */
export class GameReview extends HTMLElement {
  /** @type {Game | undefined} */
  #game;
  #current = 0;

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const index = /** @type {Element} */ (event.target).closest("button")?.dataset.move;
      if (index) this.#choose(Number(index));
    });
  }

  get game() {
    return this.#game;
  }

  set game(game) {
    if (game === this.#game) return;
    this.#game = game;
    this.replaceChildren();
    if (!game?.review) return;
    const [chance, ...bars] = seriesOf(game).map((data) => {
      const chart = Object.assign(new Chart(), { data });
      chart.addEventListener("choose", (event) =>
        this.#choose(game.mainLine[/** @type {CustomEvent} */ (event).detail].index),
      );
      return chart;
    });
    const summary = element("p", "summary", game.review.summary ?? "");
    const worst = BOTH_SIDES.map((side) => worstLine(game, side));
    this.append(chance, ...bars, summary, ...worst, figuresOf(game, game.review));
    this.current = this.#current;
  }

  get current() {
    return this.#current;
  }

  set current(index) {
    this.#current = index;
    const move = this.#game?.moves[index];
    if (!this.#game || !move) return;
    for (const chart of this.children) if (chart instanceof Chart) chart.current = onMainLine(this.#game, move).ply;
  }

  /** @type {(index: number) => void} */
  #choose(index) {
    this.dispatchEvent(new CustomEvent("choose", { detail: index, bubbles: true }));
  }
}

customElements.define("rookroll-review", GameReview);
