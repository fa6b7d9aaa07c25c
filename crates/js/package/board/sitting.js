// A session as a person sees it: at one of its moves, with the pauses that let each be seen.

import { unpack } from "../elements/game.js";
import { runInWorker } from "../engine/queue.js";
import { fireNews, moveDetail, newsOf } from "./events.js";

/** @import { BoardChoice } from "../elements/board-moves.js" */
/** @import { Move } from "../elements/game.js" */
/** @import { PlayAction, PracticeAction } from "../elements/messages.js" */
/** @import { Fire } from "./events.js" */
/** @import { Screen, Session } from "./session.js" */

/** A move stays so long before the next one is shown. */
const MOVE_MS = 450;
/** So long does a roll stay that allows no move. */
const PASS_MS = 1200;

export class Sitting {
  /** What has just happened, in words. */
  news = "";
  /** Why the engine has not answered. */
  trouble = "";
  /** @type {BoardChoice | undefined} The person's last move. In a puzzle, it stays on the board while it is judged. */
  tried;
  #waiting = new AbortController();

  /**
   * @param {Session} session
   * @param {Screen} screen
   * @param {{ fire: Fire, draw: () => void }} board
   */
  constructor(session, screen, board) {
    this.session = session;
    this.screen = screen;
    this.board = board;
    this.games = screen.games;
    this.game = unpack(screen.record);
    this.news = newsOf(screen);
    /** The move that is shown. */
    this.move = this.view ? this.last : this.game.moves[0];
  }

  get view() {
    return this.screen.play ?? this.screen.puzzle;
  }

  get last() {
    return this.game.mainLine[this.game.mainLine.length - 1];
  }

  /** The position that a person may move in, if it is the one that is shown. */
  get live() {
    return this.move === this.last ? (this.view?.board ?? undefined) : undefined;
  }

  get fen() {
    return this.screen.spots[this.move.index].fen;
  }

  /** @param {number} ply Of the main line. Past its end, it gives the last move. */
  atPly(ply) {
    return this.game.mainLine[Math.max(ply, 0)] ?? this.last;
  }

  /** @param {Move | null | undefined} move */
  go(move) {
    if (!move || move === this.move) return;
    const isStep = move.previous === this.move;
    this.move = move;
    this.board.draw();
    if (isStep && !this.view) this.board.fire("move", moveDetail(this.screen, move));
    this.board.fire("position", { fen: this.fen, ply: move.ply });
  }

  /** @param {PlayAction | PracticeAction} action A refusal throws. */
  act(action) {
    this.tried = this.view?.board?.choices.find(({ uci }) => action.type === "move" && action.text === uci);
    this.#take(this.session.act(action));
  }

  /** Ends the search and the pauses. */
  pause() {
    this.#waiting.abort();
  }

  /** Does what the session waits for, unless that is a person. */
  resume() {
    this.pause();
    this.#waiting = new AbortController();
    const { signal } = this.#waiting;
    this.trouble = "";
    this.#goOn(signal).catch((error) => {
      if (signal.aborted) return;
      this.trouble = error.message;
      this.board.draw();
      this.board.fire("error", { message: error.message });
    });
  }

  /** @param {AbortSignal} signal */
  async #goOn(signal) {
    const { job, play } = this.screen;
    /** @type {(milliseconds: number) => Promise<void>} */
    async function wait(milliseconds) {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      signal.throwIfAborted();
    }
    while (this.view && this.move !== this.last) {
      await wait(MOVE_MS);
      this.go(this.atPly(this.move.ply + 1));
    }
    if (job) {
      const [finding] = await Promise.all([runInWorker({ think: job }, signal), wait(play ? MOVE_MS : 0)]);
      signal.throwIfAborted();
      this.#take(this.session.found(finding));
    } else if (play?.phase === "pass") {
      await wait(PASS_MS);
      this.act({ type: "pass" });
    }
  }

  /** @param {Screen} screen */
  #take(screen) {
    const known = this.last.ply;
    const shown = this.fen;
    this.screen = screen;
    this.game = unpack(screen.record);
    const added = this.game.mainLine.slice(known + 1);
    this.move = added[0] ?? this.last;
    this.news = newsOf(screen);
    this.resume();
    this.board.draw();

    for (const move of added) this.board.fire("move", moveDetail(screen, move));
    if (this.fen !== shown) this.board.fire("position", { fen: this.fen, ply: this.move.ply });
    fireNews(screen, this.board.fire);
  }
}
