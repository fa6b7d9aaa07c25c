// chess.js is the judge: the same calls must give the same answers. GAMES sets how many random games are played.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as theirs from "chess.js";
import * as ours from "rookroll";
import { picker, playAtRandom } from "./random.js";

const GAMES = Number(process.env.GAMES ?? 6);
const STARTS = [
  ours.DEFAULT_POSITION,
  "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
  "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
  "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 17",
  "4k3/8/8/2b5/8/8/3N4/4K3 w - - 90 80",
  "r3k2r/p1p1p1pp/8/1P1P1P2/1p1p1p2/8/P1P1P1PP/R3K2R b KQkq - 3 9",
];
const QUESTIONS =
  `fen turn moveNumber isCheck inCheck isCheckmate isStalemate isInsufficientMaterial isThreefoldRepetition
  isDrawByFiftyMoves isDraw isGameOver getComment`.split(/\s+/);
const MOVE_QUESTIONS = "isCapture isPromotion isEnPassant isKingsideCastle isQueensideCastle isBigPawn".split(" ");
const PIECES = [..."wb"].flatMap((color) => [..."pnbrqk"].map((type) => ({ type, color })));

/** A move with what its methods say, and an error as only that. */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  return value?.lan ? { ...value, says: MOVE_QUESTIONS.map((name) => value[name]()) } : value;
}

function answer(game, name, args) {
  try {
    return plain(game[name](...args));
  } catch (error) {
    return {
      thrown: /^Invalid move: /.test(error.message) && args[0] !== null ? error.message : error instanceof Error,
    };
  }
}

/** Two games that are asked the same. */
function pair(...args) {
  const games = [new ours.Chess(...args), new theirs.Chess(...args)];
  function same(name, ...given) {
    const before = games[1].fen();
    const [got, due] = games.map((game) => answer(game, name, given));
    assert.deepEqual(got, due, `${name}(${JSON.stringify(given)}) in ${before}`);
    return due;
  }
  return { same, own: games[0] };
}

function askAround(same, pick) {
  for (const name of QUESTIONS) same(name);
  const square = pick(ours.SQUARES);
  const color = pick("wb");
  same("fen", { forceEnpassantSquare: true });
  same("get", square);
  same("squareColor", square);
  same("attackers", square);
  same("attackers", square, color);
  same("isAttacked", square, color);
  same("getCastlingRights", color);
  same("findPiece", pick(PIECES));
  same("moves", { piece: pick("pnbrqk") });
  same("moves", { square, verbose: true });
}

test("every export and every method of chess.js is there", () => {
  for (const [name, value] of Object.entries(theirs.default)) {
    if (typeof value !== "function") assert.deepEqual(ours[name], value);
    else if (name !== "xoroshiro128") assert.equal(typeof ours[name], "function", name);
  }
  for (const kind of ["Chess", "Move"]) {
    const names = Object.getOwnPropertyNames(theirs[kind].prototype).filter((name) => !name.startsWith("_"));
    for (const name of names) assert.equal(typeof ours[kind].prototype[name], "function", name);
  }
});

test("random games, with their moves in the same order, undone, written and read again", () => {
  for (let seed = 0; seed < GAMES; seed++) {
    const pick = picker(seed);
    const { same } = pair(STARTS[seed % STARTS.length]);
    for (let ply = 0; ply < 90 && !same("isGameOver"); ply++) {
      askAround(same, pick);
      const san = pick(same("moves"));
      if (ply % 15 === 0) same("moves", { verbose: true });
      const { from, to, promotion, lan } = same("move", san, { strict: true });
      same("undo");
      if (same("move", { from: pick(ours.SQUARES), to }).lan) same("undo");
      same("move", pick([san, lan, `${san}!?`, { from, to, promotion: promotion ?? "q" }]));
      if (pick([0, 0, 0, 0, 1])) same("setComment", `ply ${ply}`);
    }
    same("setHeader", pick(["White", "ECO", "Own"]), "some words");
    for (const name of ["ascii", "board", "history", "getComments", "getHeaders", "header"]) same(name);
    same("history", { verbose: true });
    same("loadPgn", same("pgn", { newline: "<br>" }), { newlineChar: "<br>", strict: seed % STARTS.length === 0 });
    for (const name of [...QUESTIONS, "history", "getHeaders", "pgn", "getComments", "undo", "removeComments"])
      same(name);
    same("pgn", { maxWidth: 20 + seed });
    same("perft", 2);
  }
});

test("boards that are set up piece by piece, with or without kings", () => {
  for (let seed = 0; seed < GAMES; seed++) {
    const pick = picker(seed);
    const { same, own } = pair(STARTS[seed % STARTS.length]);
    if (seed % 2) same("clear");
    for (let edit = 0; edit < 30; edit++) {
      const piece = pick(PIECES);
      same("put", piece, pick(piece.type === "p" ? ours.SQUARES.slice(8, 56) : ours.SQUARES));
      same("remove", pick(ours.SQUARES));
      same("getHeaders");
      same("setCastlingRights", pick("wb"), { [pick("kq")]: pick([true, false]) });
      same("put", { type: "n", color: "w" }, "d4");
      for (const name of ["fen", "isCheck", "isCheckmate", "isStalemate", "board"]) same(name);
      // Where a king can be taken, chess.js marks that move as no check and we as the end.
      const waiting = own.findPiece({ type: "k", color: own.turn() === "w" ? "b" : "w" });
      if (!waiting.some((square) => own.isAttacked(square, own.turn()))) same("moves");
    }
  }
});

