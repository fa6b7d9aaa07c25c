// <rookroll-board>: a board that shows a position and takes moves. Its properties are in `board-moves.js`.
// It sends `move` and `marks`, and when it is free, `pick` and `shift`. The pieces are those of the #artwork in its tree.

import { boardHandlers, squareAtPoint } from "./board-input.js";
import { BOARD_DEFAULTS, BoardState } from "./board-moves.js";
import { placeOfSquare } from "./board-shapes.js";
import { BOARD_STYLE } from "./board-style.js";
import { drawBoardLayers } from "./board-view.js";
import { render } from "./draw.js";

/** @import { Men } from "./board-shapes.js" */

const GLIDE_MS = 170;
/** When more pieces than this arrive at once, it is another position and not a move. */
const MOST_GLIDING = 4;

const boardSheet = new CSSStyleSheet();
boardSheet.replaceSync(BOARD_STYLE);

export class RookrollBoard extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #layers = document.createElement("div");
  #state = new BoardState((type, detail) => this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true })));
  /** @type {Set<string>} The properties that were set since the last drawing. */
  #changed = new Set();
  /** @type {Men} */
  #menShown = new Map();

  static {
    for (const [name, usual] of Object.entries(BOARD_DEFAULTS)) {
      Object.defineProperty(this.prototype, name, {
        /** @this {RookrollBoard} */
        get() {
          return Reflect.get(this.#state.props, name);
        },
        /** @this {RookrollBoard} */
        set(value) {
          Reflect.set(this.#state.props, name, value ?? usual);
          if (this.#changed.size === 0) queueMicrotask(() => this.#update());
          this.#changed.add(name);
        },
      });
    }
  }

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [boardSheet];
    this.#root.append(this.#layers);
  }

  connectedCallback() {
    const artwork = /** @type {Document | ShadowRoot} */ (this.getRootNode()).querySelector("#artwork");
    if (artwork && !this.#root.querySelector(".artwork")) {
      const copy = /** @type {Element} */ (artwork.cloneNode(true));
      copy.removeAttribute("id");
      copy.classList.add("artwork");
      this.#root.prepend(copy);
    }
    this.#update();
  }

  /** @type {(clientX: number, clientY: number) => string | null} */
  squareAt(clientX, clientY) {
    return squareAtPoint(this, this.#state.props.orientation, clientX, clientY) || null;
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    /** @type {HTMLElement | null} */ (this.#root.querySelector('.squares [tabindex="0"]'))?.focus(options);
  }

  clearPremove() {
    this.#state.cancel();
    this.#draw();
  }

  /** @param {HTMLElement} squares */
  #listen(squares) {
    for (const [type, handle] of Object.entries(boardHandlers(this.#state, this))) {
      squares.addEventListener(type, (event) => {
        handle(/** @type {never} */ (event));
        const isIdle = type === "pointermove" && !this.#state.held && !this.#state.sketch;
        if (!isIdle) this.#draw();
      });
    }
  }

  #update() {
    if (this.#changed.has("position") && !this.#changed.has("marks")) this.#state.props.marks = [];
    this.#changed.clear();
    this.#state.update();
    this.#draw();
  }

  #draw() {
    const hadPromotion = this.#root.querySelector(".promotion") !== null;
    const hadFocus = this.#root.activeElement !== null;
    render(
      this.#layers,
      drawBoardLayers(
        this.#state,
        (squares) => this.#listen(squares),
        (uci) => this.#closePromotion(uci),
      ),
    );
    if (hadFocus && !hadPromotion) this.#focus(".promotion button");
    if (this.#menShown !== this.#state.men) this.#glide(this.#menShown, this.#state.men);
    this.#menShown = this.#state.men;
  }

  /** @param {string} [uci] */
  #closePromotion(uci) {
    const { promotion } = this.#state;
    if (this.#root.activeElement?.matches(":focus-visible")) this.#focus(`[data-square=${promotion?.square}]`);
    const choice = promotion?.choices.find((offered) => offered.uci === uci);
    if (choice) this.#state.play(choice);
    else this.#state.cancel();
    this.#draw();
  }

  /** @param {string} selector */
  #focus(selector) {
    /** @type {HTMLElement | null} */ (this.#root.querySelector(selector))?.focus({ preventScroll: true });
  }

  /** @type {(before: Men, after: Men) => void} Each piece that has arrived comes from where one like it has left. */
  #glide(before, after) {
    const state = this.#state;
    const arrived = [...after].filter(([square, letter]) => before.get(square) !== letter);
    const left = [...before].filter(([square, letter]) => after.get(square) !== letter);
    if (arrived.length === 0) return;
    const { dropped } = state;
    state.dropped = "";
    if (arrived.length > MOST_GLIDING || matchMedia("(prefers-reduced-motion)").matches) return;
    for (const [square, letter] of arrived) {
      const origin = left.find(([, gone]) => gone === letter);
      if (!origin || square === dropped) continue;
      const { column, row } = placeOfSquare(origin[0], state.props.orientation);
      const start = { offset: 0, translate: `${100 * column}% ${100 * row}%`, zIndex: 1 };
      this.#root.querySelector(`[data-at=${square}]`)?.animate([start], { duration: GLIDE_MS, easing: "ease-out" });
    }
  }
}

customElements.define("rookroll-board", RookrollBoard);
