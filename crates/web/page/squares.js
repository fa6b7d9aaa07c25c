// The board that takes moves: by tapping, dragging or keys. It offers the choices that it is given, and knows no others.

import { ROLES, corner, drawBoard, slide } from "./board.js";
import { element } from "./dom.js";
import { cellOf, squareOf } from "./game.js";
import { piece } from "./icons.js";
import { button, iconButton } from "./widgets.js";

/** @import { Diagram } from "./board.js" */
/** @import { Side } from "./game.js" */
/** @import { Choice, Color } from "./messages.js" */

/** @typedef {{ diagram: Diagram, bottom: Side, turn: Color, choices: Choice[], lightsUp: boolean }} Position */

/** @type {Record<string, [number, number]>} Rows and columns. */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** A press that moves fewer pixels is a tap. */
const SLACK = 5;

/** @type {(choice: Choice) => string} */
const fromOf = ({ uci }) => uci.slice(0, 2);
/** @type {(choice: Choice) => string} For castling in Chess960 it is the rook's square, as the king may not move at all. */
const toOf = ({ uci }) => uci.slice(2, 4);

/** @type {(uci: string, kind: "good" | "fair" | "bad") => string} For a diagram's drawings. */
export function arrow(uci, kind) {
  if (!/^([a-h][1-8]){2}/.test(uci)) return "";
  const [[x, y], [toX, toY]] = [uci.slice(0, 2), uci.slice(2, 4)].map((square) => corner(square, "White"));
  const length = Math.hypot(toX - x, toY - y);
  const place = `translate(${x + 50} ${y + 50}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
  return `<path class="arrow ${kind}" transform="${place}" d="M22 -9H${length - 42}V-26L${length - 2} 0L${length - 42} 26V9H22Z"/>`;
}

/** @param {(uci: string) => void} play */
export function createBoard(play) {
  /** @type {Position} */
  let position = {
    diagram: { cells: ".".repeat(64), squares: [] },
    bottom: "White",
    turn: "white",
    choices: [],
    lightsUp: false,
  };
  let selected = "";
  /** The square that a piece was last dragged to, where it need not glide. */
  let dropped = "";
  /** @type {{ x: number, y: number, wasSelected: boolean, isDragging: boolean } | undefined} */
  let press;
  let wasPressed = false;

  const picture = element("div", "picture");
  picture.setAttribute("aria-hidden", "true");
  const cells = Array.from({ length: 64 }, (_, index) =>
    Object.assign(element("button", ""), { tabIndex: index === 52 ? 0 : -1 }),
  );
  const grid = element("div", "squares", ...cells);
  grid.setAttribute("role", "group");
  grid.setAttribute(
    "aria-label",
    "Board. Arrow keys go from square to square; Enter picks a piece, and then its square.",
  );
  const promotion = Object.assign(element("div", "promotion"), { hidden: true });

  /** @type {(index: number) => string} */
  const squareAt = (index) => squareOf(position.bottom === "White" ? index : 63 - index);
  /** @type {(square: string) => Choice[]} */
  const movesTo = (square) =>
    position.choices.filter((choice) => fromOf(choice) === selected && toOf(choice) === square);
  /** @type {(square: string) => boolean} */
  const mayMove = (square) => position.choices.some((choice) => fromOf(choice) === square);

  function redraw() {
    const board = drawBoard(position.diagram, position.bottom);
    let tints = "";
    for (const [index, cell] of cells.entries()) {
      const square = squareAt(index);
      const letter = position.diagram.cells[cellOf(square)];
      const isTarget = movesTo(square).length > 0;
      const isMovable = mayMove(square);
      const man =
        letter === "." ? "" : `${letter === letter.toUpperCase() ? "white" : "black"} ${ROLES[letter.toLowerCase()]}`;
      const state = isTarget ? "move here" : square === selected ? "selected" : isMovable ? "may move" : "";
      cell.setAttribute("aria-label", [square, man, state].filter(Boolean).join(", "));
      cell.dataset.square = square;
      cell.className = isTarget ? `target ${man && "taken"}` : isMovable ? "movable" : "";
      const [x, y] = corner(square, position.bottom);
      if (square === selected) tints += `<rect class="selected" x="${x}" y="${y}" width="100" height="100"/>`;
      else if (isMovable && position.lightsUp)
        tints += `<rect class="lit" x="${x + 4}" y="${y + 4}" width="92" height="92" rx="12"/>`;
    }
    board.querySelector('[href^="#rr-"]')?.insertAdjacentHTML("beforebegin", tints);
    picture.replaceChildren(board);
    return board;
  }

  /** @type {(square: string) => void} */
  function select(square) {
    selected = square;
    promotion.hidden = true;
    redraw();
  }

  /** @type {(square: string) => void} */
  function tap(square) {
    const moves = movesTo(square);
    if (moves.length === 0) return select(mayMove(square) && square !== selected ? square : "");
    select("");
    if (moves.length === 1) return play(moves[0].uci);
    const order = ["queen", "rook", "bishop", "knight"];
    moves.sort((one, other) => order.indexOf(one.promotion ?? "") - order.indexOf(other.promotion ?? ""));
    const offers = moves.map(({ uci, promotion: role }) => {
      const offer = button("", () => [select(""), play(uci)], piece(role ?? "queen", position.turn));
      offer.setAttribute("aria-label", `Promote to a ${role}`);
      return offer;
    });
    promotion.replaceChildren(
      element(
        "div",
        "",
        ...offers,
        iconButton("close", "Cancel", () => select("")),
      ),
    );
    promotion.hidden = false;
    offers[0].focus({ preventScroll: true });
  }

  /** @type {(event: PointerEvent) => string} */
  function squareUnder({ clientX, clientY }) {
    const { left, top, width } = grid.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((offset) => Math.floor((8 * offset) / width));
    return Math.min(column, row) < 0 || Math.max(column, row) > 7 ? "" : squareAt(8 * row + column);
  }

  grid.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    wasPressed = true;
    dropped = "";
    const square = squareUnder(event);
    if (!mayMove(square) || movesTo(square).length > 0) return tap(square);
    press = { x: event.clientX, y: event.clientY, wasSelected: square === selected, isDragging: false };
    grid.setPointerCapture(event.pointerId);
    select(square);
  });
  grid.addEventListener("pointermove", (event) => {
    if (!press) return;
    press.isDragging ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK;
    const man = picture.querySelector(`[href^="#rr-"][data-square="${selected}"]`);
    if (!press.isDragging || !man) return;
    const { left, top, width } = grid.getBoundingClientRect();
    man.setAttribute("x", String((800 * (event.clientX - left)) / width - 10));
    man.setAttribute("y", String((800 * (event.clientY - top)) / width - 10));
    if (man.nextSibling) man.parentNode?.append(man);
  });
  grid.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { wasSelected, isDragging } = press;
    const square = squareUnder(event);
    press = undefined;
    if (square === selected) return select(wasSelected && !isDragging ? "" : selected);
    if (movesTo(square).length === 0) return select("");
    dropped = square;
    tap(square);
  });
  grid.addEventListener("pointercancel", () => {
    press = undefined;
    wasPressed = false;
    redraw();
  });
  // A square takes the focus only from the keyboard, so that after a click the arrow keys still step through the game.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
  grid.addEventListener("click", (event) => {
    const { square } = /** @type {HTMLElement} */ (event.target).dataset;
    if (square && (!wasPressed || event.detail === 0)) tap(square);
    wasPressed = false;
  });
  grid.addEventListener("keydown", (event) => {
    if (event.key === "Escape") select("");
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const index = cells.findIndex((cell) => cell === event.target);
    const [row, column] = [Math.floor(index / 8), index % 8].map((place, axis) =>
      Math.min(7, Math.max(0, place + STEPS[event.key][axis])),
    );
    for (const cell of cells) cell.tabIndex = -1;
    Object.assign(cells[8 * row + column], { tabIndex: 0 }).focus();
  });

  redraw();
  return {
    element: element("div", "board", picture, grid, promotion),
    /** @type {(next: Position, slides: boolean) => void} */
    draw(next, slides) {
      if (JSON.stringify(next) === JSON.stringify(position)) return;
      const isOther = next.diagram.cells !== position.diagram.cells;
      position = next;
      if (isOther || next.choices.length === 0) promotion.hidden = true;
      if (isOther || !mayMove(selected)) {
        selected = "";
        press = undefined;
      }
      const board = redraw();
      if (slides && next.diagram.squares[1] !== dropped) slide(board, next.diagram, next.bottom);
      if (isOther) dropped = "";
    },
  };
}
