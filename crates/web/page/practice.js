// Practice: a game's mistakes, a study's lines, puzzles, or what is due today.

import { addressOf, sourceOf } from "./addresses.js";
import { shapeOf } from "./board-shapes.js";
import { button, link } from "./controls.js";
import { boardAt } from "./diagram.js";
import { drawRoll } from "./dice.js";
import { h } from "./draw.js";
import { unpack } from "./game.js";
import { go, hub } from "./hub.js";
import "./moves.js";
import { speak } from "./notices.js";
import { confirmFirst, showMenu } from "./sheets.js";
import { sound } from "./sounds.js";
import { drawStage, typedMove, unopened } from "./stage.js";

/** @import { Shape } from "./board-shapes.js" */
/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { Choice, PracticeAction, PracticeEvent, PracticeScreen, Syllabus } from "./messages.js" */

/**
 * @typedef {object} Drill
 * @property {PracticeScreen} screen What the hub said last.
 * @property {Game | undefined} game The moves up to the position that is set.
 * @property {Move | undefined} earlier A move before that, which is being looked at.
 * @property {Choice | undefined} tried The move that is being judged.
 */

/** @type {(action: PracticeAction) => void} */
const attempt = (action) => hub.send({ type: "try", action });

/** @type {(address: Address) => Syllabus} */
function syllabusOf({ parts, fields }) {
  const source = sourceOf(parts);
  if (source) return { type: "game", source };
  const name = fields.get("repertoire");
  if (name) return { type: "repertoire", name };
  if (fields.has("puzzles")) return { type: "puzzles", is_dice: fields.get("puzzles") === "dice" };
  if (!fields.has("games")) return { type: "due" };
  return { type: "games", collection: fields.get("in"), query: fields.get("q") ?? "" };
}

/** @type {(event: PracticeEvent) => Shape[]} */
function shapesOf(event) {
  if (event.type === "wrong") return [event.choice, ...event.rest].map(({ uci }) => shapeOf(uci, "red"));
  if (event.type === "move-hint") return [shapeOf(event.choice.uci, "green")];
  return event.type === "piece-hint" ? [{ from: event.from, color: "green" }] : [];
}

/** @type {(screen: PracticeScreen) => View} */
function drawScore({ view: { score } }) {
  const words = `${score.solved} of ${score.tried} solved at the first try`;
  return h("span.chip.score", { title: words, "aria-label": words }, `Score ${score.solved}/${score.tried}`);
}

/** @type {(screen: PracticeScreen) => View} */
function drawTask(screen) {
  const { view, events, title, task } = screen;
  const news = events.filter(({ event }) => event.type !== "set" && event.type !== "rolled");
  const types = news.map(({ event }) => event.type);
  const words = view.phase === "thinking" ? "Thinking…" : news.map(({ text }) => text).join(" ");
  const mood = { wrong: types.includes("wrong"), right: types.includes("right") };
  const roll = view.phase !== "done" && view.board?.roll;
  return h(
    "div.task",
    h(
      "div.words",
      { tabIndex: 0 },
      h("header.spread", h("h2", title ?? "Practice"), drawScore(screen)),
      words && h("p.feedback", { class: mood }, words),
      view.phase !== "done" && h("p", task),
    ),
    roll && drawRoll(roll),
  );
}

/** @type {(screen: PracticeScreen, restart: () => void) => View} */
const drawEnd = ({ score }, restart) =>
  h(
    "div.narrow.practice-end",
    h("h1", "That was all"),
    h("p", score),
    h("div.row", button("Start again", restart), link("Done", "#/", { kind: "primary" })),
  );

