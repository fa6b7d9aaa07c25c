// The analysis board's one state, and the side that each game had at the bottom.

import { unpack } from "./game.js";
import { recall, remember } from "./preferences.js";

/** @import { Game, Move, Side } from "./game.js" */
/** @import { AnalysisScreen, Lines } from "./messages.js" */

/**
 * @typedef {object} Board
 * @property {AnalysisScreen} screen What the hub said last.
 * @property {Game} game
 * @property {Move} move
 * @property {Lines | null} lines The engine's, for this position.
 * @property {number} score White's expected points, as the engine last had them.
 * @property {number | null} progress How far a review has come.
 * @property {Side} bottom
 * @property {() => AnalysisScreen} latest For a sheet that stays open while the hub says more.
 */

/** For how many games the side at the bottom is remembered. */
const MOST_FLIPS = 200;

/** @type {(before: Board | undefined, screen: AnalysisScreen, latest: Board["latest"]) => Board} */
export function boardAfter(before, screen, latest) {
  // The list and the charts are drawn again only for another game object.
  const isSameRecord = before && JSON.stringify(before.screen.record) === JSON.stringify(screen.record);
  const game = isSameRecord ? before.game : unpack(screen.record);
  return {
    screen,
    game,
    move: game.moves.find(({ place }) => place === screen.view.place) ?? game.moves[0],
    lines: screen.lines,
    score: screen.lines?.score ?? before?.score ?? 0.5,
    progress: screen.progress,
    bottom: before?.bottom ?? flipOf(screen),
    latest,
  };
}

/** @type {(screen: AnalysisScreen) => string} */
const flipKey = ({ source }) => `${source?.id ?? ""}/${source?.number ?? ""}`;

/** @type {() => [string, Side][]} */
const flips = () => recall("flips", []);

/** @type {(screen: AnalysisScreen) => Side} The side that was at the bottom last time, or else the person's own. */
function flipOf(screen) {
  const orientation = screen.tags.find(([name]) => name === "Orientation")?.[1].toLowerCase();
  const usual = (screen.side ?? orientation) === "black" ? "Black" : "White";
  return new Map(flips()).get(flipKey(screen)) ?? usual;
}

/** @type {(board: Board) => void} */
export function rememberFlip({ screen, bottom }) {
  const others = flips().filter(([key]) => key !== flipKey(screen));
  remember("flips", [...others, [flipKey(screen), bottom]].slice(-MOST_FLIPS));
}
