// The engines, in Node's worker.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess, parseGame } from "rookroll";
import { analyze, bestMove, review } from "rookroll/engine";

const MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";

test("searches wait for each other, and take a FEN, a Chess or a tree", async () => {
  const games = [MATE_IN_ONE, new Chess(MATE_IN_ONE), new Chess(MATE_IN_ONE).toTree()];
  for (const best of await Promise.all(games.map((game) => bestMove(game, { depth: 3 })))) {
    assert.deepEqual([best.san, best.uci, best.turn], ["Ra8#", "a1a8", ["Ra8#"]]);
  }
  assert.equal(await bestMove("1. f3 e5 2. g4 Qh4#"), null);
  const depths = [];
  const { lines } = await analyze(new Chess(), { depth: 3, lines: 2, onProgress: ({ depth }) => depths.push(depth) });
  assert.deepEqual([lines.length, depths[0]], [2, 1]);
});

for (const dice of ["pass", "reroll", "pawn", "two", "three"]) {
  test(`the engine plays a whole turn under the rule ${dice}`, async () => {
    const game = new Chess(undefined, { dice });
    await assert.rejects(bestMove(game), /roll/);
    game.roll({ two: [1, 2], three: [1, 2, 3] }[dice] ?? 2);
    for (const san of (await bestMove(game, { nodes: 500, level: "club" })).turn) game.move(san);
    assert.equal(game.turn(), "b");
  });
}

test("a roll without a move is a pass, and a position before its roll has a line for each", async () => {
  const game = new Chess(undefined, { dice: "pass" });
  assert.equal((await bestMove(game, { roll: 5 })).san, "--");
  assert.equal((await analyze(game, { depth: 1 })).lines.length, 6);
});

test("a review finds the blunder", async () => {
  const { moves, white } = await review(parseGame("1. f3 e5 2. g4 Qh4# 0-1"), { nodes: 2000 });
  assert.deepEqual([moves[2].mark, white.blunders], ["blunder", 1]);
});

test("a search can be aborted or refused, and the next one works", async () => {
  const stop = new AbortController();
  const endless = analyze(new Chess(), { depth: 99, signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(endless, { name: "AbortError" });
  await assert.rejects(bestMove("1. e4 e4"), { line: 1, column: 7 });
  await assert.rejects(bestMove(MATE_IN_ONE, { level: "wizard" }), /a level is one of/);
  await assert.rejects(bestMove(MATE_IN_ONE, { depth: -1 }), RangeError);
  await assert.rejects(bestMove(parseGame("1. e4").end()), /Chess\.from/);
  assert.equal((await bestMove(MATE_IN_ONE, { movetime: 20 })).san, "Ra8#");
});
