// The buttons under a board, for each of its modes.

import { h } from "../elements/draw.js";
import { lineFrom } from "../elements/game.js";

/** @import { View } from "../elements/draw.js" */
/** @import { BoardElement } from "./element.js" */
/** @import { Sitting } from "./sitting.js" */

const ICONS = {
  Start: "M5 4v12M15 4l-6 6 6 6",
  Back: "M13 4l-6 6 6 6",
  Forward: "M7 4l6 6-6 6",
  End: "M15 4v12M5 4l6 6-6 6",
  "Flip the board": "M6 16V4M3 7l3-3 3 3M14 4v12M11 13l3 3 3-3",
};

const SECOND_TAP_MS = 500;

/** @type {WeakMap<EventTarget, { name: string, time: number }>} */
const lastPresses = new WeakMap();

/** @type {(event: MouseEvent, time: number) => boolean} A key's click counts 0, and some browsers count every tap as 1. */
function isSecondTap({ detail, timeStamp }, time) {
  return detail > 1 || (detail === 1 && timeStamp - time < SECOND_TAP_MS);
}

/** @type {(name: string, press: () => void, isAllowed?: boolean) => View} It is never disabled, which would drop the focus. */
export function button(name, press, isAllowed = true) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    const target = /** @type {EventTarget} */ (event.currentTarget);
    const last = lastPresses.get(target);
    // "Resign" turns into "New game", which the second half of a double tap must not press.
    const isStray = last && last.name !== name && isSecondTap(event, last.time);
    if (!isAllowed || isStray) return;
    lastPresses.set(target, { name, time: event.timeStamp });
    press();
  }
  const path = Reflect.get(ICONS, name);
  const props = { type: "button", part: "button", "aria-disabled": !isAllowed, onclick };
  if (!path) return h("button", props, name);
  const icon = h("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: path }));
  return h("button.icon", { ...props, "aria-label": name, title: name }, icon);
}

/** @type {(element: BoardElement, sitting: Sitting) => View} */
function viewerButtons(element, sitting) {
  const { previous, children } = sitting.move;
  return [
    button("Start", () => element.go(0), previous !== null),
    button("Back", () => element.back(), previous !== null),
    button("Forward", () => element.forward(), children.length > 0),
    button("End", () => sitting.go(lineFrom(sitting.move).pop()), children.length > 0),
  ];
}

/** @type {(element: BoardElement, sitting: Sitting) => View} */
function sessionButtons(element, sitting) {
  const { play, puzzle } = sitting.screen;
  const isSolving = puzzle?.phase === "solving";
  const mayUndo = play?.may.undo ?? puzzle?.may_undo;
  const takeBack = () => sitting.act({ type: mayUndo ? "undo" : "take-back" });
  if (!play) {
    return [
      button("Hint", () => sitting.act({ type: "hint" }), isSolving),
      button("Solution", () => sitting.act({ type: "solution" }), isSolving),
      mayUndo ? button("Take back", takeBack) : button("Again", () => element.restart()),
    ];
  }
  const end = play.claim
    ? button("Claim a draw", () => sitting.act({ type: "claim" }))
    : button("Resign", () => sitting.act({ type: "resign" }), sitting.last.ply > 0);
  return [
    button("Take back", takeBack, mayUndo || play.may.take_back),
    play.phase === "over" ? button("New game", () => element.restart()) : end,
  ];
}

/** @type {(element: BoardElement, sitting: Sitting) => View} */
export const drawControls = (element, sitting) =>
  h(
    "div.controls",
    { part: "controls", role: "group", "aria-label": "Controls" },
    sitting.view ? sessionButtons(element, sitting) : viewerButtons(element, sitting),
    button("Flip the board", () => element.flip()),
  );

/** @type {(element: BoardElement, games: number) => View} For a text with several games. */
export function drawPager(element, games) {
  const number = Number(element.getAttribute("game") || 1);
  const turnTo = (/** @type {number} */ next) => () => element.setAttribute("game", String(next));
  return (
    games > 1 &&
    h(
      "div.controls",
      { part: "controls", role: "group", "aria-label": "Games" },
      button("Previous", turnTo(number - 1), number > 1),
      h("span", `${number} of ${games}`),
      button("Next", turnTo(number + 1), number < games),
    )
  );
}
