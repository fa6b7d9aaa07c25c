// The coach: an account's games, weaknesses, repertoires, puzzles and what is due. No test reaches a real site.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { onBoth, onServer } from "./both.js";
import { PHONE, goBack } from "./browser.js";
import { downloaded, openFile, paste, play, press, sees } from "./person.js";

/** @import { Page } from "playwright-core" */

/** @type {(day: number) => object} The same mate, day after day. */
const lostGame = (day) => ({
  url: `https://www.chess.com/game/live/${day}`,
  rules: "chess",
  end_time: day,
  pgn: `[White "Me"]\n[Black "Rival${day}"]\n[Date "2024.03.0${day}"]\n\n1. f3 e5 2. g4 Qh4# 0-1`,
});

/** @type {Record<string, string>} What the sites answer, by path. */
const ANSWERS = {
  "/pub/player/me/games/archives": JSON.stringify({ archives: ["https://api.chess.com/pub/player/me/games/2024/03"] }),
  "/pub/player/me/games/2024/03": JSON.stringify({ games: [1, 2, 3, 4, 5, 6].map(lostGame) }),
  "/api/study/abcd1234.pgn": `[Orientation "black"] 1. e4 c6 2. d4 d5 *`,
};

const standIn = createServer(({ url = "" }, response) =>
  response.writeHead(ANSWERS[url] ? 200 : 404).end(ANSWERS[url]),
);
await once(standIn.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (standIn.address());
process.env.ROOKROLL_CHESSCOM_URL = `http://127.0.0.1:${port}`;
process.env.ROOKROLL_LICHESS_URL = `http://127.0.0.1:${port}`;
after(() => standIn.close().closeAllConnections());

/** @type {(page: Page) => Promise<void>} The static site asks the sites from the page, so there the stand-in is `fetch` itself. */
async function openCoach(page) {
  await page.getByRole("link", { name: "Coach" }).click();
  await page.evaluate((answers) => {
    const usual = fetch;
    window.fetch = async (address, options) => {
      const { origin, pathname } = new URL(String(address), location.href);
      return origin === location.origin
        ? usual(address, options)
        : new Response(answers[pathname], { status: answers[pathname] ? 200 : 404 });
    };
  }, ANSWERS);
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function typeName(page, name) {
  await page.getByText("Chess.com", { exact: true }).click();
  await page.getByLabel("Your name").fill(name);
  await press(page, "Get games");
}

onBoth(
  "a name brings the games and their weaknesses, whose examples open on the board and can be trained",
  PHONE,
  async (page) => {
    await openCoach(page);
    await typeName(page, "nobody");
    await page.locator(".warning", { hasText: "nobody" }).waitFor();
    await goBack(page);
    await openFile(page, "From a PGN", "white.pgn", "1. e4 *");
    await press(page, "As White");
    await sees(page, "1 position due today");
    await typeName(page, "Me");
    await sees(page, "6 games as White. The repertoire has e4");
    await page.locator(".insights .notice").first().waitFor({ state: "detached" });
    await page.locator("rookroll-digest .bar-rows").first().waitFor();
    assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    await page.locator(".case button").first().click();
    await page.locator(".status", { hasText: /2\. g4\s+Blunder/ }).waitFor();
    await goBack(page);
    await page.locator(".case").first().waitFor();
    await press(page, "Train my mistakes");
    await page.waitForSelector("[data-phase=solving]");
    await page.click("#brand");
    await sees(page, /1 from your repertoire, \d mistake/);
  },
);

onBoth(
  "a repertoire comes from the board or a study, is due on the first screen, and moves by export",
  {},
  async (page) => {
    await paste(page, "1. e4 *");
    await play(page, "d2d4");
    await sees(page, "1. d4");
    await press(page, "More", "Add to repertoire", "As White");
    await sees(page, "My lines as White: 1 position");
    await page.click("#brand");
    await page.getByRole("link", { name: "Train" }).click();
    await play(page, "d2d4");
    await page.waitForSelector("[data-phase=done]");
    await openCoach(page);
    await sees(page, "Nothing is due today");
    const progress = await downloaded(page, "Export");
    await press(page, "More for My lines as White", "Remove", "Remove");
    await page.getByText("White · 1 position").waitFor({ state: "detached" });
    await openFile(page, "Import", "progress.json", progress);
    await sees(page, "White · 1 position");

    await press(page, "From a study");
    await page.fill("dialog input", "https://lichess.org/study/abcd1234");
    await press(page, "Get it", "As each chapter shows");
    await sees(page, "2 positions due today");
  },
);

onServer("there are puzzles with no download, and one that is failed is on the schedule", PHONE, async (page) => {
  await openCoach(page);
  await page.getByRole("link", { name: "Dice puzzles" }).click();
  await page.waitForSelector(".status .roll");
  await press(page, "Solution", "Next");
  await sees(page, "Position 2 of");
  await page.click("#brand");
  await page.waitForSelector(".due-today");
});
