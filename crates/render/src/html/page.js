"use strict";

/** @typedef {{ button: HTMLElement, parent: Move | null, children: Move[] }} Move */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);
const settings = document.currentScript.dataset;
const games = [...document.querySelectorAll("template")];
const picker = /** @type {HTMLSelectElement} */ (byId("games"));
const page = document.body.classList;

/** @type {Move[]} The start, then the main line. */
let mainLine = [];
/** @type {Move} */
let current;
let timer = 0;

/** @type {(square: string) => [number, number]} The corner of a square such as "e4". */
function corner(square) {
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  return page.contains("flipped") ? [740 - 100 * file, 40 + 100 * rank] : [40 + 100 * file, 740 - 100 * rank];
}

/** @type {(id: string, square: string) => string} */
function place(id, square) {
  const [x, y] = corner(square);
  return `<use href="#${id}" x="${x}" y="${y}" data-square="${square}"/>`;
}

/** @type {(move: Move, slides: boolean) => void} */
function drawBoard(move, slides) {
  const { fen, last, check, drawings } = move.button.dataset;
  const squares = last ? last.split(" ") : [];
  const cells = fen.split(" ")[0].replace(/\d/g, (run) => ".".repeat(Number(run))).replaceAll("/", "");
  const pieces = [...cells].map((letter, index) =>
    letter === "." ? "" : place(`rr-${letter}`, "abcdefgh"[index % 8] + (8 - (index >> 3))));
  const tints = squares.map((square) => place("last", square)).concat(check ? [place("check", check)] : []);
  byId("pieces").innerHTML = tints.concat(pieces).join("");
  byId("drawings").innerHTML = drawings ?? "";
  byId("board").setAttribute("aria-label", fen);
  if (slides && last && !matchMedia("(prefers-reduced-motion)").matches) {
    const [from, to] = squares.map(corner);
    const piece = byId("pieces").querySelector(`[href^="#rr-"][data-square="${squares[1]}"]`);
    const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    byId("pieces").appendChild(piece).animate({ transform: [start, "none"] }, { duration: 140, easing: "ease-out" });
  }
}

/** @type {(move: Move) => void} */
function drawPlayers(move) {
  const sides = move.button.dataset.fen.includes(" w ") ? ["Black", "White"] : ["White", "Black"];
  const [mover, waiter] = sides.map(byId);
  const die = (/** @type {string} */ face) => `<svg viewBox="0 0 68 68"><use href="#die-${face}"/></svg>`;
  mover.querySelector(".dice").innerHTML = [...(move.button.dataset.rolls ?? "")].slice(-6).map(die).join("");
  waiter.querySelector(".dice").innerHTML = "";
  mover.querySelector("time").textContent = move.button.dataset.clock ?? "";
  waiter.querySelector("time").textContent = move.parent?.button.dataset.clock ?? "";
}

/** @type {(move: Move) => void} Puts the charts' cursor where this move's line leaves the main line. */
function drawCursor(move) {
  const main = new Set(mainLine);
  while (!main.has(move)) move = move.parent;
  const x = (1000 * (mainLine.indexOf(move) + 0.5)) / mainLine.length;
  for (const cursor of document.querySelectorAll(".cursor")) cursor.setAttribute("d", `M${x} 0V100`);
}

/** @type {(move: Move | null | undefined) => void} */
function show(move) {
  if (!move) return;
  drawBoard(move, move.parent === current);
  drawPlayers(move);
  drawCursor(move);
  current?.button.removeAttribute("aria-current");
  move.button.setAttribute("aria-current", "step");
  current = move;
  byId("says").textContent = move.button.dataset.says ?? "";
  // Not scrollIntoView, which would scroll the board off a phone's screen.
  const list = move.button.closest("section");
  list.scrollTop = move.button.offsetTop - list.clientHeight / 2;
}

/** @type {(move: Move) => Move[]} A move, and those that go on from it. */
function lineFrom(move) {
  const line = [move];
  while ((move = move.children[0])) line.push(move);
  return line;
}

/** @type {(index: number, ply?: number) => void} */
function openGame(index, ply = 0) {
  if (!games[index]) return;
  const { white, black, details } = games[index].dataset;
  picker.selectedIndex = index;
  byId("title").textContent = `${white} – ${black}`;
  byId("details").textContent = details ?? "";
  byId("White").firstChild.textContent = white;
  byId("Black").firstChild.textContent = black;
  byId("game").replaceChildren(games[index].content.cloneNode(true));
  /** @type {Move[]} */
  const moves = [];
  for (const button of byId("game").querySelectorAll("button")) {
    const move = { button, parent: moves[Number(button.dataset.parent)] ?? null, children: [] };
    move.parent?.children.push(move);
    moves.push(move);
    button.onclick = () => act(() => show(move));
  }
  mainLine = lineFrom(moves[0]);
  const charts = /** @type {HTMLElement | null} */ (document.querySelector(".charts"));
  if (charts) {
    charts.onpointerdown = charts.onpointermove = (event) => {
      const { left, width } = charts.getBoundingClientRect();
      if (event.buttons) act(() => show(mainLine[Math.floor((mainLine.length * (event.clientX - left)) / width)]));
    };
  }
  show(mainLine[Math.min(ply, mainLine.length - 1)]);
}

/** @type {(action: () => void) => void} Whatever the reader does stops autoplay. */
function act(action) {
  clearInterval(timer);
  page.remove("playing");
  action();
}

/** @type {Record<string, () => void>} By the id of the button, if there is one. */
const actions = {
  first: () => show(mainLine[0]),
  back: () => show(current.parent),
  forward: () => show(current.children[0]),
  end: () => show(lineFrom(current).pop()),
  flip: () => {
    page.toggle("flipped");
    show(current);
  },
  autoplay: () => {
    page.add("playing");
    show(current.children[0] ?? mainLine[0]);
    timer = setInterval(() => (current.children[0] ? show(current.children[0]) : act(() => {})), 1000);
  },
  enter: () => {
    const siblings = current.parent?.children ?? [];
    show(siblings[siblings.indexOf(current) + 1] ?? current.children[1]);
  },
  leave: () => {
    let move = current;
    while (move.parent?.children[0] === move) move = move.parent;
    show(move.parent?.children[0]);
  },
  nextGame: () => openGame(picker.selectedIndex + 1),
  previousGame: () => openGame(picker.selectedIndex - 1),
};

/** @type {Record<string, string>} */
const keys = {
  ArrowLeft: "back", h: "back", ArrowRight: "forward", l: "forward", ArrowDown: "enter", j: "enter",
  ArrowUp: "leave", k: "leave", Home: "first", End: "end", " ": "autoplay", f: "flip", n: "nextGame", p: "previousGame",
};

/** @type {(name: string) => void} */
function run(name) {
  act(name === "autoplay" && page.contains("playing") ? () => {} : actions[name]);
}

if (games.length > 0) {
  for (const button of document.querySelectorAll("nav button")) button.addEventListener("click", () => run(button.id));
  document.addEventListener("keydown", (event) => {
    const name = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!name || event.ctrlKey || event.metaKey || event.altKey || event.target === picker) return;
    event.preventDefault();
    run(name);
  });
  games.forEach(({ dataset }, index) =>
    picker.add(new Option(`${index + 1}. ${dataset.white} – ${dataset.black}  ${dataset.result}`)));
  picker.hidden = games.length < 2;
  picker.onchange = () => {
    act(() => openGame(picker.selectedIndex));
    picker.blur();
  };
  page.toggle("flipped", settings.bottom === "Black");
  openGame(0, Number(settings.ply));
}
