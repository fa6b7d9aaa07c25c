// The analysis board: going through a record, trying moves, the engine and the review.

import { drawDie } from "./board.js";
import { facePicker } from "./die.js";
import { element } from "./dom.js";
import { edit, showEditing } from "./editing.js";
import { nameOf, onMainLine } from "./game.js";
import { hub, keepPlace, pathOf } from "./hub.js";
import { icon } from "./icons.js";
import { drawLines, drawReview, moveInReview } from "./insight.js";
import { arrow } from "./squares.js";
import { COLORS, createStage, sideOf } from "./stage.js";
import { refill, showTools } from "./tools.js";
import { button, link, speak, toast } from "./widgets.js";

/** @import { Game, Move } from "./game.js" */
/** @import { AnalysisScreen, Lines, Screen, Source } from "./messages.js" */

const TO_THE_END = 1_000_000;

/** @type {(move: Move) => void} */
const go = (move) => edit({ type: "go", place: move.index });
/** @type {(plies: number) => () => void} */
const step = (plies) => () => edit({ type: "step", plies });

/** @type {(screen: AnalysisScreen, game: Game, move: Move) => (HTMLElement | string)[]} */
function drawWords({ view, has_dice, fault }, game, move) {
  const title = element("h2", "", move.previous ? nameOf(move) : `${sideOf(view.board.turn)} to move`);
  const comment = [move.before, move.comment].filter(Boolean).join(" ");
  const ways = move.children.length > 1 ? move.children.map((next) => button("", () => go(next), nameOf(next))) : [];
  const fork = onMainLine(game, move);
  if (fork !== move) ways.push(button("", () => go(fork.children[0]), "Main line"));
  const chosen = view.board.roll?.faces.at(-1) ?? 0;
  return [
    element("div", "words", title, element("small", "", move.facts ?? ""), element("p", "comment", comment)),
    ways.length > 0 ? element("div", "ways", ...ways) : "",
    has_dice
      ? facePicker(view.board.turn, (face) => edit({ type: "roll", face: face === chosen ? null : face }), chosen)
      : "",
    fault ? element("p", "warning", `Only a part could be read: ${fault}`) : "",
  ];
}

/** @type {(screen: AnalysisScreen) => (HTMLElement | string)[]} Where the game comes from, and the way to its neighbours. */
function drawOrigin({ source, games, view }) {
  const save =
    view.is_changed && hub.welcome.is_owner ? button("", () => hub.send({ type: "save" }), icon("save"), "Save") : "";
  const details = element("p", "note", view.details.join(" · "));
  if (!source?.number || !games) return [details, save];
  const { id, number } = source;
  /** @type {(to: number, name: "back" | "forward", label: string) => HTMLElement | string} */
  const turn = (to, name, label) =>
    to < 1 || to > games ? "" : Object.assign(link("button", `#/board/${id}/${to}`, icon(name)), { ariaLabel: label });
  const all = games > 1 ? link("button", `#/file/${id}`, `${number} of ${games}`) : "";
  return [details, save, turn(number - 1, "back", "Previous game"), all, turn(number + 1, "forward", "Next game")];
}

