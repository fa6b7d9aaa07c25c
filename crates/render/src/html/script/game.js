// A game as the page holds it. The script knows no rules: each move says how the board changes.

/**
 * @typedef {object} Extras What only some moves have.
 * @property {number} [parent] The index of the move before, if that is not the last one listed.
 * @property {number} [depth] The move starts a paragraph, so deep in variations.
 * @property {string} [changes] Squares that change besides the move's own, each with its new piece or a dot: "h1.f1R".
 * @property {string} [check] The square of a king in check.
 * @property {string} [rolls] A digit for each roll of the one die, or for each of several dice. A turn's first move has them.
 * @property {string} [unspent] The dice that are left, if the turn goes on after the move.
 * @property {string} [clock]
 * @property {Drawing[]} [shapes] Arrows and marked squares.
 * @property {boolean} [diagram] Whether print shows the position after the move.
 * @property {string} [rolled] Its roll, in words.
 * @property {string} [value] The record's own evaluation, such as "+0.35".
 * @property {string} [lead] The comment on a variation that has just closed.
 * @property {string} [before] The comment before the move.
 * @property {string} [comment]
 * @property {Verdict} [tone] What the record's own glyph says of the move.
 * @property {Verdict} [mark] What the review says of the move, or else of its roll.
 * @property {Verdict} [fortune] What the review says of its roll.
 * @property {number} [chance] White's winning chance after the move, from 0 to 1.
 * @property {number} [luck] How much winning chance the roll gave the mover.
 * @property {number} [loss] How much the move gave away.
 * @property {string} [why] The review's reason.
 * @property {number[]} [better] The way to the review's own turn: which child to take at each step, from the move before.
 * @property {string} [advice] The move in UCI form, if it is the review's and not the record's.
 */

/** @typedef {"inaccuracy" | "mistake" | "blunder" | "lucky" | "unlucky"} Verdict */
/** @typedef {{ from: string, to: string, color: "green" | "red" | "yellow" | "blue" }} Drawing A circle, if it goes nowhere. */
/** @typedef {{ loss: number, luck?: number, accuracy?: number }} Totals */
/** @typedef {{ summary?: string, White: Totals, Black: Totals }} Summary */

/**
 * @typedef {object} Place
 * @property {number} index Where the move stands in the list, counting variations. The start is 0.
 * @property {number} place The same without the review's lines, which is how an analysis board counts.
 * @property {number} ply Counted from the start of the game.
 * @property {number} number The move number.
 * @property {Side} mover
 * @property {string} label
 * @property {string[]} squares Where the move begins and ends.
 * @property {string} cells The board after it: 64 FEN letters and dots, from a8 to h1.
 * @property {Move | null} previous
 * @property {Move[]} children The main move first.
 */

/** @typedef {"White" | "Black"} Side */
/** @typedef {Extras & Place} Move */
/** @typedef {{ moves: Move[], mainLine: Move[], dice: number, lastWords: string[], review?: Summary }} Game */

/**
 * @typedef {object} Stored A game as Rust writes it.
 * @property {string} cells
 * @property {Side} turn
 * @property {number} number
 * @property {number} [dice] How many are rolled together, if there are several.
 * @property {[string, string, Extras?][]} moves Each with its label and its two squares, in the order of PGN.
 * @property {string[]} lastWords The last comment, the result, and how the game ended.
 * @property {Summary} [review]
 */

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "White" ? "Black" : "White");

/** @type {(move: Move) => boolean} Whether it belongs to the same turn as the move before it. */
export const continuesTurn = ({ previous }) => Boolean(previous?.previous && previous.unspent);

/** @type {(move: Move) => Side} Who is to move after it. */
export const sideToMove = ({ mover, previous, unspent }) => (previous && unspent ? mover : opponent(mover));

/** @type {(square: string) => number} */
export const cellOf = (square) => (8 - Number(square[1])) * 8 + square.charCodeAt(0) - 97;

/** @type {(before: string, squares: string[], changes: string) => string} */
function cellsAfter(before, [from, to], changes) {
  const cells = [...before];
  if (from) {
    cells[cellOf(from)] = ".";
    cells[cellOf(to)] = before[cellOf(from)];
  }
  for (const change of changes.match(/.../g) ?? []) cells[cellOf(change)] = change[2];
  return cells.join("");
}

/** @type {(template: HTMLTemplateElement) => Game} */
export const readGame = (template) => unpack(JSON.parse(template.content.querySelector(".record")?.textContent ?? ""));

