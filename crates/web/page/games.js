// A list of games with its search: the kept games, or a file's.

import { element } from "./dom.js";
import { hub, keepPlace, pathOf } from "./hub.js";
import { icon } from "./icons.js";
import { button, confirmThen, count, iconButton, input, link } from "./widgets.js";

/** @import { Row, Screen } from "./messages.js" */

const TYPING_MS = 200;
/** So few games need no search. */
const FEW = 6;

/** @type {(row: Row) => HTMLElement} */
function gameRow({ source, title, details, result, was_played }) {
  const isInPlay = was_played && result === "*";
  const outcome = isInPlay
    ? element("em", "", "Continue")
    : element("i", "", result.replace("*", "").replaceAll("1/2", "½"));
  const words = element("span", "", element("b", "", title), element("small", "", details));
  const address = `#/${was_played ? "game" : "board"}/${pathOf(source)}`;
  if (source.number)
    return element("li", "", link("", address, element("i", "number", String(source.number)), words, outcome));
  const remove = () => confirmThen(`Delete ${title}?`, "Delete", () => hub.send({ type: "delete", id: source.id }));
  return element("li", "", link("", address, words, outcome), iconButton("delete", `Delete ${title}`, remove));
}

/** @type {(file: string | null, query: string) => Screen} */
export function gameList(file, query) {
  const field = input("Search the games", {
    type: "search",
    value: query,
    placeholder: "Player, event, opening, elo:2600..",
    hidden: !file,
  });
  const status = element("p", "note");
  status.setAttribute("role", "status");
  const rows = element("ul", "rows");
  /** @type {(skip?: number) => void} */
  const search = (skip = 0) => hub.send({ type: "find", file, query: field.value, skip });
  const more = Object.assign(
    button("", () => search(rows.children.length), "Show more"),
    { hidden: true },
  );
  let typing = 0;
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = window.setTimeout(() => search(), TYPING_MS);
  });
  return {
    element: element("div", "stack", field, status, rows, more),
    ask() {
      hub.send({ type: "leave" });
      search();
    },
    close: () => clearTimeout(typing),
    take(reply) {
      if (reply.type === "deleted") search();
      if (reply.type !== "found" || reply.query !== field.value) return;
      if (reply.skip === 0) rows.replaceChildren();
      if (reply.skip === rows.children.length) rows.append(...reply.rows.map(gameRow));
      more.hidden = rows.children.length >= reply.count;
      field.hidden &&= reply.count <= FEW;
      const none = reply.count === 0 ? "The games that you play or save are kept here." : "";
      status.textContent = field.hidden ? none : count(reply.count, "game");
    },
  };
}

/** @type {(id: string, query: string) => Screen} */
export function fileScreen(id, query) {
  const list = gameList(id, query);
  const title = element("h1", "");
  const practise = link("button", `#/practice/${id}`, icon("target"), "Practise");
  return {
    ...list,
    element: element("div", "narrow", element("header", "", title, practise), list.element),
    take(reply) {
      list.take(reply);
      if (reply.type !== "found") return;
      document.title = title.textContent = reply.files.find((file) => file.id === id)?.name ?? "";
      keepPlace(`#/file/${id}${reply.query && `?${new URLSearchParams({ q: reply.query })}`}`);
    },
  };
}
