// What chess.js lacks: trees, Chess960, dice, streams and faults. And that nothing leaks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Chess, GameTree, PgnError, chess960Fen, parseGame, readGames, streamGames } from "rookroll";
import { picker, playAtRandom } from "./random.js";

const movetext = (game) => game.pgn().split("\n\n")[1].replaceAll("\n", " ").trim();
const sans = (nodes) => Array.from(nodes, ({ san }) => san).join(" ");

async function gather(games) {
  const all = [];
  for await (const game of games) all.push(game);
  return all;
}

test("a tree keeps its variations, glyphs and comments, and can be edited", () => {
  const text = "{Start} 1. e4 $1 {Good [%clk 0:05:00]} ({Or} 1. d4 d5 (1... Nf6)) {So} 1... e5 2. Nf3 *";
  const game = parseGame(text);
  assert.equal(movetext(game), text);
  assert.equal(sans(game.nodes()), "e4 d4 d5 Nf6 e5 Nf3");
  const [e4, d4] = game.root.children;
  assert.deepEqual([e4.text, e4.clock, e4.nags, e4.move.lan, d4.commentBefore], ["Good", 300, [1], "e2e4", "Or"]);
  assert.equal(game.end().fen(), "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");

  assert.equal(e4.add({ from: "e7", to: "e5" }), e4.children[0]);
  assert.throws(() => e4.add("Ke7"), { message: "Invalid move: Ke7", cause: /pawn/ });
  const c4 = d4.children[1].add("c4");
  c4.promote();
  assert.equal(c4.isMainLine(), false);
  c4.promoteToMainLine();
  e4.remove();
  c4.comment = "a } brace\0";
  game.headers.White = 'A "B" \\';
  game.headers.Black = undefined;
  const again = parseGame(game.pgn());
  assert.equal(again.headers.Black, "?");
  assert.equal(sans(again.nodes()), "d4 Nf6 d5 c4");
  assert.deepEqual([again.end().comment, again.headers.White], ["a } brace\ufffd", 'A "B" \\']);
  assert.deepEqual(Chess.from(c4).history(), ["d4", "Nf6", "c4"]);
  assert.equal(Chess.from(c4).toTree().end().fen(), c4.fen());
});

test("long lines and deep variations need no stack", () => {
  const deep = parseGame(`1. e4 ${"(1. d4 ".repeat(9000)}${")".repeat(9000)} *`);
  assert.equal(parseGame(deep.pgn()).root.children.length, 9001);
  const long = parseGame("Nf3 Nf6 Ng1 Ng8 ".repeat(5000));
  assert.equal(long.end().moveNumber(), 10_001);
});

test("a fault has its line, column and cause, and changes nothing", () => {
  const game = new Chess();
  game.move("d4");
  const fault = { name: "PgnError", line: 3, column: 13, token: "Bc5", cause: /bishop/ };
  assert.throws(() => game.loadPgn('[White "É"]\n\n1. e4 e5 2. Bc5'), fault);
  assert.throws(() => game.loadPgn("1. e4 *\n\n1. d4 *"), { line: 3, cause: /second game/ });
  assert.throws(() => game.loadPgn("1. e4 e7e5", { strict: true }), { line: 1, column: 7 });
  assert.throws(() => game.loadPgn(`1. e4 {${"x".repeat(9 << 20)}}`), /limit|never closed/);
  assert.deepEqual(game.history(), ["d4"]);
  assert.throws(() => parseGame(" "), PgnError);
  assert.throws(() => new Chess(undefined, { dice: "four" }), /rule/);
  assert.throws(() => new GameTree("8/8/8/8/8/8/8/8 w - - 0 1"), /no king/);
});

test("a Chess writes any header so that it is read back", () => {
  const game = new Chess();
  game.setHeader("Event", 'a "b"\\\n[White "x"]');
  game.move("e4");
  game.loadPgn(game.pgn());
  assert.deepEqual([game.getHeaders().Event, game.getHeaders().White], ['a "b"\\ [White "x"]', "?"]);
});

test("Chess960 castles by SAN or onto the rook, and survives PGN", () => {
  assert.equal(new Chess("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9").perft(3), 12189);
  const game = new Chess("1r2k2r/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1", { chess960: true });
  assert.equal(game.move({ from: "f1", to: "g1" }).san, "O-O");
  assert.equal(game.move({ from: "e8", to: "c8" }).lan, "e8b8");
  const again = new Chess();
  again.loadPgn(game.pgn());
  assert.deepEqual([again.fen(), again.variant().chess960, again.pgn()], [game.fen(), true, game.pgn()]);
  assert.equal(new Chess(chess960Fen(0)).variant().chess960, true);
  assert.throws(() => chess960Fen(960), /0 to 959/);
});

test("a roll limits the moves, and stands again when its move is undone", () => {
  const game = new Chess(undefined, { dice: "reroll" });
  assert.deepEqual(game.moves({ roll: 2 }), ["Na3", "Nc3", "Nf3", "Nh3"]);
  assert.throws(() => game.roll(5), /rolled again/);
  assert.deepEqual(game.roll([5, 2]), [5, 2]);
  assert.throws(() => game.move("e4"), { cause: /knight was rolled/ });
  assert.deepEqual(game.move("Nf3").rolls, [5, 2]);
  game.undo();
  assert.deepEqual(game.dice(), [2]);
  assert.deepEqual(new Chess(undefined, { dice: "pass" }).moves({ roll: 5 }), ["--"]);
  assert.throws(() => new Chess().roll(), /no dice/);
  assert.throws(() => new Chess(undefined, { dice: "three" }).moves(), /roll/);
  assert.equal(new Chess(undefined, { dice: "two" }).perft(2), 51_076);
  assert.equal(new Chess(undefined, { dice: "three" }).perft(1), 11_245);
});

