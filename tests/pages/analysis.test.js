// The analysis board, the position editor, the explorer and an opponent's report.

import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { onBoth, onServer } from "./both.js";
import { PHONE, folder } from "./browser.js";
import { serve } from "./hosts.js";
import { assertFits, places } from "./looks.js";
import { downloaded, drag, lists, openFile, paste, play, press, sees, visit } from "./person.js";

/** @import { Page } from "playwright-core" */

const FOOLS_MATE = `[White "Fool"] [Black "Wise"] 1. f3 e5 2. g4 Qh4# 0-1`;

/** @type {(page: Page, move: string | RegExp) => Promise<void>} */
const isAt = (page, move) => page.locator(".status h2").getByText(move, { exact: true }).waitFor();

/** @type {(page: Page, text: string) => Promise<void>} */
async function writeComment(page, text) {
  await press(page, "More", "Comment");
  await page.fill("textarea", text);
  await press(page, "Done");
}

onBoth("moves, arrows, comments and tags are kept as they are made, and stay text", {}, async (page) => {
  const name = "<img src=x onerror=alert(1)>";
  await paste(page, `[Variant "Dice Chess"] [DiceRule "pass"] [FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] *`);
  await press(page, "Roll 4, rook");
  await page.waitForSelector('[aria-label="Roll 4, rook"][aria-pressed=true]');
  await play(page, "a7a8");
  await isAt(page, /^1\. a8=R/);
  await drag(page, "a8h8", "right");
  await writeComment(page, name);
  await press(page, "Edit names and tags");
  await page.getByLabel("White", { exact: true }).fill(name);
  await press(page, "Done", "Engine");
  await page.locator(".engine-line").nth(5).waitFor();
  await page.reload();
  await isAt(page, /^1\. a8=R/);
  await page.waitForSelector(".arrow[data-way=a8h8]", { state: "attached" });
  await page.click("#brand");
  await sees(page, `${name} – Black`);
  const pgn = (await downloaded(page, "Download all")).replace(/\s+/g, " ");
  for (const part of [`[White "${name}"]`, "[%roll 4]", "[%cal Ga8h8]"])
    assert(pgn.includes(part), `${part} in ${pgn}`);
  assert.match(pgn, /\{[^}]*<img src=x onerror=alert\(1\)>[^}]*\}/);
  assert.equal(await page.locator("main img").count(), 0);
});

onServer("two tabs on one game see each other's notes, and lose none", {}, async (page) => {
  await paste(page, FOOLS_MATE);
  await press(page, "Forward");
  await isAt(page, "1. f3");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(page, "More", "Comment");
  await page.fill("textarea", "Weakening.");
  await other.bringToFront();
  await press(other, "Back");
  await isAt(other, "White to move");
  await play(other, "d2d4");
  await writeComment(other, "Sounder.");
  await sees(other, "Sounder.");
  await page.bringToFront();
  await press(page, "Done");
  for (const tab of [page, other]) {
    await tab.bringToFront();
    await tab.locator("rookroll-moves", { hasText: /f3.*Weakening\..*d4.*Sounder\./ }).waitFor();
  }
});

onServer("a comment does not replace another tab's on the same move unasked", {}, async (page) => {
  await paste(page, FOOLS_MATE);
  await press(page, "More", "Comment");
  await page.fill("textarea", "Mine.");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await writeComment(other, "Theirs.");
  await page.bringToFront();
  await sees(page, "Theirs.");
  await press(page, "Done");
  await sees(page, "Another tab has written “Theirs.”");
  await press(page, "Done");
  await page.locator("rookroll-moves", { hasText: "Mine." }).waitFor();
});

onServer("on a phone, the review and the explorer's moves are reached from the first screen", PHONE, async (page) => {
  await paste(page, FOOLS_MATE);
  await press(page, "Review", "See the review");
  const summary = await page.locator(".summary").boundingBox();
  assert(summary && summary.y > 0 && summary.y + summary.height < 640);
  await press(page, "Explorer", "f3 · 1 game", "e5 · 1 game");
  await isAt(page, "1... e5");
});

test("a comment that is written while the server is away outlasts a reload, and goes to its move", async (context) => {
  const data = mkdtempSync(join(folder, "data-"));
  const first = await serve(data);
  context.after(first.stop);
  const page = await visit(first.link);
  await paste(page, FOOLS_MATE);
  await press(page, "Forward");
  await isAt(page, "1. f3");
  await first.stop();
  await page.waitForSelector("#trouble");
  await writeComment(page, "Written on a train.");
  await sees(page, "There is no connection");
  context.after((await serve(data, "--port", new URL(first.link).port)).stop);
  await page.reload();
  await press(page, "More", "Comment", "Done");
  await page.locator("rookroll-moves", { hasText: /f3.*Written on a train\..*e5/ }).waitFor();
});

