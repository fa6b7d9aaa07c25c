// What a board tells its page.

/** @import { Move } from "../elements/game.js" */
/** @import { Screen } from "./session.js" */

/**
 * @typedef {object} MoveDetail
 * @property {string} san
 * @property {string} uci
 * @property {"white" | "black"} color
 * @property {string} fen The position after it.
 * @property {number} ply
 * @property {"player" | "engine" | "record"} by
 * @property {number[]} rolls
 */

/**
 * @typedef {object} BoardEvents The detail of each.
 * @property {{ fen: string }} ready
 * @property {MoveDetail} move
 * @property {{ fen: string, ply: number }} position
 * @property {{ san: string, uci: string }} mistake
 * @property {{ unaided: boolean }} solved
 * @property {{ result: string, text: string }} end
 * @property {{ message: string, line?: number, column?: number }} error
 */

/** @typedef {<Type extends keyof BoardEvents>(type: Type, detail: BoardEvents[Type]) => void} Fire */

/** @type {(screen: Screen, move: Move) => MoveDetail} */
export function moveDetail({ spots, play, puzzle }, move) {
  const { fen, san, uci } = spots[move.index];
  const color = move.mover === "White" ? "white" : "black";
  const isPlayers = (play?.seats[color === "white" ? 0 : 1].player ?? "") === "human" || puzzle?.task?.color === color;
  const by = isPlayers ? "player" : play ? "engine" : "record";
  return { san: san ?? "", uci: uci ?? "", color, fen, ply: move.ply, by, rolls: [...(move.rolls ?? "")].map(Number) };
}

/** @type {(screen: Screen, fire: Fire) => void} */
export function fireNews({ events, record }, fire) {
  for (const { event, text } of events) {
    if (event.type === "wrong") fire("mistake", { san: event.choice.san, uci: event.choice.uci });
    if (event.type === "solved") fire("solved", { unaided: !event.comes_back });
    if (event.type === "ended") fire("end", { result: record.lastWords[1], text });
  }
}

/** @type {(screen: Screen) => string} What has just happened. A puzzle on a board of its own does not come back. */
export function newsOf({ events }) {
  const sentences = events.map(({ event, text }) => {
    if (event.type === "solved") return `Solved! ${event.comment ?? ""}`;
    return event.type === "shown" ? `The solution is ${event.line}.` : text;
  });
  return sentences.join(" ");
}
