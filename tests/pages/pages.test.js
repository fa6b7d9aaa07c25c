// The exported pages in a real browser. `cargo xtask pages` runs this, and names the program in ROOKROLL.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, folder, goBack, newPage } from "./browser.js";
import { PROGRAM } from "./hosts.js";
import { IS_FIREFOX } from "./launch.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const PRINTS = { skip: IS_FIREFOX && "Playwright cannot show Firefox's printed page" };
const GAMES = `
[White "Réti, Richard"] [Black "Tartakower"] [Event "Vienna"] [Result "1-0"]
1. e4 {The \\ "best" <b>by</b> test.} c6 (1... e5 2. Nf3 {A sideline.}) {Back to the game.} 2. d4 {[%cal Gd4d5]} d5 1-0

[White "Morphy"] [Black "Amateur"] 1. f3 e5 2. g4! Qh4# 0-1

[Event "Lesson: the back rank"] [FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 30"] {Mate in one.} 30. Ra8# 1-0
`;

/** @type {(args: string[], input: string) => string} */
const rookroll = (args, input) => execFileSync(PROGRAM, args, { input, encoding: "utf8" });
/** @type {(pgn: string, ...flags: string[]) => string} */
const exported = (pgn, ...flags) => rookroll(["export", "-", "--to", "html", ...flags], pgn);

/** @type {(html: string, options?: BrowserContextOptions) => Promise<Page>} */
async function open(html, options) {
  const file = join(folder, "page.html");
  writeFileSync(file, html);
  const page = await newPage(options);
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("#board [data-piece]");
  return page;
}

/** @type {(page: Page, title: string, move: string) => Promise<void>} Waits until it shows that game and move. */
async function shows(page, title, move) {
  await page.locator("#title", { hasText: title }).waitFor();
  await page.locator("#says b").getByText(move, { exact: true }).waitFor();
}

/** @type {(page: Page) => Promise<string>} */
async function printed(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  return page.locator("body").innerText();
}

test("each board is the one that the rules give", async () => {
  const special = `1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O 7. Be2 a6 8. O-O *
    [Variant "Chess960"] [FEN "rk4r1/3p1pp1/8/8/8/8/8/R5KR w HAga - 0 1"] 1. O-O O-O-O *\n`;
  const pgn = special + readFileSync("../samples/dice-pass.pgn", "utf8");
  const page = await open(exported(pgn));
  for (const line of rookroll(["replay", "-", "--json"], pgn).trim().split("\n")) {
    /** @type {{ fen: string }[]} */
    const moves = JSON.parse(line).moves;
    const expected = moves.map(({ fen }) => fen.split(" ")[0].replace(/\d/g, (run) => ".".repeat(Number(run))));
    const drawn = await page.evaluate(async (count) => {
      const board = document.getElementById("board")?.shadowRoot;
      /** @type {(square: string) => string} */
      const cell = (square) => board?.querySelector(`[data-at="${square}"]`)?.getAttribute("data-piece") ?? ".";
      const boards = [];
      while (boards.length < count) {
        document.getElementById("forward")?.click();
        await Promise.resolve();
        boards.push([..."87654321"].map((rank) => [..."abcdefgh"].map((file) => cell(file + rank)).join("")).join("/"));
      }
      return boards;
    }, moves.length);
    assert.deepEqual(drawn, expected);
    await page.keyboard.press("n");
  }
});

test("games are found by any words, and chapters have their names", async () => {
  const page = await open(exported(GAMES));
  await page.keyboard.press("/");
  assert.match(await page.locator("#found").innerText(), /Lesson: the back rank/);
  await page.keyboard.type("vienna reti");
  assert.equal(await page.locator("#count").innerText(), "1 of 3 games");
  await page.fill("#query", "MORPHY");
  await page.keyboard.press("Enter");
  await shows(page, "Morphy – Amateur", "White to move");
});

test("a reload, Back and a link keep the game and the move", async () => {
  const page = await open(exported(GAMES, "--ply", "1"));
  await shows(page, "Réti", "1. e4");
  await page.click("#choices >> text=1... e5");
  await page.click("#forward");
  await page.click("#next");
  await page.click("#end");
  await page.waitForFunction(() => location.hash === "#game=2&ply=4");
  await page.reload();
  await shows(page, "Morphy", "2... Qh4#");
  await goBack(page);
  await shows(page, "Réti", "2. Nf3");
  await page.evaluate(() => (location.hash = "#game=3&ply=1"));
  await shows(page, "Lesson", "30. Ra8#");
  await page.evaluate(() => (location.hash = "#game=99&move=-1"));
  await shows(page, "Réti", "White to move");
});

test("a phone shows the board, the comment as text and the variations at once", async () => {
  const page = await open(exported(GAMES.replace("test.", `test. ${"And more. ".repeat(99)}`), "--ply", "1"), PHONE);
  assert.match(await page.locator("#says").innerText(), /The \\ "best" <b>by<\/b> test/);
  for (const part of ["#board", "#forward", "#says", "#choices"]) {
    const box = await page.locator(part).boundingBox();
    assert(box && box.y >= 0 && box.y + box.height <= 640 && box.x + box.width <= 360 && box.height > 30, part);
  }
  await page.tap("#choices >> text=1... e5");
  await page.tap("#choices >> text=Main line");
  await shows(page, "Réti", "1... c6");
});

