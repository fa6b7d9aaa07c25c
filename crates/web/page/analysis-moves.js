// What a person does on the analysis board, as requests to the hub.

import { lineFrom, onMainLine } from "./game.js";
import { hub } from "./hub.js";
import { toast } from "./notices.js";
import { recall, remember } from "./preferences.js";
import { isFaulted } from "./words.js";

/** @import { Board } from "./analysis.js" */
/** @import { Shape } from "./board-shapes.js" */
/** @import { Move, Side } from "./game.js" */
/** @import { AnalysisAction, AnalysisScreen } from "./messages.js" */

/** For how many games the side at the bottom is remembered. */
const MOST_FLIPS = 200;

/** @type {(action: AnalysisAction) => void} */
export const edit = (action) => hub.send({ type: "edit", action });

/** @type {(plies: number) => () => void} */
export const step = (plies) => () => edit({ type: "step", plies });

/** @type {(board: Board) => void} */
export const switchEngine = ({ screen }) => hub.send({ type: "engine", is_on: !screen.is_engine_on });

/** @type {(move: Move) => void} A line of the review's becomes a variation once it is entered. */
export function goTo(move) {
  let first = move;
  while (first.previous?.advice) first = first.previous;
  if (!move.advice || !first.previous) return edit({ type: "go", place: move.place });
  const moves = lineFrom(first).map(({ advice = "" }) => advice);
  const rolls = [...(first.rolls ?? "")].map(Number);
  edit({ type: "line", place: first.previous.place, rolls, moves, plies: move.ply - first.previous.ply });
}

/** @type {(board: Board) => void} After the last, it begins again. */
export function nextMistake({ game, move }) {
  const mistakes = game.mainLine.filter((played) => isFaulted(played) || played.tone);
  const { ply } = onMainLine(game, move);
  const here = move === game.mainLine[ply] ? ply : ply + 1;
  const next = mistakes.find((mistake) => mistake.ply > here) ?? mistakes[0];
  if (next) goTo(next);
  else toast("No move is marked as a mistake.");
}

/** @type {(marks: Shape[]) => void} */
export function drawShapes(marks) {
  const shapes = marks.map(({ from, to, color }) => color[0].toUpperCase() + from + (to && to !== from ? to : ""));
  edit({ type: "draw", shapes });
}

/** @type {(screen: AnalysisScreen) => string} */
const flipKey = ({ source }) => `${source?.id ?? ""}/${source?.number ?? ""}`;

/** @type {() => [string, Side][]} */
const flips = () => recall("flips", []);

/** @type {(screen: AnalysisScreen) => Side} The side that was at the bottom last time, or else the person's own. */
export function flipOf(screen) {
  const orientation = screen.tags.find(([name]) => name === "Orientation")?.[1].toLowerCase();
  const usual = (screen.side ?? orientation) === "black" ? "Black" : "White";
  return new Map(flips()).get(flipKey(screen)) ?? usual;
}

/** @type {(board: Board) => void} */
export function rememberFlip({ screen, bottom }) {
  const others = flips().filter(([key]) => key !== flipKey(screen));
  remember("flips", [...others, [flipKey(screen), bottom]].slice(-MOST_FLIPS));
}
