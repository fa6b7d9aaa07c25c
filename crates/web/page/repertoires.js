// A player's repertoires: taking one from a file, a study, a collection or the board, and where games have left it.

import { fetchStudy } from "./accounts.js";
import { addressOf } from "./addresses.js";
import { button, capital, count, iconButton, link } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { filePicker, nameOfFile, sendFile } from "./importing.js";
import { download, toast } from "./notices.js";
import { askText, chooseFirst, confirmFirst, showMenu } from "./sheets.js";
import { COLORS } from "./stage.js";

/** @import { View } from "./draw.js" */
/** @import { CoachAction, Collection, Color, Exit, Findings, Summary } from "./messages.js" */

const MOST_EXITS = 5;

/** @type {(name: string, positions: number) => void} */
const sayKept = (name, positions) => toast(`${name}: ${count(positions, "position")} to train.`);

/** @type {(name: string, action: CoachAction) => Promise<void>} */
async function keep(name, action) {
  const reply = await hub.request({ type: "coach", action }, "trained");
  if (reply.type === "refused") toast(reply.text);
  else sayKept(name, reply.positions);
}

/** @type {(use: (color: Color) => void) => [string, () => void][]} */
const eitherSide = (use) => COLORS.map((color) => [`As ${capital(color)}`, () => use(color)]);

/** @type {(name: string, use: (color: Color | null) => void) => void} */
function askSide(name, use) {
  const asked = {
    question: `Which side is ${name} for?`,
    detail: "It replaces a repertoire of that name. What you have learned stays.",
  };
  chooseFirst(asked, [...eitherSide(use), ["As each chapter shows", () => use(null)]]);
}

/** @type {(name: string, pgn: Blob) => void} */
const keepPgn = (name, pgn) =>
  askSide(name, async (color) => {
    const reply = await sendFile(
      name,
      pgn,
      { type: "coach", action: { type: "keep-repertoire", name, color, collection: null } },
      "trained",
    );
    if (typeof reply === "string") toast(reply);
    else sayKept(name, reply.positions);
  });

/** @type {(collection: Collection) => void} */
export const keepCollection = ({ id, name }) =>
  askSide(name, (color) => keep(name, { type: "keep-repertoire", name, color, collection: id }));

/** Adds the moves that lead to the analysis board's position. */
export function keepLine() {
  const asked = {
    question: "Add this line to your repertoire?",
    detail: "It holds the moves that lead to this position.",
  };
  chooseFirst(
    asked,
    eitherSide((color) => keep(`My lines as ${capital(color)}`, { type: "add-line", color })),
  );
}

function keepStudy() {
  askText(
    { title: "A study on Lichess", placeholder: "https://lichess.org/study/…", maxLength: 200, answer: "Get it" },
    async (address) => {
      const pgn = await fetchStudy(address);
      if (typeof pgn === "string") return pgn;
      keepPgn(`Study ${/study\/(\w+)/.exec(address)?.[1]}`, pgn);
      return "";
    },
  );
}

/** @type {(name: string) => void} */
function showRepertoireMenu(name) {
  async function save() {
    const reply = await hub.request({ type: "coach", action: { type: "export-repertoire", name } }, "exported");
    if (reply.type === "refused") toast(reply.text);
    else download("repertoire.pgn", reply.pgn);
  }
  const asked = { question: `Remove ${name}?`, detail: "Its positions leave your schedule.", answer: "Remove" };
  const remove = () =>
    confirmFirst(asked, () => hub.send({ type: "coach", action: { type: "forget-repertoire", name } }));
  showMenu(name, [
    { icon: "download", label: "Download as PGN", act: save },
    { icon: "delete", label: "Remove", act: remove },
  ]);
}

/** @type {(repertoires: Summary[]) => View} */
export function drawRepertoires(repertoires) {
  const rows = repertoires.map(({ name, sides, positions }) =>
    h(
      "li",
      { key: name },
      h(
        "a",
        { href: addressOf(["practice"], { repertoire: name }) },
        h("span", h("b", name), h("small", `${sides.map(capital).join(" and ")} · ${count(positions, "position")}`)),
      ),
      iconButton("more", `More for ${name}`, () => showRepertoireMenu(name)),
    ),
  );
  return h(
    "section.card.stack",
    h("h2", "Your repertoire"),
    h("p.note", "Take your openings from a file or a study. Or play a line on the board, and add it under More."),
    h(
      "div.tiles",
      filePicker("From a PGN", (files) => files.forEach((file) => keepPgn(nameOfFile(file), file))),
      button("From a study", keepStudy, { icon: "link" }),
      link("On the board", "#/board", { icon: "board" }),
    ),
    rows.length > 0 && h("ul.rows", rows),
  );
}

/** @type {(findings: Findings, addressAt: (game: number, ply: number) => string) => View} Each row opens a game at that move. */
export function drawDepartures({ mine, opponents, unanswered }, addressAt) {
  /** @type {(exit: Exit) => View} */
  const drawExit = ({ side, line, played, expected, count: games, examples: [{ game, ply }] }) => {
    const others =
      expected.includes(played) || expected.length === 0 ? "" : `. The repertoire has ${expected.join(" or ")}`;
    return h(
      "li",
      h(
        "a",
        { href: addressAt(game, ply) },
        h("span", h("b", line), h("small", `${count(games, "game")} as ${capital(side)}${others}`)),
      ),
    );
  };
  /** @type {(heading: string, exits: Exit[]) => View} */
  const drawExits = (heading, exits) =>
    exits.length > 0 && h("section.stack", h("h2", heading), h("ul.rows", exits.slice(0, MOST_EXITS).map(drawExit)));
  return h(
    "div.departures",
    drawExits("Where you left your repertoire", mine),
    drawExits("Where opponents left it", opponents),
    drawExits("Replies that it has no answer to", unanswered),
  );
}
