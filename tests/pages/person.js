// What a person does on the page.

import { readFileSync } from "node:fs";
import { newPage } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** @type {(link: string, options?: BrowserContextOptions) => Promise<Page>} At the brisk pace. */
export async function visit(link, options) {
  const page = await newPage({ reducedMotion: "reduce", ...options });
  await page.addInitScript(
    () => location.host && (localStorage["rookroll-preferences"] ??= '{"isBrisk": true, "hasSound": false}'),
  );
  await page.goto(link);
  return page;
}

/** @type {(page: Page, name: string) => Promise<void>} In the dialog, if one is open. */
export async function press(page, name) {
  const dialog = page.locator("dialog");
  await ((await dialog.count()) ? dialog : page).getByRole("button", { name, exact: true }).click();
}

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const sees = (page, text) =>
  page.locator("main, #toast, #trouble").getByText(text).filter({ visible: true }).first().waitFor();

/** @type {(page: Page, game: "dice" | "chess" | "chess960", ...options: string[]) => Promise<void>} */
export async function start(page, game, ...options) {
  await page.click(`.card.${game}`);
  for (const option of options) await page.locator("dialog").getByText(option, { exact: true }).click();
  await press(page, "Play");
  await page.waitForSelector(".stage[data-phase]");
}

/** @type {(page: Page, ...moves: string[]) => Promise<void>} By two clicks each, once the page allows them. */
export async function play(page, ...moves) {
  for (const uci of moves) {
    await page.click(`.movable[data-square=${uci.slice(0, 2)}]`);
    await page.click(`.target[data-square=${uci.slice(2, 4)}]`);
    await page
      .locator(`[href="#last"][data-square=${uci.slice(2, 4)}], .notice, .promotion button`)
      .first()
      .waitFor();
  }
}

/** @type {(page: Page) => Promise<string[]>} */
export const movesOn = async (page) =>
  (await page.locator(".list .move").allTextContents()).slice(1).map((text) => text.replace(/^\d+\.+ /, ""));

/** @type {(page: Page) => Promise<void>} Takes the king if it can, and otherwise makes any move, until the game is over. */
export const playToTheEnd = (page) =>
  page.evaluate(async () => {
    /** @type {(selector: string) => HTMLElement[]} */
    const all = (selector) =>
      Array.from(document.querySelectorAll(selector), (found) => /** @type {HTMLElement} */ (found));
    /** @type {(some: HTMLElement[]) => HTMLElement} */
    const any = (some) => some[Math.floor(Math.random() * some.length)];
    let movedAt = 0;
    while (!document.querySelector('[data-phase="over"]')) {
      await new Promise((resolve) => setTimeout(resolve, 15));
      if (all(".move").length === movedAt || all(".movable").length === 0) continue;
      movedAt = all(".move").length;
      any(all(".movable")).click();
      (all('.target[aria-label*="king"]')[0] ?? any(all(".target"))).click();
      all(".promotion:not([hidden]) button")[0]?.click();
    }
  });

/** @type {(page: Page, ...buttons: string[]) => Promise<string>} */
export async function downloaded(page, ...buttons) {
  const download = page.waitForEvent("download");
  for (const name of buttons) await press(page, name);
  return readFileSync(await (await download).path(), "utf8");
}

/** @type {(page: Page, pgn: string) => Promise<void>} */
export async function paste(page, pgn) {
  await press(page, "Paste a PGN");
  await page.fill("textarea", pgn);
  await press(page, "Open");
}
