// A game's tags, as chess.js keeps them: the tags of the PGN standard have fixed places, and null until they are set.

import { DEFAULT_POSITION, SEVEN_TAG_ROSTER } from "./constants.js";
import { variantOfCode } from "./fen.js";

/** @typedef {Record<string, string | null>} Headers */

/** By the sections of the standard. */
const FURTHER_TAGS = [
  ...["Title", "Elo", "USCF", "NA", "Type"].flatMap((name) => [`White${name}`, `Black${name}`]),
  ...["EventDate", "EventSponsor", "Section", "Stage", "Board"],
  ...["Opening", "Variation", "SubVariation", "ECO", "NIC"],
  ...["Time", "UTCTime", "UTCDate", "TimeControl"],
  ...["SetUp", "FEN", "Termination", "Annotator", "Mode", "PlyCount"],
];
const BLANK = Object.fromEntries([...Object.entries(SEVEN_TAG_ROSTER), ...FURTHER_TAGS.map((name) => [name, null])]);

/** @type {() => Headers} */
export const blankHeaders = () => ({ ...BLANK });

/** @type {(name: string) => string | null} */
export const blankValue = (name) => (Object.hasOwn(SEVEN_TAG_ROSTER, name) ? SEVEN_TAG_ROSTER[name] : null);

/** @type {(headers: Headers) => Record<string, string>} */
export function withoutBlanks(headers) {
  /** @type {Record<string, string>} */
  const set = {};
  for (const [name, value] of Object.entries(headers)) if (value !== null) set[name] = value;
  return set;
}

/** @type {(headers: Headers, fen: string) => void} */
export function noteStart(headers, fen) {
  headers.SetUp = fen === DEFAULT_POSITION ? null : "1";
  headers.FEN = fen === DEFAULT_POSITION ? null : fen;
}

/** @type {(headers: Headers, variant: string) => void} */
export function noteVariant(headers, variant) {
  const { dice, chess960 } = variantOfCode(variant);
  delete headers.Variant;
  delete headers.DiceRule;
  if (chess960) headers.Variant = "Chess960";
  if (dice) Object.assign(headers, { Variant: "Dice Chess", DiceRule: dice });
}
