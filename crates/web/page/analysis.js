// The analysis board: what the hub's replies and the keys do to its state.

import { gameAddress, sourceOf } from "./addresses.js";
import { headingOf } from "./analysis-about.js";
import { comment } from "./analysis-menu.js";
import { edit, goTo, nextMistake, step, switchEngine } from "./analysis-moves.js";
import { boardAfter, rememberFlip } from "./analysis-state.js";
import { drawAnalysis } from "./analysis-view.js";
import { createExplorer } from "./explorer.js";
import { nameOf } from "./game.js";
import { hub, keepPlace } from "./hub.js";
import { speak } from "./notices.js";
import { sound } from "./sounds.js";
import { unopened } from "./stage.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { Address, Screen } from "./hub.js" */
/** @import { AnalysisScreen, Rule } from "./messages.js" */

const TO_THE_END = 1_000_000;

/** @type {(board: Board, fields: URLSearchParams) => void} A link may name a ply of the main line, and the side at the bottom. */
function openAsLinked(board, fields) {
  const side = fields.get("side")?.toLowerCase();
  if (side) board.bottom = side === "black" ? "Black" : "White";
  if (side && board.screen.source) rememberFlip(board);
  const move = fields.has("ply") && board.game.mainLine[Number(fields.get("ply"))];
  if (move) goTo(move);
}

/** @type {(address: Address) => Screen} */
export function analysisScreen({ parts, fields }) {
  /** @type {Board | undefined} */
  let board;
  let trouble = "";
  let wantsReview = fields.has("review");
  /** By this the hub knows a fresh board again, if the reply to its first edit is lost with the link. */
  const token = String(Math.random());
  const explorer = createExplorer(fields, keepAddress);
  /** @type {(act: (board: Board) => void) => () => void} */
  const ifOpen = (act) => () => board && act(board);
  const flip = ifOpen((open) => {
    open.bottom = open.bottom === "White" ? "Black" : "White";
    rememberFlip(open);
  });

  function keepAddress() {
    if (!board) return;
    const { source, line } = board.screen;
    const start = source ? {} : { rule: fields.get("rule"), fen: fields.get("fen") };
    keepPlace(
      gameAddress("board", source, { ...start, line, review: board.progress === null ? 0 : 1, ...explorer.fields() }),
    );
  }

  /** @param {AnalysisScreen} screen */
  function show(screen) {
    const before = board;
    board = boardAfter(before, screen, () => board?.screen ?? screen);
    const { move, game } = board;
    if (!before) openAsLinked(board, fields);
    if (wantsReview && !game.review && screen.progress === null && game.mainLine.length > 1)
      hub.send({ type: "review" });
    wantsReview = false;
    if (before && !before.screen.source && screen.source) rememberFlip(board);
    if (move.ply === (before?.move.ply ?? -2) + 1) sound("move");
    const hasMoved = move.place !== before?.move.place;
    speak([...screen.news, ...(hasMoved ? [nameOf(move), move.comment, move.why] : [])].filter(Boolean).join(" "));
    explorer.follow(screen);
    keepAddress();
  }

  return {
    title: () => (board ? headingOf(board.screen) : "Analysis"),
    draw: () => (board ? drawAnalysis(board, explorer, flip) : unopened(trouble)),
    ask() {
      const source = board ? board.screen.source : sourceOf(parts);
      const line = board?.screen.line ?? fields.get("line");
      const rule = /** @type {Rule | null} */ (fields.get("rule"));
      wantsReview ||= Boolean(board && board.progress !== null);
      hub.send({ type: "analyze", source, line, rule, fen: fields.get("fen"), token });
      if (board?.screen.is_engine_on) hub.send({ type: "engine", is_on: true });
      explorer.forget();
    },
    take(reply) {
      if (reply.type === "analysis") show(reply);
      if (reply.type === "lines" && board) Object.assign(board, { lines: reply.lines, score: reply.lines.score });
      if (reply.type === "progress" && board) board.progress = reply.share;
      explorer.take(reply);
      if (reply.type !== "refused" || board) return false;
      trouble = reply.text;
      return true;
    },
    keys: {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      ArrowDown: () => edit({ type: "enter-variation" }),
      ArrowUp: () => edit({ type: "leave-variation" }),
      Home: step(-TO_THE_END),
      End: step(TO_THE_END),
      c: ifOpen(comment),
      e: ifOpen(switchEngine),
      f: flip,
      m: ifOpen(nextMistake),
    },
  };
}
