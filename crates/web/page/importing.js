// Taking files and pasted text into the library.

import { addressOf, gameAddress } from "./addresses.js";
import { button, count } from "./controls.js";
import { h } from "./draw.js";
import { go, hub, redraw } from "./hub.js";
import { toast } from "./notices.js";
import { askText } from "./sheets.js";

/** @import { View } from "./draw.js" */
/** @import { Reply, Request } from "./messages.js" */

/** @typedef {Extract<Reply, { type: "imported" }>} Imported */

/** @type {{ name: string, share: number } | undefined} The hub takes one file at a time. */
let sending;

/** @type {(bytes: Blob) => Promise<string>} */
export const inBase64 = (bytes) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bytes);
  });

/** @type {(name: string, bytes: Blob) => Promise<string>} Gives why not. The hub tells the bytes' encoding. */
async function upload(name, bytes) {
  const pieceBytes = hub.welcome.piece_bytes;
  for (let start = 0; start === 0 || start < bytes.size; start += pieceBytes) {
    sending = { name, share: start / (bytes.size || 1) };
    redraw();
    const base64 = await inBase64(bytes.slice(start, start + pieceBytes)).catch(() => undefined);
    if (base64 === undefined) return `${name} cannot be read.`;
    const reply = await hub.request({ type: "upload", base64, is_first: start === 0 }, "uploaded");
    if (reply.type === "refused") return reply.text;
  }
  sending = { name, share: 1 };
  redraw();
  return "";
}

/**
 * Uploads a file, and then says what to do with it. Gives the reply of that type, or else why nothing was done.
 * @template {Reply["type"]} Type
 * @param {string} name
 * @param {Blob} bytes
 * @param {Request} request
 * @param {Type} type
 * @returns {Promise<Extract<Reply, { type: Type }> | string>}
 */
export async function sendFile(name, bytes, request, type) {
  if (sending) return `Wait until ${sending.name} has been read.`;
  const trouble = await upload(name, bytes);
  /** @type {Reply} */
  const reply = trouble ? { type: "refused", text: trouble } : await hub.request(request, type);
  sending = undefined;
  redraw();
  return reply.type === "refused" ? reply.text : /** @type {Extract<Reply, { type: Type }>} */ (reply);
}

/** @type {(name: string, bytes: Blob) => Promise<Imported | string>} */
const importGames = (name, bytes) => sendFile(name, bytes, { type: "import", name }, "imported");

/** @type {(file: File) => string} */
export const nameOfFile = ({ name }) => name.replace(/(.)\.pgn$/i, "$1");

/** @type {(imported: Imported) => string} What has come of it. A single game that is read whole needs no words. */
function newsOf({ only, added, updated, skipped, faulty }) {
  const news = [
    !only && `${count(added, "game")} added.`,
    updated > 0 && `${count(updated, "game")} updated.`,
    !only && skipped > 0 && `${skipped} already here.`,
    faulty > 0 && `${count(faulty, "game")} could not be read whole.`,
  ];
  return news.filter(Boolean).join(" ");
}

/** @type {(imported: Imported) => void} */
const openImported = ({ collection, only }) => go(only ? gameAddress("board", only) : addressOf(["games", collection]));

/** @type {(files: File[]) => Promise<void>} Each becomes a collection with its name. */
async function openFiles(files) {
  const origin = location.hash;
  /** @type {string[]} They stay in every later toast, which would otherwise hide them. */
  const troubles = [];
  for (const file of files) {
    const imported = await importGames(nameOfFile(file), file);
    const isRefused = typeof imported === "string";
    const isOpened = !isRefused && file === files.at(-1) && location.hash === origin;
    const news = isRefused ? imported : newsOf(imported);
    const words = isOpened && files.length === 1 ? news : `${file.name}: ${news || "It is in your games."}`;
    toast([...troubles, words].join(" "));
    if (isRefused || imported.faulty > 0) troubles.push(words);
    if (isOpened) openImported(imported);
  }
}

/** The handlers of an element on which files may be dropped. */
export const dropTarget = {
  ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
  ondrop(/** @type {DragEvent} */ event) {
    event.preventDefault();
    openFiles([...(event.dataTransfer?.files ?? [])]);
  },
};

function paste() {
  const sheet = {
    title: "Paste a PGN or a FEN",
    value: "",
    rows: 8,
    placeholder: "1. e4 e5 2. Nf3 …",
    answer: "Open",
    draft: "paste",
  };
  askText(sheet, async (text) => {
    const imported = await importGames("Pasted", new Blob([text]));
    if (typeof imported === "string") return imported;
    toast(newsOf(imported));
    openImported(imported);
    return "";
  });
}

/** @type {(label: string, take: (files: File[]) => void) => View} A button that opens the browser's dialog. */
export function filePicker(label, take) {
  /** @type {HTMLInputElement} */
  let input;
  const pick = () => {
    take([...(input.files ?? [])]);
    input.value = "";
  };
  const drawn = (/** @type {HTMLInputElement} */ element) => (input = element);
  return [
    button(label, () => input.click(), { icon: "upload" }),
    h("input", { type: "file", multiple: true, hidden: true, "aria-label": label, onchange: pick, drawn }),
  ];
}

/** @type {() => View} */
export const importButtons = () => [
  filePicker("Open a PGN", openFiles),
  button("Paste a PGN", paste, { icon: "copy" }),
];

/** @type {() => View} */
export const importProgress = () =>
  sending &&
  h(
    "label.working",
    `Reading ${sending.name}…`,
    h("progress", sending.share < 1 ? { key: "sending", value: sending.share } : {}),
  );