/** @type {(stored: Stored) => Game} */
export function unpack(stored) {
  /** @type {Move[]} */
  const moves = [];
  let places = 0;
  for (const [label, way, extras = {}] of stored.moves) {
    const previous = moves[extras.parent ?? moves.length - 1] ?? null;
    const ply = previous ? previous.ply + 1 : 0;
    const mover = previous ? sideToMove(previous) : opponent(stored.turn);
    const isNewNumber = mover === "White" && previous?.previous && previous.mover === "Black";
    const squares = way.match(/../g) ?? [];
    /** @type {Move} */
    const move = {
      ...extras,
      index: moves.length,
      place: extras.advice ? -1 : places++,
      ply,
      number: (previous?.number ?? stored.number) + (isNewNumber ? 1 : 0),
      mover,
      label,
      squares,
      cells: cellsAfter(previous?.cells ?? stored.cells, squares, extras.changes ?? ""),
      previous,
      children: [],
    };
    previous?.children.push(move);
    moves.push(move);
  }
  return { moves, mainLine: lineFrom(moves[0]), dice: stored.dice ?? 1, lastWords: stored.lastWords, review: stored.review };
}

/** @type {(move: Move) => Move[]} A move, and those that go on from it. */
export function lineFrom(move) {
  const line = [];
  for (let next = move; next; next = next.children[0]) line.push(next);
  return line;
}

/** @type {(move: Move) => Move} It holds the turn's roll, and what a review says of the turn. */
export function firstOfTurn(move) {
  while (move.previous && continuesTurn(move)) move = move.previous;
  return move;
}

/** @type {(move: Move) => Move[]} A move, and those that finish its turn. */
export function restOfTurn(move) {
  const [next] = move.children;
  return next && continuesTurn(next) ? [move, ...restOfTurn(next)] : [move];
}

/** @type {(move: Move) => Move[]} All moves of its turn: those that lead to it, and those that finish it. */
export function wholeTurn(move) {
  const moves = restOfTurn(move);
  for (let at = move; at.previous && continuesTurn(at); at = at.previous) moves.unshift(at.previous);
  return moves;
}

/** @type {(move: Move, side: Side) => Move | undefined} The last move of that side's, up to and with this one. */
export function lastMoveOf(move, side) {
  while (move.previous && move.mover !== side) move = move.previous;
  return move.previous ? move : undefined;
}

/** @type {(move: Move, side: Side) => string | undefined} A turn's last move tells the time. */
export function clockOf(move, side) {
  const own = lastMoveOf(move, side);
  const before = own?.unspent && firstOfTurn(own).previous;
  return before ? lastMoveOf(before, side)?.clock : own?.clock;
}

/** @type {(move: Move) => { face: string, isSpent: boolean }[]} The dice of its turn. While that goes on, some are spent. */
export function diceOf(move) {
  let left = move.unspent;
  const dice = [...(firstOfTurn(move).rolls ?? "")].reverse().map((face) => {
    const isSpent = left !== undefined && !left.includes(face);
    left = left?.replace(face, "");
    return { face, isSpent };
  });
  return dice.reverse();
}

/** @type {(move: Move) => Move | undefined} The next alternative to a move, or else the first to its reply. */
export function intoVariation(move) {
  const siblings = move.previous?.children ?? [];
  return siblings[siblings.indexOf(move) + 1] ?? move.children[1];
}

/** @type {(move: Move) => Move | undefined} The move that this one's variation is an alternative to. */
export function outOfVariation(move) {
  while (move.previous?.children[0] === move) move = move.previous;
  return move.previous?.children[0];
}

/** @type {(game: Game, move: Move) => Move} The last move of the main line on the way to this one. */
export function onMainLine(game, move) {
  while (move.previous && game.mainLine[move.ply] !== move) move = move.previous;
  return move;
}

/** @type {(move: Move) => Move | undefined} The move with which the review's line branches off, perhaps within the turn. */
export function betterThan({ better, previous }) {
  if (!better || !previous) return undefined;
  let move = previous;
  for (const index of better) move = move.children[index];
  return move;
}

/** @type {(move: Move) => string} "12." or "12..." */
export const numberOf = (move) => move.number + (move.mover === "White" ? "." : "...");

/** @type {(move: Move) => string} */
export const nameOf = (move) => (move.previous ? `${numberOf(move)} ${move.label}` : move.label);

/** @type {(moves: Move[]) => string} "e4 Nf3 Bc4" */
export const labelOfMoves = (moves) => moves.map(({ label }) => label).join(" ");

/** @type {(move: Move) => string} A move with its number, and the rest of its turn. */
export const nameOfTurn = (move) =>
  move.previous ? `${numberOf(move)} ${labelOfMoves(restOfTurn(move))}` : move.label;

/** @type {(move: Move) => string} The same from the turn's first move on. */
export const nameOfWholeTurn = (move) => `${numberOf(move)} ${labelOfMoves(wholeTurn(move))}`;
