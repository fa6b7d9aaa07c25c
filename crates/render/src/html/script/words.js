// A review's figures, in words that a club player knows.

/** @import { Move, Verdict } from "./game.js" */

/** @type {Record<Verdict, { sign: string, name: string }>} */
export const VERDICTS = {
  inaccuracy: { sign: "?!", name: "Inaccuracy" },
  mistake: { sign: "?", name: "Mistake" },
  blunder: { sign: "??", name: "Blunder" },
  lucky: { sign: "lucky", name: "Lucky roll" },
  unlucky: { sign: "unlucky", name: "Unlucky roll" },
};

/** A smaller change of the winning chance is not worth a word. */
const NOTABLE = 0.02;

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(move: Move) => boolean} Whether the review faults the move itself, and not its roll. */
export const isFaulted = ({ mark }) => mark === "inaccuracy" || mark === "mistake" || mark === "blunder";

/** @type {(move: Move) => string} What is known of a move's roll and its worth, as sentences. */
export function factsOf({ mover, rolled, value, chance, luck = 0, loss = 0 }) {
  const fortune = Math.abs(luck) >= NOTABLE ? `, which ${luck > 0 ? "added" : "cost"} ${percent(Math.abs(luck))}` : "";
  const sentences = [
    rolled && `${rolled}${fortune}.`,
    chance !== undefined && `White’s winning chance is ${percent(chance)}.`,
    loss >= NOTABLE && `The move cost ${mover} ${percent(loss)}.`,
    chance === undefined && value && `Evaluation ${value}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
