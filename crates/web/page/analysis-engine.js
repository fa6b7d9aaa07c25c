// What the engine says on the analysis board: its bar, its arrows and its lines.

import { edit } from "./analysis-moves.js";
import { shapeOf } from "./board-shapes.js";
import { die, isRolled } from "./dice.js";
import { h } from "./draw.js";
import { diceCount } from "./rule-chooser.js";
import { percent } from "./words.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { Shape } from "./board-shapes.js" */
/** @import { View } from "./draw.js" */
/** @import { EngineLine } from "./messages.js" */

/** A move that gives away more of the winning chance gets no arrow. */
const NEARLY_AS_GOOD = 0.05;

/** @type {(board: Board) => View} It keeps its room when nothing is known, so that the board does not shift. */
export function drawGauge({ screen, move, score, bottom }) {
  const chance = screen.is_engine_on ? score : move.chance;
  if (chance === undefined) return h("div.evaluation.unknown");
  return h("div.evaluation", {
    class: { flipped: bottom === "Black" },
    style: { "--chance": percent(chance) },
    role: "meter",
    title: `White’s winning chance is ${percent(chance)}`,
    "aria-label": "White’s winning chance",
    "aria-valuenow": Math.round(100 * chance),
  });
}

/** @type {(board: Board) => Shape[]} Before the roll, no one move is best. */
export function engineArrows({ screen, lines }) {
  const isBeforeRoll = screen.game === "dice" && !isRolled(screen.view.board);
  if (!screen.is_engine_on || !lines || isBeforeRoll) return [];
  const [best] = lines.lines;
  if (best?.moves.length > 1) return best.moves.map((uci) => shapeOf(uci, "green"));
  const sound = lines.lines.filter(({ score }) => lines.lines[0].score - score <= NEARLY_AS_GOOD);
  return sound.map(({ uci }, rank) => shapeOf(uci, "green", rank > 0));
}

/** @type {(line: EngineLine, place: number) => View} */
function drawLine({ dice, moves, value, text }, place) {
  const onclick = () => edit({ type: "line", place, rolls: dice, moves, plies: moves.length });
  const faces = dice.map((face) => die(face));
  return h("button.engine-line", { type: "button", onclick }, faces, h("b", value), h("span", text));
}

/** @type {(board: Board) => View} */
export function drawLines({ screen, move, lines, progress }) {
  if (!screen.is_engine_on) return null;
  const waiting = progress === null ? "Thinking…" : "The engine goes on after the review.";
  const found =
    lines && `${lines.tables?.text ?? `White’s winning chance ${percent(lines.score)}`} · depth ${lines.depth}`;
  return h(
    "section.card.engine",
    { "aria-label": "The engine" },
    h("p.note", lines?.lines.length === 0 ? "The game is over here." : (found ?? waiting)),
    h(
      "div",
      { class: { "by-face": screen.game === "dice" && screen.rule !== "three", "by-roll": diceCount(screen.rule) > 1 } },
      lines?.lines.map((line) => drawLine(line, move.place)),
    ),
  );
}
