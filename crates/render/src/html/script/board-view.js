// The board's layers: squares, pieces, arrows, and the choice of a promotion.

import { wayOfChoice } from "./board-moves.js";
import { colorOfMan, drawShape, letterOfMan, placeOfSquare, squareShownAt } from "./board-shapes.js";
import { h } from "./draw.js";

/** @import { BoardState } from "./board-moves.js" */
/** @import { Props, View } from "./draw.js" */

/** @type {Record<string, string>} */
export const MAN_NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {(letter: string, props: Props) => View} */
const drawMan = (letter, props) =>
  h("svg.man", { viewBox: "0 0 100 100", ...props }, h("use", { href: `#rr-${letter}` }));

/** @type {(state: BoardState, index: number) => View} */
function drawSquare(state, index) {
  const { orientation, lastMove, pending, check, lightsUp } = state.props;
  const square = squareShownAt(index, orientation);
  const letter = state.men.get(square);
  const is = {
    dark: (index + Math.floor(index / 8)) % 2 === 1,
    last: (pending ? wayOfChoice(pending) : lastMove).includes(square),
    check: square === check && !pending,
    selected: square === state.selected,
    premove: state.premove.includes(square),
    target: state.isTarget(square),
    movable: !state.isPremoving && state.mayPick(square),
    premovable: state.isPremoving && state.mayPick(square),
    occupied: letter !== undefined,
  };
  const words = [
    square,
    letter && `${colorOfMan(letter)} ${MAN_NAMES[letter.toLowerCase()]}`,
    is.check && "in check",
    is.premove && "premove",
    is.selected && "selected",
    is.target && "move here",
    is.movable && !is.selected && !is.target && "may move",
  ];
  return h("button", {
    type: "button",
    class: { ...is, lit: is.movable && lightsUp && !state.selected },
    tabIndex: index === state.cursor ? 0 : -1,
    "aria-label": words.filter(Boolean).join(", "),
    "data-square": square,
    "data-rank": index % 8 === 0 ? square[1] : undefined,
    "data-file": index >= 56 ? square[0] : undefined,
  });
}

/** @type {(state: BoardState) => View} */
function drawMen({ men, selected, held, props }) {
  return [...men].sort().map(([square, letter]) => {
    const isHeld = held && square === selected;
    const place = isHeld ? { column: held.x - 0.5, row: held.y - 0.5 } : placeOfSquare(square, props.orientation);
    const style = { "--column": place.column, "--row": place.row };
    return drawMan(letter, {
      key: square + letter,
      class: { held: isHeld },
      style,
      "data-piece": letter,
      "data-at": square,
    });
  });
}

/** @type {(state: BoardState) => View} */
function drawBadge({ props: { badge, orientation } }) {
  if (!badge) return null;
  const { column, row } = placeOfSquare(badge.square, orientation);
  return h("span.badge", { style: { "--column": column, "--row": row, background: badge.color } }, badge.text);
}

/** @type {(state: BoardState, close: (uci?: string) => void) => View} The queen is where the finger already is. */
function drawPromotion({ promotion, men, props }, close) {
  if (!promotion) return null;
  const { column, row } = placeOfSquare(promotion.square, props.orientation);
  const color = colorOfMan(men.get(wayOfChoice(promotion.choices[0])[0]) ?? "P");
  /** @type {(label: string, step: number, uci: string | undefined, picture: View) => View} */
  const offer = (label, step, uci, picture) => {
    const style = { "--column": column, "--row": row < 4 ? row + step : row - step };
    return h("button", { type: "button", "aria-label": label, style, onclick: () => close(uci) }, picture);
  };
  const offers = promotion.choices.map(({ uci, promotion: role }, step) =>
    offer(`Promote to a ${role}`, step, uci, drawMan(letterOfMan(role ?? "queen", color), { "aria-hidden": true })),
  );
  const handlers = {
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(),
    onpointerdown: (/** @type {Event} */ event) => event.target === event.currentTarget && close(),
  };
  return h(
    "div.promotion",
    { role: "group", "aria-label": "Promotion", ...handlers },
    offers,
    offer("Cancel", offers.length, undefined, "×"),
  );
}

/** @type {(state: BoardState, listen: (squares: HTMLElement) => void, closePromotion: (uci?: string) => void) => View} */
export function drawBoardLayers(state, listen, closePromotion) {
  const { label, shapes, marks, orientation } = state.props;
  const help = `${label}. Arrow keys go from square to square; Enter picks a piece, and then its square.`;
  const squares = Array.from({ length: 64 }, (_, index) => drawSquare(state, index));
  const drawings = [...shapes, ...marks, ...(state.sketch ? [state.sketch] : [])];
  return [
    h(
      "div.squares",
      { role: "group", "aria-label": help, class: { premoving: state.isPremoving }, created: listen },
      squares,
    ),
    h(
      "div.layer",
      { "aria-hidden": true },
      drawMen(state),
      h(
        "svg.shapes",
        { viewBox: "0 0 800 800" },
        drawings.map((shape) => drawShape(shape, orientation)),
      ),
      drawBadge(state),
    ),
    drawPromotion(state, closePromotion),
  ];
}
