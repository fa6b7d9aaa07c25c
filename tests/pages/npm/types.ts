// A program in TypeScript. It is only compiled.

import { Chess, PgnError, SQUARES, parseGame, streamGames } from "rookroll";
import type { Color, GameNode, Move, Piece, PieceSymbol, Square } from "rookroll";
import { analyze, bestMove, review } from "rookroll/engine";
import "rookroll/board";

const game = new Chess(undefined, { dice: "reroll", skipValidation: false });
const sans: string[] = game.moves({ square: SQUARES[0] });
const moves: Move[] = game.moves({ verbose: true });
const history: Move[] = game.history({ verbose: true });
const made: Move = game.move({ from: "e2", to: "e4", promotion: "q" });
const details: [Color, Square, PieceSymbol | undefined, number[] | undefined] = [
  made.color,
  made.to,
  made.captured,
  made.rolls,
];
const piece: Piece | undefined = game.get("e4");
const node: GameNode = parseGame("1. e4").end().add("e5");
const line: number = new PgnError(1, { line: 1, column: 1, token: "", message: "" }).line;

// @ts-expect-error There is no such square.
game.get("e9");
// @ts-expect-error There is no such rule.
new Chess(undefined, { dice: "four" });

export async function use(file: File, response: Response) {
  for await (const tree of streamGames(response.body ?? file)) {
    const loss: number = (await review(tree)).white.loss;
    const uci: string | undefined = (await bestMove(game, { level: 1200 }))?.uci;
    return [loss, uci, (await analyze("1. e4")).lines[0].text, sans, moves, history, details, piece, node, line];
  }
}

const board = document.createElement("rookroll-board");
board.mode = "play";
board.addEventListener("move", (event) => event.detail.san.length);
// @ts-expect-error A move has no such field.
board.addEventListener("move", (event) => event.detail.nonsense);
