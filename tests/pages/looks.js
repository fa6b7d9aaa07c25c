// Where things stand on the screen, and a tap that comes twice.

import assert from "node:assert/strict";

/** @import { Locator, Page } from "playwright-core" */

/** @type {(page: Page) => Promise<number[][]>} The left, top, right and bottom of the board, the turn and each tool. */
export const places = (page) =>
  page.locator("rookroll-board, .status, .tools .button").evaluateAll((parts) =>
    parts.map((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return [left, top + scrollY, right, bottom + scrollY].map(Math.round);
    }),
  );

/** @type {(page: Page, width: number, height: number) => Promise<void>} */
export async function assertFits(page, width, height) {
  for (const [left, top, right, bottom] of await places(page)) assert(left >= 0 && top >= 0 && right <= width && bottom <= height);
  assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
  const hidden = await page.locator(".status").evaluate((status) => status.scrollHeight - status.clientHeight);
  assert(hidden <= 1, `${hidden} pixels of the turn are hidden`);
}

/** @type {(page: Page, control: Locator, isDone: () => Promise<unknown>) => Promise<void>} The second comes when the screen has changed. */
export async function tapTwice(page, control, isDone) {
  const box = await control.boundingBox();
  assert(box);
  // The page's time stands, so that the taps are as close together on a slow machine as on a quick one.
  await page.evaluate(() => Object.defineProperty(PointerEvent.prototype, "timeStamp", { get: () => 0, configurable: true }));
  await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  await isDone();
  // Where the mouse stands in for the finger, the system would count this as a double click.
  await page.evaluate(() => Object.defineProperty(MouseEvent.prototype, "detail", { get: () => 2, configurable: true }));
  await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  await page.evaluate(() => Reflect.deleteProperty(PointerEvent.prototype, "timeStamp"));
  await page.evaluate(() => Reflect.deleteProperty(MouseEvent.prototype, "detail"));
}
