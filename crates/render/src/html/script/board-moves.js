// What taps and drops on the board come to. The board offers the choices that it is given, and knows no rules.

import { colorOfMan, letterOfMan, menOf } from "./board-shapes.js";

/** @import { Color, Men, Shape } from "./board-shapes.js" */

/**
 * @typedef {object} BoardChoice A move that may be played.
 * @property {string} uci
 * @property {string[] | null} [squares] Where the piece starts and lands, if `uci` does not say it, as in castling.
 * @property {string | null} [rook] The rook of a castling. The king may be moved onto it.
 * @property {string | null} [promotion] What a pawn becomes, such as `queen`.
 */

const PROMOTION_ORDER = ["queen", "knight", "rook", "bishop"];

/** The element's properties, as they are until they are set. */
export const BOARD_DEFAULTS = {
  position: "",
  orientation: /** @type {Color} */ ("white"),
  lastMove: /** @type {string[]} */ ([]),
  check: /** @type {string | null} */ (null),
  choices: /** @type {BoardChoice[]} */ ([]),
  lightsUp: false,
  pending: /** @type {BoardChoice | null} */ (null),
  premoves: /** @type {{ from: string, to: string[] }[]} */ ([]),
  shapes: /** @type {Shape[]} */ ([]),
  marks: /** @type {Shape[]} */ ([]),
  badge: /** @type {{ square: string, text: string, color?: string } | null} */ (null),
  isFree: false,
  label: "Board",
};

/** @typedef {{ [Name in keyof typeof BOARD_DEFAULTS]?: (typeof BOARD_DEFAULTS)[Name] | null }} BoardProps */

/** @type {(choice: BoardChoice) => string[]} */
export const wayOfChoice = ({ uci, squares }) => squares ?? [uci.slice(0, 2), uci.slice(2, 4)];

/** What the board shows, and the move that a person is half way through. */
export class BoardState {
  props = { ...BOARD_DEFAULTS };
  /** @type {Men} */
  men = new Map();
  selected = "";
  /** @type {string[]} Two squares, or none. */
  premove = [];
  /** @type {{ square: string, choices: BoardChoice[] } | undefined} */
  promotion;
  /** @type {{ x: number, y: number } | undefined} Where the selected piece is held, in squares from the top left. */
  held;
  /** Where a piece was last dropped, to which it need not glide. */
  dropped = "";
  /** @type {Shape | undefined} The mark that is being drawn. */
  sketch;
  /** Which of the 64 squares Tab leads to. */
  cursor = 52;

  /** @param {(type: string, detail: object) => void} emit */
  constructor(emit) {
    this.emit = emit;
  }

  /** Takes in the properties. A piece that is picked up stays so while the other side moves. */
  update() {
    const { position, pending, choices } = this.props;
    const picked = this.men.get(this.selected);
    this.men = menOf(position);
    if (pending) this.#carry(pending);
    if (this.men.get(this.selected) !== picked || !this.mayPick(this.selected)) this.select("");
    const isOffered = this.promotion?.choices.every(({ uci }) => choices.some((choice) => choice.uci === uci));
    if (!isOffered) this.promotion = undefined;

    if (this.premove.length === 0 || this.isPremoving) return;
    const [choice] = this.choicesFor(this.premove[0], this.premove[1]);
    this.premove = [];
    if (choice) this.play(choice);
  }

  /** @param {BoardChoice} choice */
  #carry(choice) {
    const [from, to] = wayOfChoice(choice);
    const letter = this.men.get(from);
    if (!letter) return;
    this.men.delete(from);
    this.men.set(to, choice.promotion ? letterOfMan(choice.promotion, colorOfMan(letter)) : letter);
  }

  get isPremoving() {
    return this.props.premoves.length > 0 && this.props.choices.length === 0;
  }

  /** @param {string} square */
  mayPick(square) {
    if (!this.men.has(square)) return false;
    if (this.isPremoving) return this.props.premoves.some(({ from }) => from === square);
    return this.props.isFree || this.props.choices.some(({ uci }) => uci.startsWith(square));
  }

  /** @type {(from: string, to: string) => BoardChoice[]} Several only for a promotion, the queen first. */
  choicesFor(from, to) {
    if (!from || from === to) return [];
    const own = this.props.choices.filter(({ uci }) => uci.startsWith(from));
    const exact = own.filter(({ uci }) => uci.startsWith(from + to));
    if (exact.length === 0) return own.filter(({ rook, squares }) => rook === to || squares?.[1] === to);
    /** @type {(choice: BoardChoice) => number} */
    const rank = (choice) => PROMOTION_ORDER.indexOf(choice.promotion ?? "");
    return exact.sort((one, other) => rank(one) - rank(other));
  }

  /** @param {string} square Whether a tap there sends the selected piece to it. */
  isTarget(square) {
    if (this.isPremoving)
      return this.props.premoves.some(({ from, to }) => from === this.selected && to.includes(square));
    return this.choicesFor(this.selected, square).length > 0;
  }

  /** @param {string} square */
  select(square) {
    this.selected = square;
    this.held = undefined;
  }

  cancel() {
    this.select("");
    this.premove = [];
    this.promotion = undefined;
  }

  /** @param {string} square */
  tap(square) {
    if (this.props.isFree) return this.emit("pick", { square });
    if (this.isTarget(square)) return this.send(square);
    const next = this.mayPick(square) && square !== this.selected ? square : "";
    this.cancel();
    this.select(next);
  }

  /** @param {string} to Where the selected piece goes. Off the board, it is empty. */
  send(to) {
    const from = this.selected;
    const isTarget = this.isTarget(to);
    this.cancel();
    if (this.props.isFree) return this.emit("shift", { from, to: to || null });
    if (this.isPremoving && isTarget) this.premove = [from, to];
    const choices = to ? this.choicesFor(from, to) : [];
    if (choices.length === 1) this.play(choices[0]);
    if (choices.length > 1) this.promotion = { square: to, choices };
  }

  /** @param {BoardChoice} choice */
  play(choice) {
    this.cancel();
    this.emit("move", { uci: choice.uci, choice });
  }

  /** @param {Shape[]} marks */
  setMarks(marks) {
    this.props.marks = marks;
    this.emit("marks", { marks });
  }
}
