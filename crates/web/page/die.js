// The die, as it rolls and as something to choose.

import { drawDie } from "./board.js";
import { element } from "./dom.js";
import { piece } from "./icons.js";
import { button } from "./widgets.js";

/** @import { Color, Roll } from "./messages.js" */

/** What each face is called. */
export const FACES = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const MOST_SHOWN = 4;
const ROLL_MS = 380;

/** @type {(roll: Roll, isNew: boolean) => HTMLElement} The rolls in turn. Those without a move are struck out. */
export function drawRoll({ color, faces, effect }, isNew) {
  const shown = faces.slice(-MOST_SHOWN);
  const dice = shown.map((face, index) => {
    const isLast = index === shown.length - 1;
    const classes = `die ${isLast ? "last" : ""} ${isLast && effect === "move" ? "" : "void"}`;
    const die = element("span", classes, drawDie(String(face)), piece(FACES[face - 1], color));
    if (isNew && !matchMedia("(prefers-reduced-motion)").matches) {
      const tumble = { transform: ["translateY(-14px) rotate(-200deg) scale(.4)", "none"], opacity: [0, 1] };
      die.animate(tumble, {
        duration: ROLL_MS,
        delay: index * ROLL_MS,
        easing: "cubic-bezier(.2, .8, .3, 1.1)",
        fill: "backwards",
      });
    }
    return die;
  });
  return element("div", "roll", ...dice);
}

/** @type {(color: Color, choose: (face: number) => void, chosen?: number) => HTMLElement} */
export function facePicker(color, choose, chosen) {
  const buttons = FACES.map((role, index) => {
    const made = button("", () => choose(index + 1), drawDie(String(index + 1)), piece(role, color));
    made.setAttribute("aria-label", `Roll ${index + 1}, ${role}`);
    if (chosen !== undefined) made.setAttribute("aria-pressed", String(chosen === index + 1));
    return made;
  });
  return element("div", "picker", ...buttons);
}
