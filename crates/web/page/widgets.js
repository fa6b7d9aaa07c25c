// Buttons, sheets and notices.

import { element, find } from "./dom.js";
import { icon } from "./icons.js";

/** @import { IconName } from "./icons.js" */

const TOAST_MS = 4500;
let toastTimer = 0;

/** @type {(className: string, act: () => void, ...children: (Node | string)[]) => HTMLButtonElement} */
export function button(className, act, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

/** @type {(name: IconName, label: string, act: () => void) => HTMLButtonElement} */
export function iconButton(name, label, act) {
  const made = button("plain", act, icon(name));
  made.setAttribute("aria-label", label);
  made.title = label;
  return made;
}

/** @type {(className: string, address: string, ...children: (Node | string)[]) => HTMLAnchorElement} */
export const link = (className, address, ...children) =>
  Object.assign(element("a", className, ...children), { href: address });

/** @type {(label: string, properties: Partial<HTMLInputElement>) => HTMLInputElement} */
export function input(label, properties) {
  const made = Object.assign(element("input", ""), { autocomplete: "off", placeholder: label }, properties);
  made.setAttribute("aria-label", label);
  return made;
}

/** @type {(title: string, note: string, isOn: boolean, change: (isOn: boolean) => void) => HTMLElement} */
export function toggle(title, note, isOn, change) {
  const box = Object.assign(element("input", ""), { type: "checkbox", checked: isOn });
  box.addEventListener("change", () => change(box.checked));
  return element("label", "option", box, element("span", "", element("b", "", title), element("small", "", note)));
}

/** @type {(className: string, submit: () => void, ...children: (Node | string)[]) => HTMLFormElement} */
export function form(className, submit, ...children) {
  const made = element("form", className, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return made;
}

/** @type {(title: string, ...children: (Node | string)[]) => HTMLDialogElement} A dialog that is gone once it is closed. */
export function sheet(title, ...children) {
  const head = element(
    "header",
    "",
    element("h2", "", title),
    iconButton("close", "Close", () => dialog.close()),
  );
  const dialog = element("dialog", "", element("div", "", head, ...children));
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(question: string, answer: string, act: () => void) => void} */
export function confirmThen(question, answer, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = sheet(
    question,
    element(
      "div",
      "row",
      button("", () => dialog.close(), "Cancel"),
      button("primary", agree, answer),
    ),
  );
}

/** @type {(title: string, field: HTMLInputElement | HTMLTextAreaElement, answer: string, act: (text: string) => void) => void} */
export function askText(title, field, answer, act) {
  const submit = () => {
    dialog.close();
    act(field.value);
  };
  field.setAttribute("aria-label", title);
  const dialog = sheet(title, form("stack", submit, field, element("button", "primary", answer)));
  field.focus();
}

/** @type {(text: string) => void} */
export function toast(text) {
  const holder = find("#toast");
  holder.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (holder.textContent = ""), TOAST_MS);
}

/** @type {(text: string) => void} For a screen reader alone. */
export function speak(text) {
  if (text) find("#spoken").textContent = text;
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  Object.assign(link("", address), { download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @type {(word: string) => string} */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {(number: number, thing: string) => string} */
export const count = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
