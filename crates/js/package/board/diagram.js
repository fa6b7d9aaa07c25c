// A board that is only looked at. It needs no rules, so it shows any pieces.

import { colorOfMan, menOf } from "../elements/board-shapes.js";
import { MAN_NAMES } from "../elements/board-view.js";
import { h } from "../elements/draw.js";

/** @import { BoardProps } from "../elements/board-moves.js" */
/** @import { View } from "../elements/draw.js" */

/** @type {(fen: string) => undefined} */
export function checkPlacement(fen) {
  const ranks = fen.split(/\s/)[0].split("/");
  const isRank = (/** @type {string} */ rank) =>
    /^[pnbrqk.]{8}$/i.test(rank.replace(/[1-8]/g, (run) => ".".repeat(Number(run))));
  if (ranks.length !== 8 || !ranks.every(isRank)) throw new Error("a FEN starts with eight ranks of eight squares");
}

/** @type {(position: string) => string} "White: king e1, rook h1. Black: king e8." */
function inWords(position) {
  const men = [...menOf(position)];
  const sides = ["White", "Black"].map((side) => {
    const own = men.filter(([, letter]) => colorOfMan(letter) === side.toLowerCase());
    const named = Object.entries(MAN_NAMES).flatMap(([role, name]) =>
      own.filter(([, letter]) => letter.toLowerCase() === role).map(([square]) => `${name} ${square}`),
    );
    return `${side}: ${named.join(", ") || "no pieces"}.`;
  });
  return sides.join(" ");
}

/** @type {(props: BoardProps, label: string) => View} A screen reader gets its pieces as one picture's description. */
export const stillSquares = (props, label) =>
  h(
    "div.squares",
    { part: "board", role: "img", "aria-label": `${label} ${inWords(props.position ?? "")}` },
    h("rookroll-squares", { ...props, inert: true }),
  );
