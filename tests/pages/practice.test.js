// Practice: puzzles, a study's lines, and a player's mistakes.

import assert from "node:assert/strict";
import { onBoth, onServer } from "./both.js";
import { PHONE } from "./browser.js";
import { assertFits, places, tapTwice } from "./looks.js";
import { buttonNamed, openFile, paste, play, press, sees } from "./person.js";

const PUZZLES = [..."abc"].map((file, index) => {
  const rank = `${index || ""}R${5 - index}K1`;
  return `[ChapterName "Back rank ${file}"] [FEN "6k1/5ppp/8/8/8/8/8/${rank} w - - 0 1"] 1. R${file}8# {The pawns shut the king in.} *`;
});

onBoth("the score runs, a reload goes on with it, and a double tap skips nothing", PHONE, async (page) => {
  await openFile(page, "Open a PGN", "mates.pgn", PUZZLES.join("\n\n"));
  await page.getByRole("link", { name: "Practise" }).click();
  await sees(page, "Position 1 of 3");
  const first = await places(page);
  await play(page, "a1a8");
  await sees(page, "Score 1/1");
  await sees(page, "The pawns shut the king in.");
  assert.deepEqual(await places(page), first);
  await assertFits(page, 360, 640);
  await tapTwice(page, buttonNamed(page, "Next"), () => sees(page, "Position 2 of 3"));
  await page.reload();
  await sees(page, "Position 2 of 3");
  await sees(page, "Score 1/1");
  await press(page, "More", "Start again", "Cancel");
  await sees(page, "Score 1/1");
  await press(page, "More", "Start again", "Start again");
  await sees(page, "Position 1 of 3");
});

onServer("one chapter is practised alone, with its comments", {}, async (page) => {
  const lines = `[ChapterName "Italian"] [Orientation "white"] 1. e4 {Take the centre.} e5 {The classical reply.} 2. Nf3 *`;
  await openFile(page, "Open a PGN", "study.pgn", [...PUZZLES, lines].join("\n\n"));
  await page.getByRole("link", { name: /^Italian/ }).click();
  await press(page, "More", "Practise this game");
  await sees(page, "1 of 1");
  await play(page, "e2e4");
  await page.locator(".status", { hasText: /Take the centre[^]*The classical reply/ }).waitFor();
  await play(page, "g1f3");
  await page.waitForSelector("[data-phase=done]");
  await press(page, "Next");
  await sees(page, "That was all");
});

onServer("after a search by player, only that player's mistakes are set", {}, async (page) => {
  const game = `[White "Réti"] [Black "Other"] 1. e4 f6? 2. d4 g5?? 3. a3?? e6 1-0\n\n[White "B"] [Black "C"] 1. d4? 1-0`;
  await openFile(page, "Open a PGN", "club.pgn", game);
  await page.fill("input[type=search]", "reti");
  await sees(page, /^1 game$/);
  await page.getByRole("link", { name: "Practise" }).click();
  await sees(page, "Position 1 of 1");
  await sees(page, /White played .*a3/);
});

onBoth("a review's mistakes are retried", PHONE, async (page) => {
  await paste(page, "1. f3 e5 2. g4 Qh4# 0-1");
  await press(page, "Review");
  await page.getByRole("link", { name: "Retry mistakes" }).click();
  await sees(page, "Find a better move");
  await press(page, "Solution");
  await sees(page, "The solution is");
});
