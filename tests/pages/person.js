// What a person does on the page.

import { readFileSync } from "node:fs";
import { newPage } from "./browser.js";
import { IS_FIREFOX } from "./launch.js";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/** @type {(link: string, options?: BrowserContextOptions) => Promise<Page>} At the brisk pace. */
export async function visit(link, options) {
  const page = await newPage({ reducedMotion: "reduce", ...options });
  await page.addInitScript(
    () => location.host && (localStorage["rookroll-preferences"] ??= '{"isBrisk": true, "hasSound": false}'),
  );
  await page.goto(link);
  return page;
}

/** @type {(page: Page, name: string) => Locator} In the topmost sheet, if one is open. */
export const buttonNamed = (page, name) =>
  page.locator("dialog:last-of-type, #app:not(:has(dialog))").getByRole("button", { name, exact: true });

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
export async function press(page, ...names) {
  for (const name of names) await buttonNamed(page, name).click();
}

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const sees = (page, text) =>
  page.locator("main, dialog, #toast, .banner").getByText(text).filter({ visible: true }).first().waitFor();

/** @type {(page: Page, game: "dice" | "chess" | "chess960", ...options: string[]) => Promise<void>} */
export async function setUp(page, game, ...options) {
  await page.click(`.starter.${game}`);
  for (const option of options) await page.locator("dialog").getByText(option, { exact: true }).click();
}

/** @type {typeof setUp} */
export async function start(page, game, ...options) {
  await setUp(page, game, ...options);
  await press(page, "Play");
  await page.waitForSelector(".stage[data-phase]");
}

/** @type {(page: Page, ...moves: string[]) => Promise<void>} By two clicks each, once the page allows them. */
export async function play(page, ...moves) {
  for (const uci of moves) {
    await page.click(`.stage .movable[data-square=${uci.slice(0, 2)}]`);
    await page.click(`.stage .target[data-square=${uci.slice(2, 4)}]`);
  }
}

/** @type {(page: Page, square: string) => Promise<{ x: number, y: number }>} */
export async function centreOf(page, square) {
  const box = await page.locator(`[data-square=${square}]`).first().boundingBox();
  if (!box) throw new Error(`${square} is not on the screen`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @type {(page: Page, way: string, button?: "left" | "right") => Promise<void>} From one square to another: `e2e4`. */
export async function drag(page, way, button = "left") {
  const from = await centreOf(page, way.slice(0, 2));
  const to = await centreOf(page, way.slice(2));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up({ button });
}

/** @type {(page: Page) => Promise<string[]>} */
export const movesOn = (page) => page.locator("rookroll-moves .san").allTextContents();

/** @type {(page: Page, ...moves: string[]) => Promise<unknown>} Waits until the list has just these moves. */
export const lists = (page, ...moves) =>
  page.waitForFunction(
    (wanted) => Array.from(document.querySelectorAll("rookroll-moves .san"), (san) => san.textContent).join() === wanted,
    moves.join(),
  );

/** @type {(page: Page) => Promise<void>} Takes the king if it can, and otherwise makes any move, until the game is over. */
export const playToTheEnd = (page) =>
  page.evaluate(async () => {
    /** @type {(selector: string) => HTMLElement[]} */
    const onBoard = (selector) => Array.from(document.querySelector("rookroll-board")?.shadowRoot?.querySelectorAll(selector) ?? []);
    /** @type {(some: HTMLElement[]) => HTMLElement} */
    const any = (some) => some[Math.floor(Math.random() * some.length)];
    while (!document.querySelector('[data-phase="over"]')) {
      await new Promise((resolve) => setTimeout(resolve, 15));
      const movable = onBoard(".movable");
      if (movable.length === 0) continue;
      any(movable).click();
      (onBoard('.target[aria-label*="king"]')[0] ?? any(onBoard(".target"))).click();
      onBoard(".promotion button")[0]?.click();
    }
  });

/** @type {(page: Page, ...buttons: string[]) => Promise<string>} */
export async function downloaded(page, ...buttons) {
  if (IS_FIREFOX) return handedOver(page, buttons);
  const download = page.waitForEvent("download");
  await press(page, ...buttons);
  return readFileSync(await (await download).path(), "utf8");
}

/** @type {(page: Page, buttons: string[]) => Promise<string>} Firefox does not tell of downloads, so the file is read as it is made. */
async function handedOver(page, buttons) {
  const file = await page.evaluateHandle(() => {
    const { createObjectURL } = URL;
    const text = new Promise((resolve) => {
      URL.createObjectURL = (blob) => {
        resolve(/** @type {Blob} */ (blob).text());
        return createObjectURL(blob);
      };
    });
    return { text };
  });
  await press(page, ...buttons);
  return file.evaluate(({ text }) => text);
}

/** @type {(page: Page, pgn: string) => Promise<void>} */
export async function paste(page, pgn) {
  await press(page, "Paste a PGN");
  await page.fill("textarea", pgn);
  await press(page, "Open");
}

/** @type {(page: Page, label: string, name: string, content: string | Buffer) => Promise<void>} By the button with that label. */
export const openFile = (page, label, name, content) =>
  page.setInputFiles(`input[aria-label="${label}"]`, { name, mimeType: "text/plain", buffer: Buffer.from(content) });
