// The kept games: their collections, a search, and the rows that it finds.

import { addressOf } from "./addresses.js";
import { button, count, field, iconButton, link } from "./controls.js";
import { h } from "./draw.js";
import { drawRows } from "./game-rows.js";
import { go, hub, keepPlace } from "./hub.js";
import { dropTarget, importButtons, importProgress } from "./importing.js";
import { toast } from "./notices.js";
import { recall, remember } from "./preferences.js";
import { keepCollection } from "./repertoires.js";
import { askText, confirmFirst, showMenu } from "./sheets.js";

/** @import { View } from "./draw.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { Collection, Found, Request, Row } from "./messages.js" */

const TYPING_MS = 200;

/** @type {(collection: Collection | undefined, leaveAfter: (request: Request) => Promise<string>) => void} */
function showCollectionMenu(collection, leaveAfter) {
  const id = collection?.id ?? "";
  const isFixed = !collection || collection.is_file;
  const naming = { title: "Rename the collection", value: collection?.name, maxLength: 100, answer: "Rename" };
  const rename = () => askText(naming, (name) => leaveAfter({ type: "rename-collection", collection: id, name }));
  const detail = `Its ${count(collection?.games ?? 0, "game")} and their notes are deleted, unless they are in another collection too.`;
  const remove = () =>
    confirmFirst({ question: `Delete ${collection?.name}?`, detail, answer: "Delete" }, async () => {
      toast(await leaveAfter({ type: "delete-collection", collection: id }));
    });
  showMenu(collection?.name ?? "All games", [
    { icon: "book", label: "Explore the openings", act: () => go(addressOf(["board"], { explore: 1, in: id })) },
    { icon: "person", label: "Prepare for an opponent", act: () => go(addressOf(["opponent"], { in: id })) },
    { icon: "chart", label: "Find my weaknesses", act: () => go(addressOf(["insights", id])), isOff: !collection },
    {
      icon: "star",
      label: "Keep as my repertoire",
      act: () => collection && keepCollection(collection),
      isOff: !collection,
    },
    {
      icon: "download",
      label: "Download as PGN",
      act: () => hub.send({ type: "download", collection: collection?.id }),
    },
    { icon: "edit", label: "Rename", act: rename, isOff: isFixed || id === hub.welcome.played },
    { icon: "delete", label: "Delete", act: remove, isOff: isFixed },
  ]);
}

/** @type {(collections: Collection[], chosen: string | null) => View} */
function drawCollections(collections, chosen) {
  /** @type {(id: string | null, name: string, games?: number) => View} */
  const entry = (id, name, games) => {
    const created = (/** @type {HTMLElement} */ element) =>
      id === chosen && element.parentElement?.scrollTo(element.offsetLeft - 60, 0);
    const props = {
      key: id,
      href: addressOf(["games", id]),
      "aria-current": id === chosen ? "page" : undefined,
      created,
    };
    return h("a", props, h("span", name), h("small", games?.toLocaleString("en")));
  };
  const entries = collections.map(({ id, name, games }) => entry(id, name, games));
  return h("nav.collections", { "aria-label": "Collections" }, entry(null, "All games"), entries);
}

/** @type {(address: Address) => Screen} */
export function gamesScreen({ parts, fields }) {
  const collection = parts[0] || null;
  const searchKey = `search ${collection ?? ""}`;
  const state = {
    query: fields.get("q") ?? recall(searchKey, ""),
    /** How many rows were asked for. Back brings them all again, so that the scroll position can come back too. */
    wanted: Number(fields.get("rows")),
    /** @type {Found | undefined} */
    found: undefined,
    /** @type {Row[]} */
    rows: [],
    trouble: "",
  };
  /** @type {Row[]} Rows are shown once all that are wanted have come, so that the list never shrinks in between. */
  let arriving = [];
  let typing = 0;
  let isSearching = false;
  /** A collection that is being renamed or deleted is not searched again, as it would be reported gone. */
  let isLeaving = false;
  const chosen = () => state.found?.collections.find(({ id }) => id === collection);

  function search(skip = 0) {
    if (isLeaving) return;
    isSearching = true;
    hub.send({ type: "find", collection, query: state.query, skip });
  }

  const keepAddress = () => keepPlace(addressOf(["games", collection], { q: state.query, rows: state.wanted }));

  /** @param {string} query */
  function type(query) {
    state.query = query;
    state.wanted = 0;
    remember(searchKey, query || undefined);
    keepAddress();
    clearTimeout(typing);
    typing = window.setTimeout(search, TYPING_MS);
  }

  /** @type {(request: Request) => Promise<string>} Gives why it was refused, or else goes to all games. */
  async function leaveAfter(request) {
    isLeaving = true;
    const reply = await hub.request(request, "changed");
    isLeaving = reply.type !== "refused";
    if (reply.type === "refused") return reply.text;
    go("#/games");
    return "";
  }

  function showMore() {
    state.wanted = state.rows.length + 1;
    keepAddress();
    search(state.rows.length);
  }

  /** @param {Found} found */
  function takeRows(found) {
    if (found.query !== state.query || found.collection !== collection) return;
    if (found.skip === 0) arriving = [];
    if (found.skip !== arriving.length) return;
    arriving = [...arriving, ...found.rows];
    if (found.rows.length > 0 && arriving.length < Math.min(state.wanted, found.count)) return search(arriving.length);
    isSearching = false;
    Object.assign(state, { found, rows: arriving, trouble: "" });
  }

  function statusWords() {
    if (state.trouble || !state.found) return state.trouble || "Loading…";
    if (state.found.count > 0) return count(state.found.count, "game");
    return state.query ? "No game fits this search." : "The games that you play, open or paste are kept here.";
  }

  return {
    title: () => chosen()?.name ?? "Your games",
    ask() {
      hub.send({ type: "leave" });
      search();
    },
    close: () => clearTimeout(typing),
    take(reply) {
      if (reply.type === "found") takeRows(reply);
      if (reply.type === "changed" || reply.type === "imported") search();
      if (reply.type !== "refused" || !isSearching) return false;
      // A filter that is half typed is refused, which is no news for a toast.
      isSearching = false;
      state.trouble = reply.text;
      return true;
    },
    draw() {
      const hasMore = state.rows.length < (state.found?.count ?? 0);
      const searchProps = { type: "search", isBare: true, placeholder: "Player, event, opening, elo:2600.." };
      return h(
        "div.library",
        dropTarget,
        h(
          "aside",
          h("div.tiles", importButtons()),
          importProgress(),
          drawCollections(state.found?.collections ?? [], collection),
        ),
        h(
          "section.stack",
          h(
            "header.spread",
            h("h1", chosen()?.name ?? "Your games"),
            link("Practise", addressOf(["practice"], { games: 1, in: collection, q: state.query }), { icon: "target" }),
            iconButton("more", "More for these games", () => showCollectionMenu(chosen(), leaveAfter)),
          ),
          field("Search the games", state.query, type, searchProps),
          h("p.note", { role: "status" }, statusWords()),
          drawRows(state.rows),
          hasMore && button("Show more", showMore),
        ),
      );
    },
  };
}
