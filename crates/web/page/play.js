// A game in play.

import { hub, keepPlace } from "./hub.js";
import { showInvitation } from "./invitation.js";
import { knock, prefer, preferences } from "./preferences.js";
import { showClocks, showSeats } from "./seats.js";
import { arrow } from "./squares.js";
import { COLORS, createStage, sideOf } from "./stage.js";
import { act, drawStatus, rematch } from "./status.js";
import { refill, showMenu, showTools } from "./tools.js";
import { askText, button, confirmThen, input, speak } from "./widgets.js";

/** @import { Move } from "./game.js" */
/** @import { Color, PlayScreen, Screen, Told } from "./messages.js" */
/** @import { Tool } from "./tools.js" */

const CLOCK_MS = 100;
/** The events that stay under the board until the next move. */
const ADVICE = ["hint", "stopped", "answered", "move-taken-back"];

/** @type {(advice: Told | undefined) => string} */
function arrowsOf(advice) {
  const { candidates = [], choice } = advice?.event ?? {};
  const hints = candidates.map((candidate, rank) => arrow(candidate.choice.uci, rank === 0 ? "good" : "fair"));
  return choice ? arrow(choice.uci, "bad") : hints.reverse().join("");
}

/** @type {(color: Color) => void} */
function rename(color) {
  askText("Your name", input("Your name", { value: preferences.name, maxLength: 40 }), "Save", (name) => {
    prefer({ name });
    act({ type: "name", color, name });
  });
}

/** @type {(id: string) => Screen} */
export function playScreen(id) {
  /** @type {PlayScreen | undefined} */
  let screen;
  let received = 0;
  /** @type {Move[]} */
  let line = [];
  /** @type {number | undefined} The earlier ply that is being looked at. */
  let browsed;
  /** @type {Told | undefined} */
  let advice;
  let lastMove = "";
  /** @type {HTMLDialogElement | undefined} */
  let invitation;
  const stage = createStage(
    (text) => act({ type: "move", text }),
    (move) => browse(move.ply),
  );
  const ticking = setInterval(() => screen && showClocks(stage, screen, performance.now() - received), CLOCK_MS);

  /** @type {(ply: number) => void} */
  function browse(ply) {
    browsed = ply < line.length - 1 ? Math.max(0, ply) : undefined;
    drawBoard();
  }

  /** @type {(plies: number) => void} */
  const step = (plies) => browse((browsed ?? line.length - 1) + plies);

  function flip() {
    stage.flip();
    drawBoard();
  }

  function drawBoard() {
    if (!screen) return;
    const move = line[browsed ?? line.length - 1];
    const isLive = browsed === undefined;
    const mayMove = isLive && screen.sides.includes(screen.view.board.turn);
    stage.show(move, screen.view.board, { mayMove, arrows: isLive ? arrowsOf(advice) : "" });
    showSeats(stage, screen, move);
    stage.extra.replaceChildren(isLive ? "" : button("", () => step(Infinity), "Back to the last move"));
  }

  function showMore() {
    if (!screen) return;
    const { view, sides, remote } = screen;
    const isOver = view.phase === "over";
    const keys = remote?.keys;
    /** @type {(Tool | false | null | undefined)[]} */
    const tools = [
      { icon: "flip", label: "Flip the board", act: flip },
      !remote &&
        !isOver && {
          icon: "hint",
          label: `Turn the tutor ${view.tutor ? "off" : "on"}`,
          act: () => act({ type: "tutor", on: !view.tutor }),
        },
      !remote && isOver && { icon: "undo", label: "Take back", act: () => act({ type: "take-back" }) },
      keys && { icon: "plus", label: "Invite a friend or watchers", act: () => showInvitation(keys) },
      sides.length === 1 && { icon: "person", label: "Change your name", act: () => rename(sides[0]) },
      { icon: "download", label: "Download as PGN", act: () => hub.send({ type: "download", id }) },
    ];
    showMenu(
      "This game",
      tools.flatMap((tool) => tool || []),
    );
  }

  /** @type {(screen: PlayScreen) => Tool[]} */
  function toolsOf({ view, sides, remote }) {
    /** @type {Tool[]} */
    const more = [{ icon: "more", label: "More", act: showMore }];
    if (sides.length === 0)
      return [
        { icon: "back", label: "Back", act: () => step(-1) },
        { icon: "forward", label: "Forward", act: () => step(1) },
        ...more,
      ];
    if (view.phase === "over") {
      if (hub.welcome.is_owner) more.unshift({ icon: "plus", label: "New game", act: () => (location.hash = "#/") });
      const review = () => (location.hash = `#/board/${id}?review`);
      return [
        { icon: "chart", label: "Review", act: review, isPrimary: true },
        { icon: "rematch", label: "Rematch", act: rematch },
        ...more,
      ];
    }
    /** @type {Tool[]} */
    const hint = remote
      ? []
      : [{ icon: "hint", label: "Hint", act: () => act({ type: "hint" }), isOff: view.phase !== "human" }];
    return [
      ...hint,
      { icon: "undo", label: "Take back", act: () => act({ type: "take-back" }) },
      { icon: "draw", label: view.claim ? "Claim draw" : "Draw", act: () => act({ type: "draw" }) },
      {
        icon: "resign",
        label: "Resign",
        act: () => confirmThen("Resign this game?", "Resign", () => act({ type: "resign" })),
      },
      ...more,
    ];
  }

  /** @type {(next: PlayScreen) => void} The first sight of a game, or of its rematch. */
  function sitDown(next) {
    id = next.id;
    keepPlace(`#/game/${id}`);
    stage.bottom = sideOf(next.sides[0] ?? "white");
    advice = browsed = undefined;
    lastMove = "";
    speak(next.rolled ?? "");
    const { keys, has_joined } = next.remote ?? {};
    if (keys && !has_joined) invitation = showInvitation(keys);
    const isUnnamed = next.sides.length === 1 && next.view.seats[COLORS.indexOf(next.sides[0])].name === "Guest";
    if (isUnnamed && preferences.name) act({ type: "name", color: next.sides[0], name: preferences.name });
  }

  /** @type {(events: Told[]) => void} */
  function hear(events) {
    for (const told of events) {
      const { type } = told.event;
      if (type === "moved") {
        lastMove = told.text;
        knock();
      }
      if (type.endsWith("taken-back")) lastMove = "";
      if (type === "moved" || type === "ended" || type.endsWith("taken-back")) advice = browsed = undefined;
      if (ADVICE.includes(type)) advice = told;
    }
    speak(events.map(({ event, text }) => (event.type === "offered" ? screen?.offer : text)).join(" "));
  }

  return {
    element: stage.element,
    ask: () => hub.send({ type: "open", id }),
    close: () => clearInterval(ticking),
    keys: {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => browse(0),
      End: () => step(Infinity),
      f: flip,
    },
    take(reply) {
      stage.explain(reply);
      if (reply.type !== "play") return;
      if (reply.id !== screen?.id) sitDown(reply);
      if (reply.remote?.has_joined) invitation?.close();
      screen = reply;
      received = performance.now();
      line = stage.setRecord(reply.record).mainLine;
      hear(reply.events);
      browse(browsed ?? Infinity);
      showClocks(stage, reply, 0);
      refill(stage.status, drawStatus(reply, lastMove, advice));
      stage.element.dataset.phase = reply.view.phase;
      stage.status.classList.toggle(
        "yours",
        reply.view.phase === "human" && reply.sides.includes(reply.view.board.turn),
      );
      stage.typing.hidden = reply.view.phase === "over" || reply.sides.length === 0;
      showTools(stage.tools, toolsOf(reply));
    },
  };
}
