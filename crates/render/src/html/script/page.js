// The page: which game and move it shows, and what keys, clicks and the address do to that.

import { pushAddress, readAddress, replaceAddress } from "./address.js";
import { find } from "./dom.js";
import { intoVariation, lineFrom, opponent, outOfVariation, readGame } from "./game.js";
import { handout } from "./handout.js";
import { listGames, search } from "./search.js";
import { showGame, showMove } from "./view.js";

/** @import { Digest, Example } from "./digest.js" */
/** @import { Game, Move, Side } from "./game.js" */

const AUTOPLAY_MS = 1000;
/** How often a page that is still loading looks for more games. */
const LOADING_MS = 100;
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const query = /** @type {HTMLInputElement} */ (find("#query"));
const digest = /** @type {Digest} */ (find("rookroll-digest"));

/** @type {HTMLTemplateElement[]} The games that have arrived whole. */
const games = [];
/** @type {{ index: number, game: Game, move: Move } | undefined} */
let shown;
/** @type {Side} */
let bottom = "White";
let autoplay = 0;

/** @type {(move: Move | null | undefined) => void} */
function go(move) {
  if (!shown || !move) return;
  const { index, game } = shown;
  showMove(game, move, bottom);
  shown.move = move;
  replaceAddress({ game: index + 1, ...(game.mainLine[move.ply] === move ? { ply: move.ply } : { move: move.index }) });
}

/** @type {(index: number) => Game} */
function openGame(index) {
  if (shown?.index === index) return shown.game;
  const game = readGame(games[index]);
  shown = { index, game, move: game.moves[0] };
  showGame(games[index], game);
  showCount();
  return game;
}

/** @type {(index: number | undefined) => void} */
function turnTo(index) {
  if (index === undefined || !games[index] || index === shown?.index) return;
  pushAddress({ game: index + 1 });
  go(openGame(index).moves[0]);
}

function showCount() {
  document.body.classList.toggle("many", games.length > 1);
  document.body.classList.toggle("empty", !shown);
  find("#number").textContent = `${(shown?.index ?? 0) + 1} of ${games.length}`;
}

/** Goes where the address says, as soon as that game has arrived. */
function followAddress() {
  const asked = readAddress();
  digest.hidden = !digest.findings || asked !== undefined;
  if (!digest.hidden) return;
  const address = asked ?? { game: 1, ply: Number(find("#games").dataset.ply) };
  const isMissing = !games[address.game - 1];
  if (games.length === 0 || (isMissing && document.readyState === "loading")) return;
  const { moves, mainLine } = openGame(isMissing ? 0 : address.game - 1);
  const onLine = mainLine[Math.min(address.ply ?? 0, mainLine.length - 1)];
  go(isMissing ? moves[0] : (moves[address.move ?? -1] ?? onLine));
}

/** A game is whole once something follows it. */
function takeGames() {
  const holder = document.getElementById("games");
  let next = games.at(-1)?.nextElementSibling ?? (games.length === 0 ? holder?.firstElementChild : null);
  for (; next instanceof HTMLTemplateElement && next.nextElementSibling; next = next.nextElementSibling) games.push(next);
  if (holder && !shown) {
    const findings = document.getElementById("findings")?.textContent;
    if (findings) digest.findings ??= JSON.parse(findings);
    bottom = holder.dataset.bottom === "Black" ? "Black" : "White";
    followAddress();
  }
  showCount();
}

function stopAutoplay() {
  clearInterval(autoplay);
  document.body.classList.remove("playing");
}

/** @type {(step: number) => void} To the next or the previous of the games that the search finds. */
function turnBy(step) {
  const found = search(games, query.value).filter((index) => (index - (shown?.index ?? 0)) * step > 0);
  turnTo(found.at(step > 0 ? 0 : -1));
}

function showFound() {
  listGames(games, search(games, query.value), shown?.index ?? -1);
}

/** @type {Record<string, (move: Move, game: Game) => void>} By the id of the button, if there is one. */
const actions = {
  first: (_, game) => go(game.moves[0]),
  back: (move) => go(move.previous),
  forward: (move) => go(move.children[0]),
  end: (move) => go(lineFrom(move).pop()),
  flip: (move) => {
    bottom = opponent(bottom);
    go(move);
  },
  autoplay: (move, game) => {
    document.body.classList.add("playing");
    go(move.children[0] ?? game.moves[0]);
    const step = () => (shown?.move.children[0] ? go(shown.move.children[0]) : stopAutoplay());
    autoplay = window.setInterval(step, AUTOPLAY_MS);
  },
  enter: (move) => go(intoVariation(move)),
  leave: (move) => go(outOfVariation(move)),
  next: () => turnBy(1),
  previous: () => turnBy(-1),
  search: () => {
    if (games.length < 2) return;
    showFound();
    dialog.showModal();
    query.select();
    dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  },
  print: () => print(),
  summary: () => {
    pushAddress({});
    followAddress();
  },
};

/** @type {Record<string, string>} */
const keys = {
  ArrowLeft: "back", h: "back", ArrowRight: "forward", l: "forward", ArrowDown: "enter", j: "enter",
  ArrowUp: "leave", k: "leave", Home: "first", End: "end", " ": "autoplay", f: "flip", n: "next", p: "previous",
  "/": "search",
};

/** @type {(name: string) => void} Whatever the reader does stops autoplay. */
function run(name) {
  const wasPlaying = document.body.classList.contains("playing");
  stopAutoplay();
  if (shown && !(name === "autoplay" && wasPlaying)) actions[name](shown.move, shown.game);
}

/** @type {(index: number) => void} */
function choose(index) {
  stopAutoplay();
  go(shown?.game.moves[index]);
}

find("main").addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button && Object.hasOwn(actions, button.id)) run(button.id);
  if (button?.closest("#choices")) choose(Number(button.dataset.move));
  // On a phone, these buttons are below the board that they move.
  if (button?.closest("#review")) find("#table").scrollIntoView({ block: "nearest" });
});
find("main").addEventListener("choose", (event) => choose(/** @type {CustomEvent<number>} */ (event).detail));
digest.addEventListener("choose", (event) => {
  const example = /** @type {CustomEvent<Example>} */ (event).detail;
  bottom = example.bottom;
  pushAddress({ game: example.game, ply: example.ply });
  followAddress();
  scrollTo(0, 0);
});

document.addEventListener("keydown", (event) => {
  const name = keys[event.key] ?? keys[event.key.toLowerCase()];
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (!name || isTaken || dialog.open || !digest.hidden) return;
  event.preventDefault();
  run(name);
});

query.addEventListener("input", showFound);
query.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  dialog.querySelector("a")?.click();
});
dialog.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a");
  if (event.ctrlKey || event.metaKey || !(link || target === dialog || target.closest("#close"))) return;
  event.preventDefault();
  dialog.close();
  if (link) turnTo(Number(link.dataset.game));
});

addEventListener("popstate", () => {
  stopAutoplay();
  dialog.close();
  followAddress();
});
addEventListener("beforeprint", () => {
  if (!digest.hidden) return;
  const found = search(games, query.value);
  find("#handout").replaceChildren(...handout(games, found.length > 0 ? found : search(games, ""), bottom));
});
addEventListener("afterprint", () => find("#handout").replaceChildren());

const loading = setInterval(takeGames, LOADING_MS);
document.addEventListener("DOMContentLoaded", () => {
  clearInterval(loading);
  Object.assign(find("#games").dataset, document.querySelector("hr")?.dataset);
  takeGames();
  if (!shown) find("#title").textContent = "No games";
});
