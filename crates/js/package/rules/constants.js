/** @typedef {"w" | "b"} Color */
/** @typedef {"p" | "n" | "b" | "r" | "q" | "k"} PieceSymbol */
/** @typedef {{ color: Color, type: PieceSymbol }} Piece */
/** @typedef {`${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`} Square */
/** @typedef {"pass" | "reroll" | "pawn" | "two" | "three"} DiceRule */

export const WHITE = "w";
export const BLACK = "b";
export const PAWN = "p";
export const KNIGHT = "n";
export const BISHOP = "b";
export const ROOK = "r";
export const QUEEN = "q";
export const KING = "k";
export const DEFAULT_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** From a8 to h1, as a FEN lists them. */
export const SQUARES = /** @type {Square[]} */ (
  [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank))
);

/** @type {Record<string, string>} The tags that every game has, with the values that mean "unknown". */
export const SEVEN_TAG_ROSTER = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};