test("a review names the worst move, and only a tap on a chart moves the board", async () => {
  const page = await open(rookroll(["analyze", "-", "--game", "2", "--depth", "4", "--html", "-"], GAMES), PHONE);
  await page.tap(".worst >> text=2. g4!");
  await shows(page, "Morphy", "2. g4!");
  assert.equal(await page.locator("#says .badge").innerText(), "??");
  assert.equal(await page.locator("#board .arrow.blue").count(), 1);
  await page.tap("#choices .advice");
  await page.tap("#forward");
  // No move of the better line is offered as better than itself.
  assert.equal(await page.locator("#choices .advice").count(), 0);
  assert.equal(await page.locator(".advice [aria-current]").count(), 1);

  await page.tap("#first");
  await page.locator(".of-area").scrollIntoViewIfNeeded();
  const chart = await page.locator(".of-area svg").boundingBox();
  assert(chart);
  const x = chart.x + chart.width - 9;
  const y = chart.y + 9;
  if (!IS_FIREFOX) {
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y + 60 }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  assert.equal(await page.locator("#says b").innerText(), "White to move");
  await page.click(".of-area svg", { position: { x: chart.width - 9, y: 9 } });
  await shows(page, "Morphy", "2... Qh4#");
});

test("a handout has every game with diagrams, and the solutions last", PRINTS, async () => {
  const page = await open(exported(GAMES));
  const [tasks, solutions] = (await printed(page)).split("Solutions");
  assert.match(tasks, /Réti[^]*sideline\.\s+Back to the game[^]*After 2\. d4[^]*Morphy[^]*After 2\.\.\. Qh4#[^]*back rank[^]*White to move\s+Mate in one/);
  assert.doesNotMatch(tasks, /Ra8/);
  assert.match(solutions, /back rank[^]*Ra8#/);
  assert.equal(await page.locator("#handout .diagram:visible").count(), 4);
});

test("the main line stands in two columns, with comments and variations between its rows", async () => {
  const page = await open(exported(GAMES));
  /** @type {(name: string) => Promise<{ x: number, y: number }>} */
  const placeOf = async (name) => (await page.locator(`rookroll-moves [title="${name}"]`).boundingBox()) ?? assert.fail(name);
  const [e4, c6, e5, d4, d5] = await Promise.all(["1. e4", "1... c6", "1... e5", "2. d4", "2... d5"].map(placeOf));
  assert.deepEqual([d4.x, d5.x, d5.y], [e4.x, c6.x, d4.y]);
  assert(e4.x < c6.x && e4.y < c6.y && c6.y < e5.y && e5.y < d4.y);
  await page.click('rookroll-moves [title="2. d4"]');
  await page.locator("#board .arrow.green[data-way=d4d5]").waitFor({ state: "attached" });
});

test("a mark that the record and the review share is shown once", async () => {
  const page = await open(rookroll(["analyze", "-", "--depth", "4", "--html", "-"], "1. f3 e5 2. g4?? Qh4# 0-1"));
  await page.click(".worst >> text=2. g4");
  assert.equal((await page.locator("#says").innerText()).match(/\?/g)?.length, 2);
  assert.equal((await page.locator("rookroll-moves [aria-current]").innerText()).replace(/\s/g, ""), "g4??");
});

test("a printed exercise of Dice Chess has its roll, and a reviewed PGN its diagrams", PRINTS, async () => {
  const exercise = `[Variant "Dice Chess"] [DiceRule "pass"] [FEN "4k3/8/5N2/8/8/8/8/4K3 w - - 0 1"] 1. Nxe8# {[%roll 2]} 1-0\n`;
  const reviewed = rookroll(["analyze", "-", "--depth", "4", "--pgn", "-"], "1. f3 e5 2. g4 Qh4# 0-1");
  const page = await open(exported(exercise + reviewed));
  const [tasks] = (await printed(page)).split("Solutions");
  assert.match(tasks, /White to move, having rolled a knight[^]*After 2\. g4/);
  assert.equal(await page.locator('.exercise [aria-label="roll 2"]').count(), 1);
});

test("insights open with their findings, whose examples lead to the board and back", async () => {
  const games = [1, 2, 3, 4, 5, 6].map((round) => `[White "Me"] [Black "B${round}"] 1. f3 e5 2. g4 Qh4# 0-1`).join("\n\n");
  const file = join(folder, "insights.html");
  rookroll(["insights", "-", "--me", "Me", "--nodes", "500", "--data", join(folder, "data"), "--html", file], games);
  const page = await newPage(PHONE);
  await page.goto(pathToFileURL(file).href);
  await page.locator(".case button").first().click();
  await shows(page, "Me – B", "2. g4");
  await page.click("#summary");
  await page.locator(".case").first().waitFor();
  await goBack(page);
  await shows(page, "Me – B", "2. g4");
});

test("the first game shows while the rest are loading", async () => {
  const html = exported(GAMES);
  const cut = html.lastIndexOf("<template") - 40;
  /** @type {(() => void) | undefined} */
  let sendRest;
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/html" }).write(html.slice(0, cut));
    sendRest = () => response.end(html.slice(cut));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  try {
    const page = await newPage();
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    await page.goto(`http://127.0.0.1:${port}/`, { waitUntil: "commit" });
    await shows(page, "Réti", "White to move");
    sendRest?.();
    await page.getByText("1 of 3", { exact: true }).waitFor();
  } finally {
    server.close().closeAllConnections();
  }
});
