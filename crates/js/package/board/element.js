// <rookroll-board>: a diagram, a viewer, a puzzle or a game against the engine, around the page's own board.

import "../elements/board-element.js";
import "../elements/moves.js";
import { render } from "../elements/draw.js";
import { intoVariation, lineFrom, outOfVariation } from "../elements/game.js";
import { SOURCE_ATTRIBUTES, START, VIEW_ATTRIBUTES } from "./attributes.js";
import { arrowsOf, fenOf, given, hasRecord, modeOf, sideOf } from "./attributes.js";
import { checkPlacement } from "./diagram.js";
import { artwork, sheets } from "./style.js";
import { drawBoard } from "./view.js";

/** @import { Move } from "../elements/game.js" */
/** @import { Fire } from "./events.js" */
/** @import { Sitting } from "./sitting.js" */

/** @type {Record<string, (move: Move) => Move | null | undefined>} */
const KEYS = {
  ArrowLeft: (move) => move.previous,
  ArrowRight: (move) => move.children[0],
  ArrowDown: intoVariation,
  ArrowUp: outOfVariation,
  End: (move) => lineFrom(move).pop(),
};

export class BoardElement extends HTMLElement {
  static observedAttributes = [...SOURCE_ATTRIBUTES, ...VIEW_ATTRIBUTES];

  #frame = document.createElement("div");
  /** @type {Sitting | undefined} A diagram of a FEN has none. */
  #sitting;
  #loading = new AbortController();
  #isStale = true;
  #isLoading = false;
  #isFlipped = false;
  #problem = "";
  #games = 1;

  static {
    for (const name of this.observedAttributes) {
      Object.defineProperty(this.prototype, name, {
        /** @this {Element} */
        get() {
          return this.getAttribute(name);
        },
        /** @this {Element} */
        set(value) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = sheets;
    root.append(artwork.cloneNode(true), this.#frame);
    this.#frame.addEventListener("keydown", (event) => this.#takeKey(event));
    new MutationObserver(() => this.restart()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  connectedCallback() {
    // A property that was set before the element was defined hides ours.
    for (const name of BoardElement.observedAttributes.filter((own) => Object.hasOwn(this, own))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#isStale) this.restart();
    else this.#sitting?.resume();
  }

  disconnectedCallback() {
    this.#sitting?.pause();
  }

  /** @type {(name: string, old: string | null, value: string | null) => void} */
  attributeChangedCallback(name, old, value) {
    if (old === value) return;
    if (name === "pgn" || name === "src") this.#games = 1;
    if (SOURCE_ATTRIBUTES.includes(name)) return this.restart();
    if (name === "orientation") this.#isFlipped = false;
    // A framework hands back the ply of each `position` event, which must not pull the viewer out of a variation.
    const isShownPly = value === String(this.#sitting?.move.ply);
    if (name === "ply" && !isShownPly) this.#sitting?.go(this.#givenMove());
    this.#draw();
  }

  /** The FEN of the position that is shown. */
  get position() {
    return this.#sitting?.fen ?? fenOf(this) ?? START;
  }

  /** The game as PGN, with the moves that were played on this board. Given as `pgn`, a game in play goes on from it. */
  get record() {
    return this.#sitting?.screen.pgn ?? "";
  }

  /**
   * Shows the position after so many moves of the main line.
   * @param {number} ply
   */
  go(ply) {
    this.#sitting?.go(this.#sitting.atPly(ply));
  }

  forward() {
    this.#sitting?.go(this.#sitting.move.children[0]);
  }

  back() {
    this.#sitting?.go(this.#sitting.move.previous);
  }

  flip() {
    this.#isFlipped = !this.#isFlipped;
    this.#draw();
  }

  /**
   * Makes the player's move in a puzzle or a game. One that cannot be made throws.
   * @param {string} text SAN or UCI.
   */
  move(text) {
    if (!this.#sitting?.view) throw new Error("this board takes no moves");
    this.#sitting.act({ type: "move", text });
  }

  /** Starts again from the attributes. Several changes in a row start it once. */
  restart() {
    this.#isStale = true;
    queueMicrotask(() => this.#isStale && this.isConnected && this.#load());
  }

  async #load() {
    this.#isStale = false;
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#sitting?.pause();
    this.#problem = "";
    try {
      const sitting = await this.#open(signal);
      if (signal.aborted) return;
      this.#sitting?.pause();
      this.#sitting = sitting;
      this.#games = sitting?.games ?? 1;
      this.#isLoading = false;
      if (sitting) sitting.move = this.#givenMove() ?? sitting.move;
      if (this.isConnected) sitting?.resume();
      this.#draw();
      this.#fire("ready", { fen: this.position });
    } catch (error) {
      if (signal.aborted) return;
      const { message, line, column } = /** @type {Error & { line?: number, column?: number }} */ (error);
      this.#sitting = undefined;
      this.#isLoading = false;
      this.#problem = message;
      this.#draw();
      this.#fire("error", { message, line, column });
    }
  }

  /** @param {AbortSignal} signal */
  async #open(signal) {
    if (modeOf(this) === "diagram" && !hasRecord(this)) return checkPlacement(fenOf(this) ?? START);
    this.#isLoading = true;
    this.#draw();
    // A page of diagrams never fetches these.
    const { openSitting } = await import("./open.js");
    return openSitting(this, signal, { fire: this.#fire, draw: () => this.#draw() });
  }

  /** Where a viewer opens. */
  #givenMove() {
    const isDiagram = given(this, "mode")?.toLowerCase() === "diagram";
    const ply = given(this, "ply") ?? (isDiagram ? "last" : "0");
    return this.#sitting?.view ? undefined : this.#sitting?.atPly(ply === "last" ? Infinity : Number(ply));
  }

  /** @type {Fire} */
  #fire = (type, detail) => {
    // An `error` that reached the window would look like a script's.
    const bubbles = type !== "error";
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles, composed: bubbles }));
  };

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const sitting = this.#sitting;
    if (!sitting || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "f") this.flip();
    else if (event.key === "Home") this.go(0);
    else if (Object.hasOwn(KEYS, event.key)) sitting.go(KEYS[event.key](sitting.move));
    else return;
    event.preventDefault();
  }

  #draw() {
    if (this.#isStale) return;
    const usual = sideOf(this, "orientation") ?? this.#sitting?.screen.bottom ?? "white";
    const other = usual === "white" ? "black" : "white";
    const view = drawBoard({
      element: this,
      sitting: this.#sitting,
      isDiagram: !this.#problem && modeOf(this) === "diagram",
      isLoading: this.#isLoading,
      problem: this.#problem,
      games: this.#games,
      bottom: this.#isFlipped ? other : usual,
      arrows: arrowsOf(this),
      label: given(this, "label"),
    });
    render(this.#frame, view);
  }
}