test("with three dice, a turn that leaves a die unused must take the king", () => {
  const game = new Chess("8/8/8/8/8/k7/2P5/KN6 w - - 0 1", { dice: "three" });
  const turns = [];
  function walk() {
    for (const san of game.moves()) {
      game.move(san);
      if (game.dice().length > 0) walk();
      else turns.push(game.history().join());
      game.undo();
    }
  }
  // The rules count the same turns without leaving Rust.
  for (let roll = 0; roll < 216; roll++) {
    const faces = [roll % 6, Math.floor(roll / 6) % 6, Math.floor(roll / 36)].map((face) => face + 1);
    if (faces.join() !== faces.toSorted().join()) continue;
    game.roll(faces);
    walk();
  }
  assert.equal(turns.length, game.perft(1));
});

for (const dice of ["pass", "reroll", "pawn", "two", "three"]) {
  test(`a random game under the rule ${dice} is read back by both readers`, () => {
    const pick = picker(3);
    const game = new Chess(undefined, { dice });
    while (!game.isGameOver()) {
      if (game.dice().length === 0) game.roll();
      game.move(pick(game.moves()));
    }
    game.setHeader("Result", game.outcome().result);
    const again = new Chess();
    again.loadPgn(game.pgn({ maxWidth: 60 }));
    assert.deepEqual(again.history({ verbose: true }), game.history({ verbose: true }));
    assert.deepEqual(again.outcome(), game.outcome());
    const tree = parseGame(game.toTree().pgn());
    assert.deepEqual([tree.end().fen(), tree.warnings], [game.fen(), []]);
  });
}

test("the program's cases give the same games and faults here", () => {
  for (const kind of ["pgn", "dice", "several-dice"]) {
    const file = (name) => readFileSync(new URL(`../../cases/${kind}/${name}`, import.meta.url));
    for (const [name, { games, args }] of Object.entries(JSON.parse(file("expected.json")))) {
      if (!games || file(name).includes("PK\x03\x04")) continue;
      const read = [];
      const options = { encoding: args?.[1], onError: (error) => read.push(error) };
      for (const game of readGames(file(name), options)) read.push(game);
      assert.equal(read.length, games.length, name);
      for (const [index, { error, fen, tags }] of games.entries()) {
        const game = read[index];
        assert.equal(game instanceof PgnError, Boolean(error), name);
        for (const [key, value] of Object.entries(error ?? tags ?? {}))
          assert.equal((game.headers ?? game)[key], value, name);
        if (fen) assert.equal(parseGame(game.pgn()).end().fen(), fen, name);
      }
    }
  }
});

test("a stream gives the same games however it is cut or encoded, and goes on after a fault", async () => {
  const one = playAtRandom(new Chess(), picker(2), 6);
  one.setHeader("White", "Žák 😀");
  one.setComment("x".repeat(3000));
  const text = `${one.pgn()}\n\n`.repeat(800) + '[White "Z"]\n\n1. e5 *\n\n[White "Last"]\n\n1. d4 *\n';
  const pieces = (whole, size) =>
    Array.from({ length: Math.ceil(whole.length / size) }, (_, index) => whole.slice(index * size, (index + 1) * size));
  const sources = [
    Readable.from(pieces(text, 7919)),
    new Blob([text]),
    Readable.from(pieces(Buffer.from(`\ufeff${text}`, "utf16le"), 100_003)),
  ];
  for (const source of sources) {
    const faults = [];
    const games = await gather(streamGames(source, { onError: ({ game, line }) => faults.push([game, line]) }));
    assert.deepEqual(faults, [[801, 800 * 10 + 3]]);
    assert.deepEqual([games.length, games.at(-1).number, games.at(-1).headers.White], [801, 802, "Last"]);
    assert(games.slice(0, -1).every((game) => game.headers.White === "Žák 😀" && game.end().ply === 6));
  }
  await assert.rejects(gather(streamGames(new Response("1. e4 *"))), /response's body/);
  assert.throws(() => [...readGames(text)], { game: 801 });
  assert.throws(() => [...readGames(gzipSync("1. e4"))], /gzip archive/);
  assert.equal(
    [...readGames(Buffer.from('[White "\xd2\xe0\xeb"] *', "latin1"), { encoding: "cp1251" })][0].headers.White,
    "Тал",
  );
});

test("a long loop without a pause takes no more memory", () => {
  function run(count) {
    for (let round = 0; round < count; round++) {
      const game = new Chess("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
      game.move("e4");
      game.loadPgn("1. e4 {a} e5 *");
    }
    return process.memoryUsage().external;
  }
  const before = run(1000);
  assert(run(20_000) - before < 500_000);
});

test("a Chess works inside a proxy, as a reactive framework wraps it", () => {
  const game = new Proxy(new Chess(), {});
  game.move("e4");
  assert.deepEqual(game.history(), ["e4"]);
});
