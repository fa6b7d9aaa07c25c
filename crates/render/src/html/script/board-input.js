// The board's pointer and keys: tapping, dragging, drawing with the right button, and going from square to square.

import { squareShownAt, toggleMark } from "./board-shapes.js";

/** @import { BoardState } from "./board-moves.js" */
/** @import { Brush, Color } from "./board-shapes.js" */

/** @type {Record<string, { across: number, down: number }>} */
const CURSOR_STEPS = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};
/** A press that moves fewer pixels is a tap. */
const TAP_SLACK = 5;
const RIGHT_BUTTON = 2;

/** @type {(board: Element, clientX: number, clientY: number) => { x: number, y: number }} In squares from the top left. */
function pointOnBoard(board, clientX, clientY) {
  const { left, top, width } = board.getBoundingClientRect();
  return { x: (8 * (clientX - left)) / width, y: (8 * (clientY - top)) / width };
}

/** @type {(board: Element, orientation: Color, clientX: number, clientY: number) => string} Empty off the board. */
export function squareAtPoint(board, orientation, clientX, clientY) {
  const { x, y } = pointOnBoard(board, clientX, clientY);
  const isOnBoard = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
  return isOnBoard ? squareShownAt(8 * Math.floor(y) + Math.floor(x), orientation) : "";
}

/** @type {(event: PointerEvent) => Brush} */
function brushOfKeys({ shiftKey, ctrlKey, altKey, metaKey }) {
  const isRed = shiftKey || ctrlKey;
  if (altKey || metaKey) return isRed ? "yellow" : "blue";
  return isRed ? "red" : "green";
}

/**
 * The handlers for the element that holds the 64 squares. The board is drawn again after each.
 * @param {BoardState} state
 * @param {Element} board
 */
export function boardHandlers(state, board) {
  /** @type {{ x: number, y: number, wasSelected: boolean } | undefined} */
  let press;
  /** A click that follows a press has been dealt with. Any other comes from a key or a screen reader. */
  let wasPressed = false;
  /** @type {(event: PointerEvent) => string} */
  const under = (event) => squareAtPoint(board, state.props.orientation, event.clientX, event.clientY);

  /** @type {(event: PointerEvent, square: string) => void} */
  function beginMove(event, square) {
    wasPressed = true;
    state.dropped = "";
    if (!state.mayPick(square) || state.isTarget(square)) return state.tap(square);
    press = { x: event.clientX, y: event.clientY, wasSelected: square === state.selected };
    state.cancel();
    state.select(square);
  }

  /** @type {(square: string, wasSelected: boolean) => void} */
  function endMove(square, wasSelected) {
    const wasDragged = state.held !== undefined;
    if (wasDragged && square !== state.selected) {
      state.dropped = square;
      return state.send(square);
    }
    if (state.props.isFree && !wasDragged) state.tap(state.selected);
    const staysSelected = !state.props.isFree && (wasDragged || !wasSelected);
    state.select(staysSelected ? state.selected : "");
  }

  return {
    /** @param {PointerEvent} event */
    pointerdown(event) {
      const square = under(event);
      if (!event.isPrimary || !square) return;
      if (event.button === 0) beginMove(event, square);
      if (event.button === RIGHT_BUTTON) {
        if (state.premove.length === 0) state.sketch = { from: square, color: brushOfKeys(event) };
        state.cancel();
      }
      if (press || state.sketch) /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    },
    /** @param {PointerEvent} event */
    pointermove(event) {
      if (!event.isPrimary) return;
      if (state.sketch) state.sketch = { ...state.sketch, to: under(event) || state.sketch.to };
      if (!press || !state.selected) return;
      const isDragged = state.held || Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP_SLACK;
      if (isDragged) state.held = pointOnBoard(board, event.clientX, event.clientY);
    },
    /** @param {PointerEvent} event */
    pointerup(event) {
      if (!event.isPrimary) return;
      const square = under(event);
      if (state.sketch && square) state.setMarks(toggleMark(state.props.marks, { ...state.sketch, to: square }));
      if (press && state.selected) endMove(square, press.wasSelected);
      state.sketch = undefined;
      press = undefined;
    },
    pointercancel() {
      state.held = undefined;
      state.sketch = undefined;
      press = undefined;
      wasPressed = false;
    },
    /** @param {MouseEvent} event */
    click(event) {
      const { square } = /** @type {HTMLElement} */ (event.target).dataset;
      if (square && (!wasPressed || event.detail === 0)) state.tap(square);
      wasPressed = false;
    },
    /** @param {Event} event A square takes the focus only from the keyboard, so after a click the arrows are the page's. */
    mousedown: (event) => event.preventDefault(),
    /** @param {Event} event */
    contextmenu: (event) => event.preventDefault(),
    /** @param {KeyboardEvent} event */
    keydown(event) {
      if (event.key === "Escape") state.cancel();
      const step = CURSOR_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const squares = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
      const index = squares.findIndex((square) => square === event.target);
      const column = Math.min(7, Math.max(0, (index % 8) + step.across));
      const row = Math.min(7, Math.max(0, Math.floor(index / 8) + step.down));
      state.cursor = 8 * row + column;
      squares[state.cursor].focus();
    },
  };
}
