// Dialogs. They are drawn from state with the rest of the page, and one may open over another.

import { button, field, form, iconButton } from "./controls.js";
import { h } from "./draw.js";
import { redraw } from "./hub.js";
import { recall, remember } from "./preferences.js";

/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */

/** @typedef {{ id: number, title: string, draw: (close: () => void) => View, element?: HTMLDialogElement }} Sheet */

/** @type {Sheet[]} */
let sheets = [];
let lastId = 0;

/** @type {(sheet: Sheet) => void} */
function closeSheet(sheet) {
  sheets = sheets.filter((other) => other !== sheet);
  // This gives the focus back to where it was.
  sheet.element?.close();
  redraw();
}

export function closeSheets() {
  for (const sheet of [...sheets].reverse()) closeSheet(sheet);
}

/** @type {(title: string, draw: (close: () => void) => View) => () => void} Gives the function that closes it. */
export function openSheet(title, draw) {
  lastId += 1;
  const sheet = { id: lastId, title, draw };
  sheets.push(sheet);
  redraw();
  return () => closeSheet(sheet);
}

/** @type {(notices: View) => View} The notices go in the topmost sheet, as all that is under it is dimmed and mute. */
export function drawSheets(notices) {
  /** @type {(sheet: Sheet) => View} */
  const drawSheet = (sheet) => {
    const close = () => closeSheet(sheet);
    const props = {
      key: sheet.id,
      "aria-label": sheet.title,
      created(/** @type {HTMLDialogElement} */ element) {
        sheet.element = element;
        element.showModal();
        // The focus may have gone to its last button.
        element.scrollTop = 0;
      },
      onclose: close,
      onmousedown: (/** @type {Event} */ event) => event.target === sheet.element && close(),
    };
    const head = h("header", h("h2", sheet.title), iconButton("close", "Close", close));
    return h("dialog", props, h("div", head, sheet.draw(close)), sheet === sheets.at(-1) && notices);
  };
  return [sheets.length === 0 && notices, sheets.map(drawSheet)];
}

/** @type {(close: () => void, act: () => void) => () => void} */
export const closeThen = (close, act) => () => {
  close();
  act();
};

/** @type {(title: string, tools: Tool[]) => () => void} */
export const showMenu = (title, tools) =>
  openSheet(title, (close) =>
    h(
      "div.menu",
      tools.map(({ icon, label, act, isOff, isOn }) =>
        button(label, closeThen(close, act), { icon, isOff, isOn, kind: "plain" }),
      ),
    ),
  );

/** @type {(asked: { question: string, detail?: string }, answers: [string, () => void][]) => () => void} */
export const chooseFirst = ({ question, detail }, answers) =>
  openSheet(question, (close) => [
    detail && h("p", detail),
    h(
      "div",
      { class: answers.length > 1 ? "stack" : "row answers" },
      answers.map(([label, act]) => button(label, closeThen(close, act), { kind: "primary" })),
      button("Cancel", close),
    ),
  ]);

/** @type {(asked: { question: string, detail?: string, answer: string }, act: () => void) => () => void} */
export const confirmFirst = (asked, act) => chooseFirst(asked, [[asked.answer, act]]);

/**
 * Asks for a text, and stays open until `deliver` has taken it.
 * @param {{ title: string, answer: string, value?: string, rows?: number, maxLength?: number, placeholder?: string, draft?: string }} asked
 *   Under the name `draft`, the text outlasts the sheet and a reload until it is delivered.
 * @param {(text: string) => Promise<string> | string | void} deliver Gives why it failed, if it did.
 */
export function askText({ title, answer, value = "", draft, ...props }, deliver) {
  let text = draft ? recall(`draft ${draft}`, value) : value;
  let trouble = "";
  let isSending = false;

  /** @type {(typed: string) => void} */
  function type(typed) {
    text = typed;
    if (draft) remember(`draft ${draft}`, typed === value ? undefined : typed);
  }

  async function submit() {
    if (isSending) return;
    const sent = text;
    isSending = true;
    trouble = (await deliver(sent)) ?? "";
    isSending = false;
    redraw();
    if (trouble || text !== sent) return;
    if (draft) remember(`draft ${draft}`, undefined);
    close();
  }

  const close = openSheet(title, () =>
    form(
      submit,
      field(title, text, type, { ...props, isBare: true, autofocus: true }),
      trouble && h("p.warning", { role: "alert" }, trouble),
      h("button.button.primary", { "aria-disabled": isSending || undefined }, answer),
    ),
  );
  return close;
}
