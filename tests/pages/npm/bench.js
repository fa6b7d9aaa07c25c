// Times the package beside chess.js, by turns in one process and by processor time. It takes a PGN file, or makes games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Chess as Theirs } from "chess.js";
import { Chess as Ours, readGames } from "rookroll";
import { picker, playAtRandom } from "./random.js";

const GAMES = 100;
const ROUNDS = 5;

function recordsOf(path) {
  if (!path) return Array.from({ length: GAMES }, (_, seed) => playAtRandom(new Ours(), picker(seed), 80).pgn());
  const records = [];
  for (const game of readGames(readFileSync(path))) if (records.push(game.pgn()) === GAMES) break;
  return records;
}

function loaded(Chess, pgn) {
  const game = new Chess();
  game.loadPgn(pgn);
  return game;
}

/** Every move is made and undone, to this depth. */
function walk(game, depth, verbose) {
  let count = 0;
  for (const move of game.moves({ verbose })) {
    game.move(move);
    count += depth > 1 ? walk(game, depth - 1, verbose) : 1;
    game.undo();
  }
  return count;
}

const records = recordsOf(process.argv[2]);
const fens = records.slice(0, 40).map((pgn) => loaded(Ours, pgn).history({ verbose: true }).at(-9)?.before);
const lines = records.slice(0, 10).map((pgn) => loaded(Ours, pgn).history({ verbose: true }));

/** Each gives something that both libraries must agree on. */
const TASKS = {
  loadPgn: (Chess) => records.map((pgn) => loaded(Chess, pgn).fen()),
  "loadPgn and history": (Chess) => records.map((pgn) => loaded(Chess, pgn).history().length),
  "list, make and undo": (Chess) => fens.map((fen) => walk(new Chess(fen), 1, false)),
  "the same, verbose": (Chess) => fens.map((fen) => walk(new Chess(fen), 1, true)),
  "play until game over": (Chess) =>
    lines.map((line) => {
      const game = new Chess(line[0]?.before);
      return line.map(({ san }) => game.moves().length + game.move(san).san + game.isGameOver());
    }),
};

function seconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

// This also warms both up.
for (const task of Object.values(TASKS)) assert.deepEqual(task(Ours), task(Theirs));
for (const [name, task] of Object.entries(TASKS)) {
  const ratios = Array.from({ length: ROUNDS }, () => seconds(() => task(Theirs)) / seconds(() => task(Ours)));
  const [least, , median, , most] = ratios.sort((one, other) => one - other).map((ratio) => ratio.toFixed(1));
  console.log(`${name}: ${median} times chess.js (${least} to ${most})`);
}
