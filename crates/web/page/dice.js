// The die, as it rolls and as something to choose.

import { button } from "./controls.js";
import { h } from "./draw.js";
import { piece } from "./icons.js";

/** @import { View } from "./draw.js" */
/** @import { BoardView, Color } from "./messages.js" */

/** @typedef {NonNullable<BoardView["roll"]>} Rolls */

/** What each face is called. */
export const FACES = ["pawn", "knight", "bishop", "rook", "queen", "king"];
/** Of a turn's rolls, the last few are shown. */
export const MOST_ROLLS_SHOWN = 4;

/** @type {(face: number | string) => View} */
export const die = (face) =>
  h(
    "svg.face",
    { viewBox: "0 0 68 68", role: "img", "aria-label": `roll ${face}` },
    h("use", { href: `#die-${Number(face)}` }),
  );

/** A die in the air shows no face. */
const tumblingDie = () => h("span.die.tumbling", { role: "img", "aria-label": "The die is rolling" }, h("i"));

/**
 * A turn's rolls in order. Those without a move are struck out.
 * @type {(roll: Rolls, options?: { inTheAir?: number }) => View} So many of the last rolls have not landed yet.
 */
export function drawRoll({ color, faces, effect }, { inTheAir = 0 } = {}) {
  const shown = faces.slice(-MOST_ROLLS_SHOWN);
  const landed = shown.slice(0, Math.max(0, shown.length - inTheAir));
  const dice = landed.map((face, index) => {
    const isLast = index === shown.length - 1;
    const isVoid = !isLast || effect !== "move";
    return h("span.die", { class: { last: isLast, void: isVoid } }, die(face), isLast && piece(FACES[face - 1], color));
  });
  return h("div.roll", dice, inTheAir > 0 && tumblingDie());
}

/** @type {(color: Color, choose: (face: number) => void, chosen?: number) => View} With `chosen`, a face stays pressed. */
export function facePicker(color, choose, chosen) {
  const buttons = FACES.map((role, index) => {
    const face = index + 1;
    const isOn = chosen === undefined ? undefined : chosen === face;
    return button([die(face), piece(role, color)], () => choose(face), {
      name: `Roll ${face}, ${role}`,
      isOn,
      once: true,
    });
  });
  return h("div.picker", { role: "group", "aria-label": "The die" }, buttons);
}
