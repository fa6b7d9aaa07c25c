// A second tap must not work whatever has slid under the finger since the first.

const CONTROLS = "button, a, label, input, select, summary, dialog, rookroll-board";
const SECOND_TAP_MS = 500;
const SECOND_TAP_PIXELS = 48;

/** @typedef {{ time: number, x: number, y: number, control: Element, name: string, box: DOMRect }} Tap */

/** @type {(control: Element) => string} A button that now says something else is another control. */
const nameOfControl = (control) =>
  control.matches("button, a") ? (control.getAttribute("aria-label") ?? control.textContent ?? "") : "";

/** @type {(first: Tap, event: PointerEvent, control: Element | null) => boolean} */
function isStray(first, { timeStamp, clientX: x, clientY: y }, control) {
  const { left, right, top, bottom } = first.box;
  const isSoon = timeStamp - first.time < SECOND_TAP_MS;
  const isNear = Math.hypot(x - first.x, y - first.y) < SECOND_TAP_PIXELS;
  const isWhereItWas = x >= left && x <= right && y >= top && y <= bottom;
  if (!isSoon || !isNear || !isWhereItWas) return false;
  return control !== first.control || nameOfControl(control) !== first.name || control.hasAttribute("data-once");
}

export function dropSecondTaps() {
  /** @type {Tap | undefined} */
  let first;
  let isDropped = false;
  let isMouse = false;

  /** @type {(event: PointerEvent) => void} */
  function press(event) {
    // Inside the board, the target is the board itself.
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    isMouse = event.pointerType === "mouse";
    isDropped = first !== undefined && isStray(first, event, control);
    if (isDropped && !isMouse) return event.stopPropagation();
    first = undefined;
    if (!control) return;
    const box = control.getBoundingClientRect();
    first = { time: event.timeStamp, x: event.clientX, y: event.clientY, control, name: nameOfControl(control), box };
  }

  /** @type {(event: MouseEvent) => void} The system counts a mouse's double clicks, and a key's click counts none. */
  function drop(event) {
    if (!isDropped || event.detail < (isMouse ? 2 : 1)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", press, true);
  addEventListener("mousedown", drop, true);
  addEventListener("click", drop, true);
}
