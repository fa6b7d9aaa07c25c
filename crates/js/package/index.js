// The rules and PGN.

export { Chess } from "./rules/chess.js";
export {
  BISHOP,
  BLACK,
  DEFAULT_POSITION,
  KING,
  KNIGHT,
  PAWN,
  QUEEN,
  ROOK,
  SEVEN_TAG_ROSTER,
  SQUARES,
  WHITE,
} from "./rules/constants.js";
export { chess960Fen, validateFen } from "./rules/fen.js";
export { Move } from "./rules/move.js";
export { GameNode } from "./rules/node.js";
export { parseGame, readGames, streamGames } from "./rules/read.js";
export { PgnError } from "./rules/records.js";
export { GameTree } from "./rules/tree.js";

/** @typedef {import("./rules/constants.js").Color} Color */
/** @typedef {import("./rules/constants.js").DiceRule} DiceRule */
/** @typedef {import("./rules/constants.js").Piece} Piece */
/** @typedef {import("./rules/constants.js").PieceSymbol} PieceSymbol */
/** @typedef {import("./rules/constants.js").Square} Square */
/** @typedef {import("./rules/fen.js").GameOptions} GameOptions */
/** @typedef {import("./rules/position.js").Outcome} Outcome */
/** @typedef {import("./rules/read.js").ReadOptions} ReadOptions */
