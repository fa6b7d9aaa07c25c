// The dice, as they roll and as something to choose.

import { button } from "./controls.js";
import { h } from "./draw.js";
import { diceOf } from "./game.js";
import { piece } from "./icons.js";

/** @import { View } from "./draw.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { BoardView, Color } from "./messages.js" */

/** @typedef {NonNullable<BoardView["roll"]>} Rolls */

/** What each face is called. */
export const FACES = ["pawn", "knight", "bishop", "rook", "queen", "king"];
/** Of a turn's rolls, the last few are shown. */
export const MOST_ROLLS_SHOWN = 4;

/** @type {(face: number | string, options?: { isSpent?: boolean }) => View} */
export const die = (face, { isSpent = false } = {}) =>
  h(
    "svg.face",
    {
      class: { spent: isSpent },
      viewBox: "0 0 68 68",
      role: "img",
      "aria-label": isSpent ? `roll ${face}, spent` : `roll ${face}`,
    },
    h("use", { href: `#die-${Number(face)}` }),
  );

/** A die in the air shows no face. */
const tumblingDie = () => h("span.die.tumbling", { role: "img", "aria-label": "The die is rolling" }, h("i"));

/** @type {(board: BoardView) => boolean} Whether every die of the turn is known. */
export const isRolled = ({ roll }) => roll !== null && roll.effect !== "more";

/** @type {(roll: Rolls) => number} How often the dice are seen to land. Several land at once. */
export const landingsOf = ({ count, faces }) => (count > 1 ? 1 : Math.min(faces.length, MOST_ROLLS_SHOWN));

/** @type {(game: Game, move: Move) => View} The dice of a recorded move's turn. */
export const recordedDice = (game, move) =>
  diceOf(move)
    .slice(game.dice > 1 ? 0 : -MOST_ROLLS_SHOWN)
    .map(({ face, isSpent }) => die(face, { isSpent }));

/** @type {(roll: Rolls, isInTheAir: boolean) => View} Each shows its piece, and greys out when it is spent. */
function drawSeveral({ color, count, faces, spent, effect }, isInTheAir) {
  const dice = Array.from({ length: count }, (_, index) => {
    const face = faces[index];
    if (isInTheAir) return tumblingDie();
    if (!face) return h("span.die.blank", { role: "img", "aria-label": "Not rolled yet" });
    const isSpent = spent[index];
    return h(
      "span.die",
      { class: { spent: isSpent, void: effect === "pass" } },
      piece(FACES[face - 1], color),
      die(face, { isSpent }),
    );
  });
  return h("div.roll.several", dice);
}

/**
 * A turn's rolls in order. Those without a move are struck out.
 * @type {(roll: Rolls, options?: { inTheAir?: number }) => View} So many of the last rolls have not landed yet.
 */
export function drawRoll(roll, { inTheAir = 0 } = {}) {
  if (roll.count > 1) return drawSeveral(roll, inTheAir > 0);
  const { color, faces, effect } = roll;
  const shown = faces.slice(-MOST_ROLLS_SHOWN);
  const landed = shown.slice(0, Math.max(0, shown.length - inTheAir));
  const dice = landed.map((face, index) => {
    const isLast = index === shown.length - 1;
    const isVoid = !isLast || effect !== "move";
    return h("span.die", { class: { last: isLast, void: isVoid } }, die(face), isLast && piece(FACES[face - 1], color));
  });
  return h("div.roll", dice, inTheAir > 0 && tumblingDie());
}

/**
 * With `chosen`, a face stays pressed. Of several dice, two taps on one face are a double.
 * @type {(color: Color, choose: (face: number) => void, options: { count: number, chosen?: number }) => View}
 */
export function facePicker(color, choose, { count, chosen }) {
  const buttons = FACES.map((role, index) => {
    const face = index + 1;
    const isOn = chosen === undefined ? undefined : chosen === face;
    return button([die(face), piece(role, color)], () => choose(face), {
      name: `Roll ${face}, ${role}`,
      isOn,
      once: count === 1,
    });
  });
  return h("div.picker", { role: "group", "aria-label": count > 1 ? "The dice" : "The die" }, buttons);
}
