// The kept games: their rows, searches and collections, and how games come in.

import assert from "node:assert/strict";
import { onBoth, onServer } from "./both.js";
import { PHONE, goBack } from "./browser.js";
import { downloaded, lists, openFile, paste, play, press, sees, start } from "./person.js";

/** @type {(count: number, padding?: string) => string} */
const manyGames = (count, padding = "") =>
  Array.from(
    { length: count },
    (_, index) => `[White "W${index}x"] [Black "Réti"] [Result "1-0"] 1. e4 {${padding}} e5 1-0`,
  ).join("\n\n");

onServer("a row says who won, why, under which rule and when", PHONE, async (page) => {
  await start(page, "dice", "Real die", "Pawn");
  await press(page, "Roll 1, pawn");
  await play(page, "e2e4");
  await press(page, "Roll 1, pawn");
  await page.locator("rookroll-moves .san").nth(1).waitFor({ state: "attached" });
  await page.click("#brand");
  await page.click("text=Continue");
  await press(page, "Resign", "Resign");
  await page.waitForSelector("[data-phase=over]");
  await page.click("#brand");
  assert.match(await page.locator(".game-rows a").innerText(), /by resignation[^]*pawn rule[^]*Today[^]*Lost/);
  assert(await page.locator(".outcome").evaluate((line) => line.scrollWidth <= line.clientWidth));
});

onServer("among several files, one that is refused is named", {}, async (page) => {
  const files = Object.entries({ "letter.txt": "Dear all", "club.pgn": manyGames(2) });
  await page.setInputFiles(
    'input[aria-label="Open a PGN"]',
    files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
  );
  await sees(page, /letter\.txt: It holds no game.*club\.pgn: 2 games added/);
});

onBoth("every paste is kept, and junk is not", {}, async (page) => {
  await paste(page, "Dear all, see you on Friday.");
  await page.locator("dialog .warning").waitFor();
  assert.equal(await page.inputValue("textarea"), "Dear all, see you on Friday.");
  await press(page, "Close");
  for (const move of ["a3", "a4", "b3", "b4", "c3", "c4", "d3", "d4", "e3", "e4", "f3"]) {
    await paste(page, `1. ${move} *`);
    await lists(page, move);
    await page.click("#brand");
  }
  await sees(page, "All 11 games");
});

onBoth("a file of many pieces becomes a collection, which is searched, renamed and deleted", {}, async (page) => {
  await openFile(page, "Open a PGN", "club.pgn", Buffer.from(manyGames(60, "A long note. ".repeat(1500)), "latin1"));
  await sees(page, /^60 games$/);
  await page.fill("input[type=search]", "reti w59x");
  await sees(page, /^1 game$/);
  await page.fill("input[type=search]", "elo:x");
  await page.locator(".library [role=status]", { hasText: "elo" }).waitFor();
  await page.fill("input[type=search]", "");
  await press(page, "More for W59x – Réti", "Delete", "Delete");
  await sees(page, /^59 games$/);
  await press(page, "More for these games", "Rename");
  await page.fill("dialog input", "<b>Club</b>");
  await press(page, "Rename");
  await page.getByRole("link", { name: "<b>Club</b>" }).click();
  await page.getByRole("heading", { name: "<b>Club</b>" }).waitFor();
  assert.equal(
    (await downloaded(page, "More for these games", "Download as PGN")).match(/\[Black "Réti"\]/g)?.length,
    59,
  );
  await press(page, "More for these games", "Delete", "Delete");
  await sees(page, "are kept here");
});

onServer(
  "Back finds the search, the rows and the scroll position as they were, and a game its flip",
  PHONE,
  async (page) => {
    await openFile(page, "Open a PGN", "club.pgn", manyGames(130));
    await page.fill("input[type=search]", "w1");
    await sees(page, /^41 games$/);
    await page.fill("input[type=search]", "reti");
    await press(page, "Show more");
    const row = page.getByRole("link", { name: /^W40x/ });
    await row.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    assert(scrolled > 3000);
    await row.click();
    await press(page, "More", "Flip the board");
    await page.reload();
    await page.waitForSelector(".stage.flipped");
    await goBack(page);
    await page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 2, scrolled);
    await page.click("#brand");
    await page.getByRole("link", { name: "Games", exact: true }).click();
    await page.getByRole("link", { name: "club" }).click();
    await page.getByRole("heading", { name: "club" }).waitFor();
    assert.equal(await page.inputValue("input[type=search]"), "reti");
  },
);