onBoth("a review is kept, says its verdict once, and shows the better move as an arrow", PHONE, async (page) => {
  await paste(page, FOOLS_MATE);
  await isAt(page, "White to move");
  const first = await places(page);
  await press(page, "Review");
  const summary = await page.locator(".summary").innerText();
  assert.equal((await page.locator("main").innerText()).split(summary).length, 2);
  await page.reload();
  await page.click(".worst >> text=2. g4");
  await isAt(page, "2. g4");
  await page.waitForSelector(".arrow.blue", { state: "attached" });
  assert.match(await page.locator(".status").innerText(), /Blunder[^]*winning chance/);
  assert(Number(await page.getByRole("meter").getAttribute("aria-valuenow")) < 5);
  await press(page, "Engine");
  await sees(page, /Qh4#/);
  assert.deepEqual(await places(page), first);
  await assertFits(page, 360, 640);
  await page.locator(".ways").getByText("Better").click();
  await press(page, "Main line");
  await isAt(page, "2. g4");
});

onServer(
  "on a desktop the board fills the height, with the chapters beside it",
  { viewport: { width: 1440, height: 760 } },
  async (page) => {
    await openFile(
      page,
      "Open a PGN",
      "study.pgn",
      `[Event "Mine: Sicilian"] 1. e4 c5 *\n\n[Event "Mine: French"] [Orientation "black"] 1. e4 e6 *`,
    );
    await page.getByRole("link", { name: /^Mine: Sicilian/ }).click();
    await page.locator(".chapters").getByText("French", { exact: true }).click();
    await lists(page, "e4", "e6");
    await page.keyboard.press("End");
    await page.locator(".flipped .opening", { hasText: "French Defense" }).waitFor();
    const [[left, top, , bottom]] = await places(page);
    const chapters = await page.locator(".chapters").boundingBox();
    assert(bottom - top > 680 && chapters && chapters.x + chapters.width < left);
    await assertFits(page, 1440, 760);

    await page.evaluate(
      () => (navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text)),
    );
    await press(page, "More", "Copy FEN");
    await page.waitForSelector('[data-copied^="rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w"]');
    await press(page, "More", "Copy PGN");
    await page.waitForSelector('[data-copied*="1. e4 e6"]');
    await press(page, "More", "Play from here", "Play");
    await page.waitForSelector(".stage.play [data-piece=p][data-at=e6]");
  },
);

onServer("the editor says why a position cannot be played, and hands on one that can", PHONE, async (page) => {
  await page.getByRole("link", { name: "Set a position" }).click();
  await press(page, "Clear", "white king");
  await assertFits(page, 360, 640);
  for (const square of ["a1", "e1"]) await page.click(`[data-square=${square}]`);
  await press(page, "Analyse");
  await page.locator("#toast", { hasText: "king" }).waitFor();
  await press(page, "black king");
  await page.click("[data-square=e8]");
  await press(page, "white rook");
  await page.click("[data-square=a3]");
  await drag(page, "a3h1");
  await page.getByLabel("White O-O").check();
  assert.equal(await page.getByLabel("FEN", { exact: true }).inputValue(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
  await press(page, "Analyse");
  await page.waitForSelector(".stage.analysis");
  await play(page, "e1g1");
  await lists(page, "O-O");
});

onBoth("the explorer counts a collection's games, and an opponent's report leads into it", {}, async (page) => {
  const games = ["e4 c5 2. Nf3 0-1", "e4 c5 2. c3 0-1", "e4 e5 1-0"].map(
    (moves, round) => `[White "A${round}"] [Black "Rival"] 1. ${moves}`,
  );
  await openFile(page, "Open a PGN", "club.pgn", [...games, `[White "Rival"] [Black "B"] 1. d4 1-0`].join("\n\n"));
  await sees(page, /^4 games$/);
  await press(page, "More for these games", "Explore the openings");
  await page.getByRole("button", { name: "e4 3 White won 1, drawn 0, Black won 2" }).click();
  await page.getByRole("button", { name: /^c5 2 / }).waitFor();
  await press(page, "Anyone");
  await page.getByLabel("Player").fill("rival");
  await page.getByRole("link", { name: "Opponent’s report" }).click();
  await sees(page, "3 games, scores 67%");
  await page.getByRole("link", { name: /^1\.\.\. c5/ }).click();
  await isAt(page, "1... c5");
  await page.getByRole("button", { name: /^c3 1 / }).waitFor();
  await sees(page, "rival as black");
});
