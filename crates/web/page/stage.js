// What playing, analysis and practice share: the board, its players, and the panel beside or under it.

import "./board-element.js";
import { link, toolbar } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";

/** @import { BoardProps } from "./board-moves.js" */
/** @import { Tool } from "./controls.js" */
/** @import { Props, View } from "./draw.js" */
/** @import { Color } from "./messages.js" */

/** @typedef {{ name: string, extras?: View, clock?: View, isToMove?: boolean }} StagePlayer */

/**
 * @typedef {object} Stage
 * @property {string} name The screen's class.
 * @property {string} heading For a screen reader.
 * @property {string} [phase]
 * @property {BoardProps & Props} board
 * @property {Record<Color, StagePlayer>} [players]
 * @property {View} [gauge] A narrow column beside the board.
 * @property {View} [aside] A column on the left of a wide screen, and otherwise the end of the page.
 * @property {View} status On a phone its height is fixed, so that the tools never move.
 * @property {Tool[]} tools
 * @property {View} [panel]
 */

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @type {(player: StagePlayer, color: Color, end: "near" | "far") => View} */
const drawPlayer = ({ name, extras, clock, isToMove }, color, end) =>
  h(
    "div.player",
    { class: { [color]: true, [end]: true, "to-move": isToMove } },
    h("b", { title: name }, name),
    h("span.extras", extras),
    h("span.clock", clock),
  );

/** @type {(stage: Stage) => View} */
export function drawStage({ name, heading, phase, board, players, gauge, aside, status, tools, panel }) {
  const near = board.orientation ?? "white";
  const far = opposite(near);
  const classes = { [name]: true, flipped: near === "black", "with-gauge": gauge, "with-aside": aside };
  return h(
    "div.stage",
    { class: classes, "data-phase": phase },
    h("h1.unseen", heading),
    players && drawPlayer(players[far], far, "far"),
    h("div.table", gauge && h("div.gauge", gauge), h("rookroll-board", board)),
    players && drawPlayer(players[near], near, "near"),
    h("section.status", status),
    toolbar(tools),
    h("div.panel", panel),
    aside && h("aside", aside),
  );
}

/** @type {(play: (text: string) => void) => View} */
export function typedMove(play) {
  /** @type {(event: Event) => void} */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (/** @type {Element} */ (event.target).firstChild);
    // Without a connection the text stays, to be sent when it is back.
    if (!hub.isLive || !input.value.trim()) return;
    play(input.value);
    input.value = "";
  };
  const props = { placeholder: "Or type a move: Nf3", autocomplete: "off", autocapitalize: "off", spellcheck: false };
  return h("form.typing", { onsubmit }, h("input", { ...props, maxLength: 30, "aria-label": "Type a move" }));
}

/** @type {(why?: string) => View} What stands in for a screen that has not come yet, or that cannot. */
export function unopened(why) {
  if (!why) return h("p.waiting", "Loading…");
  const wayOut = hub.welcome.is_owner && hub.isLive && link("To the first screen", "#/", { kind: "primary" });
  return h("div.unopened", { role: "alert" }, h("h1", why), wayOut);
}
