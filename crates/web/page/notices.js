// What the page says in passing, and what it hands to the person.

import { h } from "./draw.js";
import { redraw, today } from "./hub.js";

const TOAST_MS = 5000;
const KEEP_DOWNLOAD_MS = 60_000;

let toasted = "";
let toastTimer = 0;
let spoken = { text: "", number: 0 };

export const drawNotices = () => [
  h("p", { id: "toast", role: "status" }, toasted),
  // Each sentence is a new element, so that the same one is read out again.
  h("p.unseen", { id: "spoken", "aria-live": "polite" }, h("span", { key: spoken.number }, spoken.text)),
];

/** @type {(text: string) => void} */
export function toast(text) {
  toasted = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = window.setTimeout(() => toast(""), TOAST_MS);
  redraw();
}

/** @type {(text: string) => void} For a screen reader alone. */
export function speak(text) {
  if (text) spoken = { text, number: spoken.number + 1 };
  redraw();
}

/** @type {(stem: string, extension: string) => string} */
export const datedName = (stem, extension) => `${stem}-${today().replaceAll(".", "-")}.${extension}`;

/** @type {(name: string, text: string | string[]) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text].flat(), { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** @type {(text: string) => boolean} A page on plain HTTP has no `navigator.clipboard`. */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const holder = Object.assign(document.createElement("textarea"), {
    value: text,
    className: "unseen",
    readOnly: true,
  });
  (focused?.closest("dialog") ?? [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

/** @type {(text: string) => Promise<void>} */
export async function copy(text) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    isCopied = copyBySelection(text);
  }
  toast(isCopied ? "Copied." : "This browser does not allow copying.");
}
