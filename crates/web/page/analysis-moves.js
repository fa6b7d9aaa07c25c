// What a person does on the analysis board, as requests to the hub.

import { lineFrom, onMainLine } from "./game.js";
import { hub } from "./hub.js";
import { toast } from "./notices.js";
import { isFaulted } from "./words.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { Shape } from "./board-shapes.js" */
/** @import { Move } from "./game.js" */
/** @import { AnalysisAction } from "./messages.js" */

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
