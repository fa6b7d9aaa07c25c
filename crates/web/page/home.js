// The first screen: new games, the kept ones, and files.

import { drawDie } from "./board.js";
import { element } from "./dom.js";
import { gameList } from "./games.js";
import { hub } from "./hub.js";
import { icon, piece } from "./icons.js";
import { preferences } from "./preferences.js";
import { NAMES, showSetup } from "./setup.js";
import { askText, button, confirmThen, count, iconButton, input, link, toast } from "./widgets.js";

/** @import { FileRow, Kind, Screen } from "./messages.js" */

/** @type {(name: string, bytes: Blob) => void} The bytes go as they are, for the hub to tell their encoding. */
function openFile(name, bytes) {
  const most = hub.welcome.file_bytes;
  if (bytes.size > most) return toast(`The file is larger than ${most >> 20} MiB. Give it to rookroll serve by name.`);
  const reader = new FileReader();
  reader.onload = () => hub.send({ type: "import", name, base64: String(reader.result).split(";base64,")[1] ?? "" });
  reader.onerror = () => toast("The file cannot be read.");
  reader.readAsDataURL(bytes);
}

function paste() {
  const field = Object.assign(element("textarea", ""), {
    rows: 8,
    placeholder: "1. e4 e5 2. Nf3 …",
    spellcheck: false,
  });
  askText("Paste a PGN or a FEN", field, "Open", (text) => openFile("Pasted text", new Blob([text])));
}

/** @type {(file: FileRow) => HTMLElement} */
function fileRow({ id, name, games, is_given }) {
  const words = element("span", "", element("b", "", name), element("small", "", count(games, "game")));
  const close = () => confirmThen(`Close ${name}?`, "Close it", () => hub.send({ type: "delete", id }));
  return element(
    "li",
    "",
    link("", `#/file/${id}`, icon("file"), words),
    is_given ? "" : iconButton("close", `Close ${name}`, close),
  );
}

/** @type {() => Screen} */
export function homeScreen() {
  let isStarting = false;
  /** @type {(game: Kind, words: string, ...art: Node[]) => HTMLElement} */
  const card = (game, words, ...art) => {
    const pictures = element("span", "art", ...art);
    pictures.setAttribute("aria-hidden", "true");
    const text = element("span", "", element("b", "", NAMES[game]), element("small", "", words));
    return button(`card ${game}`, () => showSetup(game, () => (isStarting = true)), pictures, text);
  };
  const cards = element(
    "div",
    "cards",
    card("dice", "Roll. Move that piece. Take the king.", drawDie("2"), piece("knight", "white")),
    card("chess", "The classic game.", piece("king", "white"), piece("queen", "black")),
    card("chess960", "A shuffled back rank.", piece("bishop", "black"), piece("rook", "white")),
  );

  const picker = input("A file of games", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) openFile(file.name, file);
    picker.value = "";
  });
  const files = element("ul", "rows");
  const study = element(
    "section",
    "",
    element("h2", "", "Study"),
    files,
    element(
      "div",
      "tiles",
      button("", () => picker.click(), icon("file"), "Open a PGN"),
      button("", paste, icon("copy"), "Paste a PGN"),
      link("button", "#/board", icon("board"), "Chess board"),
      link("button", `#/board?rule=${preferences.rule}`, icon("board"), "Dice board"),
    ),
    picker,
  );
  const list = gameList(null, "");
  const downloadAll = button("plain", () => hub.send({ type: "download", id: null }), icon("download"), "Download all");
  const kept = element(
    "section",
    "",
    element("header", "", element("h2", "", "Your games"), downloadAll),
    list.element,
  );
  const invitation = element("p", "note", "New to Dice Chess? ", link("", "#/rules", "The rules take a minute."));
  const play = element("section", "start", element("h1", "", "Play"), cards, invitation);
  const page = element("div", "home", play, kept, study);
  page.addEventListener("dragover", (event) => event.preventDefault());
  page.addEventListener("drop", (event) => {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) openFile(file.name, file);
  });

  return {
    element: page,
    ask: list.ask,
    close: list.close,
    take(reply) {
      list.take(reply);
      if (reply.type === "found") {
        files.replaceChildren(...reply.files.map(fileRow));
        downloadAll.hidden = reply.count === 0;
      }
      if (reply.type === "play" && isStarting) location.hash = `#/game/${reply.id}`;
      if (reply.type === "imported") location.hash = reply.games === 1 ? `#/board/${reply.id}/1` : `#/file/${reply.id}`;
    },
  };
}
