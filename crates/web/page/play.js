// A game in play: what the page knows of it, and the screen that is drawn from that.

import "./moves.js";
import { shapeOf } from "./board-shapes.js";
import { h } from "./draw.js";
import { unpack } from "./game.js";
import { hub, keepPlace, redraw } from "./hub.js";
import { showInvitation } from "./invitation.js";
import { act, toolsOf } from "./play-actions.js";
import { hear } from "./play-news.js";
import { clockTexts, seatsOf, warnOfLowTime } from "./play-seats.js";
import { Sitting } from "./play-state.js";
import { drawStatus, promptOf } from "./play-status.js";
import { preferences } from "./preferences.js";
import { drawStage, typedMove, unopened } from "./stage.js";

/** @import { RookrollBoard } from "./board-element.js" */
/** @import { Shape } from "./board-shapes.js" */
/** @import { Props, View } from "./draw.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { PlayScreen } from "./messages.js" */

const CLOCK_MS = 100;

/** @type {(sitting: Sitting) => Shape[]} */
function arrowsOf({ advice }) {
  const event = advice?.event;
  if (event?.type === "stopped") return [shapeOf(event.choice.uci, "red")];
  if (event?.type !== "hint") return [];
  const [best] = event.candidates;
  if (best?.rest.length > 0) return [best.choice, ...best.rest].map(({ uci }) => shapeOf(uci, "blue"));
  return event.candidates.map(({ choice }, rank) => shapeOf(choice.uci, "blue", rank > 0)).reverse();
}

/** @type {(sitting: Sitting) => Props} */
function boardOf(sitting) {
  const { view } = sitting.screen;
  const { cells, squares, check } = sitting.shown;
  const board = {
    position: cells,
    lastMove: squares,
    check,
    orientation: sitting.orientation,
    drawn: (/** @type {RookrollBoard} */ element) => (sitting.board = element),
  };
  if (sitting.isBrowsing) return board;
  const pending = sitting.sent ?? view.judged;
  const premoves = preferences.hasPremoves && !pending ? sitting.premoves : [];
  // A premove outlasts a gap in the connection.
  if (!hub.isLive) return { ...board, premoves: sitting.isMyTurn ? [] : premoves };
  const mayMove = sitting.isMyTurn && !pending && sitting.diceInTheAir === 0;
  return {
    ...board,
    pending,
    choices: mayMove ? view.board.choices.filter((choice) => choice.squares) : [],
    premoves,
    lightsUp: view.board.roll !== null,
    shapes: arrowsOf(sitting),
    onmove(/** @type {CustomEvent} */ { detail }) {
      sitting.sent = detail.choice;
      act({ type: "move", text: detail.uci });
    },
  };
}

/** @type {(sitting: Sitting) => View} */
function drawSitting(sitting) {
  const { view, sides, opening } = sitting.screen;
  const moves = h("rookroll-moves.card.grow.strip-on-phone", {
    "no-ending": "",
    game: sitting.game,
    current: sitting.shown.index,
    onchoose: (/** @type {CustomEvent} */ { detail }) => sitting.browse(sitting.game.moves[detail].ply),
  });
  const mayType = view.phase !== "over" && sides.length > 0;
  return drawStage({
    name: "play",
    heading: sitting.heading,
    phase: view.phase,
    board: boardOf(sitting),
    players: seatsOf(sitting),
    status: drawStatus(sitting),
    tools: toolsOf(sitting),
    panel: [
      moves,
      h("p.note.about", [opening, ...view.details].filter(Boolean).join(" · ")),
      mayType && typedMove((text) => act({ type: "move", text })),
    ],
  });
}

/** @type {(screen: PlayScreen) => Sitting} The first sight of a game, or of its rematch. */
function sitDown(screen) {
  const { id, remote, sides, view } = screen;
  keepPlace(`#/game/${encodeURIComponent(id)}`);
  const sitting = new Sitting(screen, unpack(screen.record));
  if (remote?.keys && !remote.has_joined && view.phase !== "over") {
    sitting.closeWhen((next) => Boolean(next.remote?.has_joined), showInvitation(remote.keys));
  }
  const isUnnamed = sides.length === 1 && view.phase !== "over" && sitting.seat(sides[0]).name === "Guest";
  if (isUnnamed && preferences.name) act({ type: "name", color: sides[0], name: preferences.name });
  return sitting;
}

/** @type {(address: Address) => Screen} */
export function playScreen({ parts: [id = ""] }) {
  /** @type {Sitting | undefined} */
  let sitting;
  let refusal = "";

  const ticking = setInterval(() => {
    // Without a connection nobody knows whose clock runs, so both stand.
    if (!sitting || !hub.isLive) return;
    const before = clockTexts(sitting);
    sitting.tick();
    if (clockTexts(sitting) === before) return;
    warnOfLowTime(sitting);
    redraw();
  }, CLOCK_MS);

  const ask = () => hub.send({ type: "open", id: sitting?.screen.id ?? id });
  // A phone's time stands still while it sleeps, so the clocks are asked for when it wakes.
  const askIfSeen = () => document.hidden || ask();
  document.addEventListener("visibilitychange", askIfSeen);

  /** @type {(screen: PlayScreen) => void} */
  function takeScreen(screen) {
    const before = sitting?.screen.id === screen.id ? sitting.screen : undefined;
    if (!sitting || !before) {
      sitting?.leave();
      sitting = sitDown(screen);
    }
    sitting.update(screen);
    hear(sitting, before);
  }

  return {
    draw: () => (sitting ? drawSitting(sitting) : unopened(refusal)),
    ask,
    take(reply) {
      if (reply.type === "play") takeScreen(reply);
      if (reply.type !== "refused") return false;
      refusal = reply.text;
      if (sitting) sitting.sent = undefined;
      return !sitting;
    },
    title() {
      if (!sitting) return "";
      const isCalled = sitting.isMyTurn && sitting.screen.sides.length === 1;
      return `${isCalled ? "● Your move" : promptOf(sitting)} · ${sitting.heading}`;
    },
    keys: {
      ArrowLeft: () => sitting?.step(-1),
      ArrowRight: () => sitting?.step(1),
      Home: () => sitting?.browse(0),
      End: () => sitting?.browse(Infinity),
      f: () => sitting?.flip(),
      Backspace: () => sitting?.isMyTurn && sitting.screen.view.may.undo && act({ type: "undo" }),
    },
    close() {
      clearInterval(ticking);
      document.removeEventListener("visibilitychange", askIfSeen);
      sitting?.leave();
    },
  };
}