/** @type {(screen: PracticeScreen, restart: () => void) => Tool[]} */
function toolsOf({ view, rule }, restart) {
  const isOff = view.phase !== "solving";
  const isDone = view.phase === "done";
  const question = { question: "Start again?", detail: "The score so far is dropped.", answer: "Start again" };
  const analyse = () => go(addressOf(["board"], { fen: view.board?.fen, rule }));
  const showMore = () =>
    showMenu("Practice", [
      { icon: "board", label: "Analyse this position", act: analyse, isOff: !isDone || !hub.welcome.is_owner },
      { icon: "rematch", label: "Start again", act: () => confirmFirst(question, restart) },
      { icon: "close", label: "Stop for now", act: () => (history.length > 1 ? history.back() : go("#/")) },
    ]);
  /** @type {Tool} */
  const undo = { icon: "undo", label: "Undo", act: () => attempt({ type: "undo" }), isOff: !view.may_undo };
  // Next is off while a position is open, so a second tap on it cannot skip the one that the first has set.
  return [
    { icon: "hint", label: "Hint", act: () => attempt({ type: "hint" }), isOff, once: true },
    ...(rule === "three" ? [undo] : []),
    { icon: "target", label: "Solution", act: () => attempt({ type: "solution" }), isOff },
    { icon: "end", label: "Skip", act: () => attempt({ type: "next" }), isOff, once: true },
    {
      icon: "forward",
      label: "Next",
      act: () => attempt({ type: "next" }),
      isOff: !isDone,
      isPrimary: isDone,
      once: true,
    },
    { icon: "more", label: "More", act: showMore },
  ];
}

/** @type {(drill: Drill, game: Game, restart: () => void) => View} */
function drawDrill(drill, game, restart) {
  const { screen, earlier, tried } = drill;
  const { view, events } = screen;
  const last = game.mainLine[game.mainLine.length - 1];
  const move = earlier ?? last;
  const board = {
    ...boardAt(move, view.task?.color === "black" ? "Black" : "White"),
    // A study's arrows may give the answer away.
    shapes: [
      ...(view.phase === "done" ? (move.shapes ?? []) : []),
      ...(earlier ? [] : events.flatMap(({ event }) => shapesOf(event))),
    ],
    choices: earlier || !hub.isLive ? [] : view.board?.choices,
    lightsUp: Boolean(view.board?.roll),
    pending: view.phase === "thinking" ? tried : null,
    onmove(/** @type {CustomEvent} */ { detail }) {
      drill.tried = detail.choice;
      attempt({ type: "move", text: detail.uci });
    },
  };
  const onchoose = (/** @type {CustomEvent} */ { detail }) =>
    (drill.earlier = game.moves[detail] === last ? undefined : game.moves[detail]);
  return drawStage({
    name: "practice",
    heading: "Practice",
    phase: view.phase,
    board,
    status: drawTask(screen),
    tools: toolsOf(screen, restart),
    panel: [
      h("p.note.origin", [view.task?.chapter, view.task?.source].filter(Boolean).join(" · ")),
      h("rookroll-moves.card.grow", { game, current: move.index, "no-ending": "", onchoose }),
      typedMove((text) => attempt({ type: "move", text })),
    ],
  });
}

/** @type {(address: Address) => Screen} */
export function practiceScreen(address) {
  const syllabus = syllabusOf(address);
  /** @type {Drill | undefined} */
  let drill;
  let trouble = "";
  const restart = () => hub.send({ type: "practise", syllabus, is_fresh: true });

  /** @param {PracticeScreen} screen */
  function show(screen) {
    const tried = screen.view.phase === "thinking" && drill?.screen.view.phase === "solving" ? drill.tried : undefined;
    drill = { screen, game: screen.record ? unpack(screen.record) : undefined, earlier: undefined, tried };
    const types = screen.events.map(({ event }) => event.type);
    if (types.includes("right") || types.includes("played")) sound(types.includes("solved") ? "win" : "move");
    speak(screen.events.map(({ text }) => text).join(" "));
  }

  /** @param {number} plies */
  function look(plies) {
    const line = drill?.game?.mainLine ?? [];
    const ply = Math.max(0, (drill?.earlier?.ply ?? line.length - 1) + plies);
    if (drill) drill.earlier = ply < line.length - 1 ? line[ply] : undefined;
  }

  return {
    title: () => "Practice",
    ask: () => hub.send({ type: "practise", syllabus, is_fresh: false }),
    keys: { ArrowLeft: () => look(-1), ArrowRight: () => look(1) },
    take(reply) {
      if (reply.type === "practice") show(reply);
      if (reply.type !== "refused" || drill) return false;
      trouble = reply.text;
      return true;
    },
    draw() {
      if (!drill) return unopened(trouble);
      if (drill.screen.view.phase === "over") return drawEnd(drill.screen, restart);
      return drill.game ? drawDrill(drill, drill.game, restart) : unopened("");
    },
  };
}
