// The pictures of the rules, with their words.

/**
 * @typedef {object} Example
 * @property {string} title
 * @property {string} words
 * @property {string} position The first part of a FEN.
 * @property {string} [moves] In UCI form, with spaces between.
 * @property {string} [captures]
 * @property {number[]} [faces] The roll that goes with it.
 */

/** @type {Example[]} */
export const PIECES = [
  {
    title: "The pawn",
    words: "It steps one square forward, or two on its first move. It takes only slantwise, one square ahead.",
    position: "8/8/6n1/5P2/8/8/2P5/8",
    moves: "c2c3 c2c4 f5f6",
    captures: "f5g6",
  },
  {
    title: "The knight",
    words: "It jumps in an L: two squares one way, then one to the side. Only the knight can jump over pieces.",
    position: "8/8/4p3/8/3N4/8/8/8",
    moves: "d4c6 d4b5 d4b3 d4c2 d4e2 d4f3 d4f5",
    captures: "d4e6",
  },
  {
    title: "The bishop",
    words: "It slides slantwise, as far as the way is free. So it stays on squares of one colour.",
    position: "8/6p1/8/8/3B4/8/8/8",
    moves: "d4a7 d4a1 d4g1",
    captures: "d4g7",
  },
  {
    title: "The rook",
    words: "It slides in a straight line, up, down or sideways, as far as the way is free.",
    position: "8/3p4/8/8/3R4/8/8/8",
    moves: "d4a4 d4h4 d4d1",
    captures: "d4d7",
  },
  {
    title: "The queen",
    words: "It slides like a rook or like a bishop. It is the strongest piece.",
    position: "8/6p1/8/8/3Q4/8/8/8",
    moves: "d4a4 d4h4 d4d1 d4d8 d4a7 d4a1 d4g1",
    captures: "d4g7",
  },
  {
    title: "The king",
    words: "It steps one square in any direction. Keep it safe: the game is all about the kings.",
    position: "8/8/8/4p3/3K4/8/8/8",
    moves: "d4c5 d4d5 d4c4 d4e4 d4c3 d4d3 d4e3",
    captures: "d4e5",
  },
];

/** @type {Example[]} */
export const DICE_CHESS = [
  {
    title: "Roll, then move",
    words: "A 2 moves a knight. You choose which knight, and where it goes.",
    position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    moves: "b1a3 b1c3 g1f3 g1h3",
    faces: [2],
  },
  {
    title: "Take the king to win",
    words: "White needs a 3 to take the king with the bishop. A king may stay under attack, and hope for a lucky roll.",
    position: "rnbqkbnr/ppp2ppp/8/1B1pp3/4P3/8/PPPP1PPP/RNBQK1NR",
    captures: "b5e8",
    faces: [3],
  },
];

/** @type {Example[]} */
export const SEVERAL_DICE = [
  {
    title: "Two dice",
    words:
      "Make one move of chess with a piece of either face, or any move on doubles. Check counts, and checkmate wins. If your roll has no move, your turn ends even in check, and your king may be taken.",
    position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    moves: "e2e4 b1c3",
    faces: [1, 2],
  },
  {
    title: "Three dice",
    words:
      "Make a move for each die, in any order, and use as many dice as you can. Here the pawn makes way for the bishop. Castling takes a 4 and a 6. There is no check: take the king to win.",
    position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    moves: "e2e4 g1f3 f1c4",
    faces: [1, 2, 3],
  },
];

/** @type {Example[]} */
export const CHESS = [
  {
    title: "Check",
    words: "The king is attacked, and must get safe at once: step away, put a piece in between, or take the attacker.",
    position: "4k3/8/8/8/8/8/8/4R1K1",
    moves: "e8d8 e8f8 e8d7 e8f7",
    captures: "e1e8",
  },
  {
    title: "Checkmate wins",
    words: "The black king is attacked, and nothing can save it. White has won.",
    position: "R5k1/5ppp/8/8/8/8/8/6K1",
    captures: "a8g8",
  },
  {
    title: "Stalemate is a draw",
    words: "It is Black’s turn. The king is not attacked, but Black has no safe move. Nobody wins.",
    position: "7k/8/6Q1/8/8/8/8/6K1",
  },
];

/** @type {Example[]} */
export const SPECIAL_MOVES = [
  {
    title: "Castling",
    words:
      "If the king and a rook have not moved and nothing is between them, move the king onto that rook: it goes two squares, and the rook hops over it. In chess the king may not be in check, or pass an attacked square. With one die it may, and you need a 4 or a 6.",
    position: "8/8/8/8/8/8/PPP2PPP/R3K2R",
    moves: "e1g1 e1c1",
  },
  {
    title: "Promotion",
    words:
      "A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight. With one die you choose on a 1, and on 2 to 5 it becomes the piece that you rolled.",
    position: "8/3P4/8/8/8/8/8/8",
    moves: "d7d8",
  },
  {
    title: "En passant",
    words:
      "If a pawn steps two squares and lands beside yours, you may take it as if it had stepped one. You must do so at once, and in Dice Chess you need a 1.",
    position: "8/8/8/3pP3/8/8/8/8",
    moves: "d7d5",
    captures: "e5d6",
  },
];