test("what is no square, no piece and no move", () => {
  const { same } = pair();
  for (const name of ["get", "squareColor", "remove"]) same(name, "z9");
  same("put", { type: "z", color: "w" }, "e4");
  same("put", { type: "k", color: "w" }, "e4");
  same("put", { type: "k", color: "w" }, "e1");
  same("put", { type: "q", color: "w" }, "z9");
  for (const filter of [{ square: "z9" }, { square: "E2" }, { piece: "N" }, { piece: "z" }, { square: "e7" }]) {
    same("moves", filter);
  }
  for (const move of ["", "e5", "Ke2", "O-O", "nonsense", { from: "e2", to: "e5" }, {}]) same("move", move);
  same("move", "e2e4", { strict: true });
  same("undo");
  same("pgn");
  same("load", STARTS[1]);
  same("move", { from: "e1", to: "h1" });
  same("move", "0-0");
  same("load", "8/P6k/8/8/8/8/8/K7 w");
  same("move", { from: "a7", to: "a8" });
  same("move", "a8Q", { strict: true });
});

test("null moves and setTurn", () => {
  const { same } = pair();
  same("move", "e4");
  same("move", null);
  same("move", "--");
  same("setTurn", "b");
  same("setTurn", "w");
  for (const name of ["fen", "history", "pgn", "undo", "fen"]) same(name);
  same("load", "4k3/8/8/8/8/8/8/r3K3 w - - 0 1");
  same("move", null);
});

test("FENs that are short, wrong or unchecked", () => {
  const board = "4k3/8/8/8/4P3/8/8/4K2R";
  const fens = [
    ...["", " b", " b K", " b K e3", " b K e3 5", " b K e3 5 9", " w K e3 0 1", " x - - 0 1", " w - e4 0 1"],
    ...[" w - - -1 1", " w - - 0 0", " w - - x 1", " w X - 0 1", " w - - 0 1 1"],
  ].map((rest) => board + rest);
  const boards = ["8/8/8/8/8/8/8/8", "4k3/8/8/8/8/8/8/8", "P3k3/8/8/8/8/8/8/4K3", "4k3/4R3/8/8/8/8/8/4K3"];
  const wrong = [
    "4k3/44/8/8/8/8/8/4K3",
    "4k3/9/8/8/8/8/8/4K3",
    "4k3/8/4K3",
    "4k3/8/8/8/8/8/8/3KK3",
    "4k3/7x/8/8/8/8/8/4K3",
  ];
  for (const fen of [...fens, ...[...boards, ...wrong].map((given) => `${given} w - - 0 1`), "", "nonsense"]) {
    assert.equal(ours.validateFen(fen).ok, theirs.validateFen(fen).ok, fen);
    const { same } = pair();
    same("load", fen);
    same("fen", { forceEnpassantSquare: true });
    same("getHeaders");
  }
  for (const given of boards) {
    const { same } = pair(`${given} w - - 0 1`, { skipValidation: true });
    for (const name of ["fen", "isCheck", "ascii", "pgn"]) same(name);
  }
});

test("headers and comments", () => {
  const { same } = pair();
  same("header", "White", "Morphy", "Own", "x", "WhiteElo", "2690", "Odd");
  same("removeHeader", "White");
  same("removeHeader", "Own");
  same("removeHeader", "Never");
  same("setComment", "at the {start}");
  same("pgn");
  same("move", "e4");
  same("setComment", "kept");
  same("undo");
  same("move", "e4");
  same("getComment");
  same("undo");
  same("getComments");
  same("move", "e4");
  same("deleteComment");
  same("deleteComments");
  for (const preserveHeaders of [true, false]) {
    same("load", STARTS[3], { preserveHeaders });
    same("pgn");
    same("clear", { preserveHeaders });
    same("pgn");
  }
  same("reset");
  same("header");
});

test("records with variations, glyphs, odd results and faults", () => {
  const texts = [
    "",
    "1. e4",
    "{first} 1. e4! $14 {two\nlines} (1. d4 Ke3) e5 ; to the end\n2. Nf3 1-0 {last}",
    '[White "A"]\r\n[Result "0-1"]\r\n\r\n1.e2e4 e7-e5 2.Ng1f3 0-1',
    `[FEN "${STARTS[3]}"]\n\n17... g1=Q 18. bxa8=N *`,
    "1. e4 e5 2. Ke3",
    "1. e4 *\n\n1. d4 *",
  ];
  for (const text of texts) {
    const { same } = pair();
    if (!same("loadPgn", text)?.thrown) for (const name of ["fen", "pgn", "getComments", "history"]) same(name);
  }
  for (const text of ["1. e4 e5", "1. e2e4 e5", '[White "A"]\n\n1. e4! Ngf6 *']) {
    pair().same("loadPgn", text, { strict: true });
  }
});

test("a position has one hash, by whatever moves it is reached", () => {
  const hashAfter = (moves) => {
    const game = new ours.Chess();
    game.loadPgn(moves);
    return game.hash();
  };
  assert.equal(hashAfter("1. Nf3 d5 2. d4"), hashAfter("1. d4 d5 2. Nf3"));
  assert.notEqual(hashAfter("1. Nf3 d5"), hashAfter("1. Nf3 d5 2. Rg1 Nf6 3. Rh1 Ng8"));
});

test("chess.js reads what we wrap, comments and all", () => {
  const game = playAtRandom(new ours.Chess(), picker(1), 20);
  game.setComment("a comment that is much longer than one line is");
  game.move(game.moves()[0]);
  const judge = new theirs.Chess();
  judge.loadPgn(game.pgn({ maxWidth: 16 }));
  assert.deepEqual(judge.history(), game.history());
  assert.deepEqual(judge.getComments(), game.getComments());
});