/** @type {(source: Source | null, fields: URLSearchParams) => Screen} */
export function analysisScreen(source, fields) {
  /** @type {AnalysisScreen | undefined} */
  let screen;
  /** @type {Game | undefined} */
  let game;
  /** @type {Lines | undefined} */
  let found;
  const stage = createStage((text) => edit({ type: "move", text }), go);
  const lines = element("section", "lines");
  const progress = Object.assign(element("progress", ""), { ariaLabel: "The review’s progress" });
  const reviewing = Object.assign(element("section", "", element("p", "note", "Reviewing the game…"), progress), {
    hidden: true,
  });
  const review = element("div", "");
  const origin = element("div", "origin");
  stage.element.classList.add("analysis");
  stage.extra.before(lines);
  stage.extra.append(reviewing, review);
  stage.typing.after(origin);
  review.addEventListener("click", (event) => {
    const move = game && moveInReview(game, event);
    if (!move) return;
    go(move);
    stage.element.querySelector(".board")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });

  function drawBoard() {
    if (!screen || !game) return;
    const move = game.moves[screen.view.place];
    refill(lines, screen.is_engine_on && !screen.is_reviewing ? drawLines(found) : []);
    const best = found?.lines.filter((line, rank) => rank === 0 && (!line.face || screen?.view.board.roll)) ?? [];
    stage.show(move, screen.view.board, { mayMove: true, arrows: best.map(({ uci }) => arrow(uci, "good")).join("") });
    for (const [index, color] of COLORS.entries()) {
      const isMover = move.mover === sideOf(color);
      stage.players[index].extras.replaceChildren(...[...(isMover ? (move.rolls ?? "") : "")].slice(-4).map(drawDie));
      stage.players[index].clock.textContent = (isMover ? move : move.previous)?.clock ?? "";
    }
  }

  function flip() {
    stage.flip();
    drawBoard();
  }

  function showMore() {
    const move = screen && game?.moves[screen.view.place];
    if (screen && game && move) showEditing(screen, onMainLine(game, move) !== move, flip);
  }

  const switchEngine = () => hub.send({ type: "engine", is_on: !screen?.is_engine_on });

  /** @type {(next: AnalysisScreen) => void} */
  function show(next) {
    if (!screen && next.side) stage.bottom = sideOf(next.side);
    const hasNewCharts = next.charts !== screen?.charts;
    if (hasNewCharts) review.replaceChildren(next.charts ? drawReview(next.charts, next.source) : "");
    if (next.source?.id !== source?.id && screen) toast(next.news.join(" "));
    screen = next;
    source = next.source;
    found = undefined;
    game = stage.setRecord(next.record);
    const move = game.moves[next.view.place];
    stage.setNames(next.view.names);
    refill(stage.status, drawWords(next, game, move));
    refill(origin, drawOrigin(next));
    speak([...next.news, nameOf(move), move.comment ?? ""].join(" "));
    const startsReview = next.is_reviewing && reviewing.hidden;
    reviewing.hidden = !next.is_reviewing;
    // On a phone they are below the first screen.
    if (startsReview) reviewing.scrollIntoView({ block: "nearest" });
    if (hasNewCharts) review.querySelector(".summary")?.scrollIntoView({ block: "nearest" });
    showTools(stage.tools, [
      { icon: "back", label: "Back", act: step(-1) },
      { icon: "forward", label: "Forward", act: step(1) },
      { icon: "engine", label: "Engine", act: switchEngine, isOn: next.is_engine_on },
      {
        icon: "chart",
        label: "Review",
        act: () => hub.send({ type: "review" }),
        isOff: next.is_reviewing || game.mainLine.length < 2,
      },
      { icon: "more", label: "More", act: showMore },
    ]);
    // Last, as the list scrolls within the room that the rest has left it.
    drawBoard();
    fields.set("at", String(next.view.place));
    if (next.is_reviewing || next.charts) fields.set("review", "1");
    keepPlace(`#/board${source ? `/${pathOf(source)}` : ""}?${fields}`);
  }

  return {
    element: stage.element,
    ask() {
      hub.send({ type: "analyze", source, rule: fields.get("rule") });
      if (Number(fields.get("at"))) edit({ type: "go", place: Number(fields.get("at")) });
      if (fields.has("review")) hub.send({ type: "review" });
    },
    keys: {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      ArrowDown: () => edit({ type: "enter-variation" }),
      ArrowUp: () => edit({ type: "leave-variation" }),
      Home: step(-TO_THE_END),
      End: step(TO_THE_END),
      e: switchEngine,
      f: flip,
    },
    take(reply) {
      stage.explain(reply);
      if (reply.type === "analysis") show(reply);
      if (reply.type === "progress") progress.value = reply.share;
      if (reply.type === "lines") {
        found = reply;
        drawBoard();
      }
    },
  };
}
