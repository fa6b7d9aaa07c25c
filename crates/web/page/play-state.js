// One person's sitting at one game: the hub's last word on it, and what is only this page's.

import { shownName } from "./controls.js";
import { unpack } from "./game.js";
import { recall, remember } from "./preferences.js";
import { COLORS, opposite } from "./stage.js";

/** @import { RookrollBoard } from "./board-element.js" */
/** @import { Game } from "./game.js" */
/** @import { Choice, Color, PlayScreen, PlayView } from "./messages.js" */

/** @typedef {PlayScreen["events"][number]} News */

export class Sitting {
  /** @type {Choice | undefined} The move that is on its way to the hub. */
  sent;
  /** @type {News | undefined} What stays under the board until the next move. */
  advice;
  /** The last move, in words. */
  lastMove = "";
  /** How many of this turn's rolls have not been seen to land. */
  diceInTheAir = 0;
  diceTimer = 0;
  /** @type {PlayView["premoves"]} */
  premoves = [];
  /** @type {RookrollBoard | undefined} */
  board;
  /** The time since the hub's last word, as of the last tick. */
  elapsedMs = 0;
  wasWarnedOfTime = false;
  #receivedAt = 0;
  /** @type {number | undefined} The earlier ply that is being looked at. */
  #browsed;
  /** @type {{ isStale: (screen: PlayScreen) => boolean, close: () => void }[]} */
  #sheets = [];

  /**
   * @param {PlayScreen} screen
   * @param {Game} game
   */
  constructor(screen, game) {
    this.screen = screen;
    this.game = game;
  }

  /** @param {PlayScreen} screen */
  update(screen) {
    if (JSON.stringify(screen.record) !== JSON.stringify(this.screen.record)) {
      this.game = unpack(screen.record);
      this.#browsed = undefined;
      // After a gap in the connection, no event tells that these are out of date.
      this.advice = undefined;
      this.lastMove = "";
    }
    this.screen = screen;
    this.sent = undefined;
    this.#receivedAt = performance.now();
    this.elapsedMs = 0;
    for (const sheet of this.#sheets) if (sheet.isStale(screen)) sheet.close();
    this.#sheets = this.#sheets.filter((sheet) => !sheet.isStale(screen));
    // On the person's own turn the last premoves stay, so that one which was chosen waits for the die to land.
    const isWaiting = screen.sides.length === 1 && screen.sides[0] !== screen.view.board.turn;
    if (isWaiting) this.premoves = screen.view.premoves;
    if (screen.view.phase === "over" || screen.view.phase === "roll") this.premoves = [];
  }

  tick() {
    this.elapsedMs = performance.now() - this.#receivedAt;
  }

  /** @type {(isStale: (screen: PlayScreen) => boolean, close: () => void) => void} Closes a sheet that events overtake. */
  closeWhen(isStale, close) {
    this.#sheets.push({ isStale, close });
  }

  leave() {
    clearTimeout(this.diceTimer);
    for (const { close } of this.#sheets) close();
    this.board?.clearPremove();
  }

  /** @param {Color} color */
  seat(color) {
    return this.screen.view.seats[COLORS.indexOf(color)];
  }

  /** @param {Color} color */
  nameOf(color) {
    const { sides } = this.screen;
    return shownName(this.seat(color).name, sides.length === 1 && sides[0] === color);
  }

  get heading() {
    return COLORS.map((color) => this.nameOf(color)).join(" – ");
  }

  get isMyTurn() {
    const { view, sides } = this.screen;
    return view.phase === "human" && sides.includes(view.board.turn);
  }

  get isBrowsing() {
    return this.#browsed !== undefined;
  }

  /** The move after which the board is shown. */
  get shown() {
    const { mainLine } = this.game;
    return mainLine[this.#browsed ?? mainLine.length - 1];
  }

  /** @param {number} ply */
  browse(ply) {
    const wanted = Math.max(0, ply);
    this.#browsed = wanted < this.game.mainLine.length - 1 ? wanted : undefined;
  }

  /** @param {number} plies */
  step(plies) {
    this.browse(this.shown.ply + plies);
  }

  get #isFlipped() {
    return recall("flipped-game", "") === this.screen.id;
  }

  get orientation() {
    const own = this.screen.sides[0] ?? "white";
    return this.#isFlipped ? opposite(own) : own;
  }

  flip() {
    remember("flipped-game", this.#isFlipped ? undefined : this.screen.id);
  }
}
