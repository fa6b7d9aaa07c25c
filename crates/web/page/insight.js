// What the AI says on the analysis board: the engine's lines, and the review.

import { drawDie } from "./board.js";
import { element } from "./dom.js";
import { edit } from "./editing.js";
import { pathOf } from "./hub.js";
import { icon } from "./icons.js";
import { button, link } from "./widgets.js";

/** @import { Game, Move } from "./game.js" */
/** @import { EngineLine, Lines, Source } from "./messages.js" */

/** @type {(line: EngineLine) => HTMLElement} */
function lineButton({ face, uci, value, text }) {
  const play = () => {
    if (face) edit({ type: "roll", face });
    edit({ type: "move", text: uci });
  };
  return button("plain", play, face ? drawDie(String(face)) : "", element("b", "", value), element("span", "", text));
}

/** @type {(found: Lines | undefined) => HTMLElement[]} */
export function drawLines(found) {
  if (!found) return [element("p", "note", "Thinking…")];
  if (found.lines.length === 0) return [element("p", "note", "The game is over here.")];
  const bar = Object.assign(element("progress", "lead"), { value: found.score, ariaLabel: "White’s chance" });
  const words = `White ${Math.round(100 * found.score)}% · depth ${found.depth}`;
  return [
    element("p", "note", bar, words),
    element("div", found.lines[0].face ? "by-face" : "", ...found.lines.map(lineButton)),
  ];
}

/** @type {(game: Game, event: MouseEvent) => Move | undefined} The move that a tap in the review means. */
export function moveInReview({ mainLine }, event) {
  const target = /** @type {Element} */ (event.target).closest("[data-ply], figure");
  if (!(target instanceof HTMLElement)) return undefined;
  const { left, width } = target.getBoundingClientRect();
  const move = mainLine[Number(target.dataset.ply ?? Math.floor((mainLine.length * (event.clientX - left)) / width))];
  const better = target.dataset.better && target.textContent?.split(" ").at(-1);
  return better ? move.previous?.children.find((other) => other.label.startsWith(better)) : move;
}

/** @type {(charts: string, source: Source | null) => HTMLElement} */
export function drawReview(charts, source) {
  const holder = element("div", "");
  // The hub has escaped the record's text, as it does for an exported page.
  holder.innerHTML = charts;
  if (holder.querySelector(".worst")) {
    const next = button("", () => edit({ type: "next-mistake" }), "Next mistake");
    const retry = source
      ? link("button primary", `#/practice/${pathOf(source)}`, icon("target"), "Retry mistakes")
      : "";
    holder.querySelector(".charts")?.before(element("div", "row", retry, next));
  }
  return holder;
}
