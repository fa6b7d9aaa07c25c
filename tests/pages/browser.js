// One browser for a file of tests. A test fails if a page logs an error, as it does for a breach of its security policy.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, afterEach } from "node:test";
import { IS_FIREFOX, launch } from "./launch.js";

/** @import { BrowserContextOptions, Page, Route } from "playwright-core" */

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const folder = mkdtempSync(join(tmpdir(), "rookroll-pages-"));
const SOURCES = ["web/page", "render/src/html", "render/src/html/script"].map((path) => join("../../crates", path));
/** Some tests take the server away. */
const EXPECTED =
  /net::ERR_|^NetworkError when|^WebSocket connection|establish a connection|connection to ws:.* was interrupted/;
/** Firefox asks for an icon by itself, which the policy of an exported page rightly refuses. */
const OWN_ICON = /\(img-src\) at \S+\/favicon\.ico/;
const browser = await launch();
/** @type {string[]} */
const errors = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(
    errors.splice(0).filter((error) => !EXPECTED.test(error) && !OWN_ICON.test(error)),
    [],
  );
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(route: Route) => Promise<void>} With FROM_DISK set, a changed script or style needs no new program. */
function fromDisk(route) {
  const { pathname } = new URL(route.request().url());
  const isServed = pathname === `/${basename(pathname)}`;
  const path = SOURCES.map((source) => join(source, basename(pathname))).find(existsSync);
  return isServed && path ? route.fulfill({ path }) : route.continue();
}

/** @type {(page: Page) => void} Playwright's taps do nothing in Firefox, so there the mouse stands in. */
function clickForTaps(page) {
  const locators = Object.getPrototypeOf(page.locator("body"));
  locators.tap = locators.click;
  page.tap = page.click;
  page.touchscreen.tap = (x, y) => page.mouse.click(x, y);
}

/** @type {(options?: BrowserContextOptions) => Promise<Page>} As on a device of its own. */
export async function newPage(options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(180_000);
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  if (process.env.FROM_DISK) await context.route(/\.(js|css)$/, fromDisk);
  const page = await context.newPage();
  if (IS_FIREFOX) clickForTaps(page);
  return page;
}

/** @type {(page: Page) => Promise<void>} Back within one document, whose end Playwright's `goBack` can miss in Firefox. */
export function goBack(page) {
  return page.evaluate(async () => {
    const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    history.back();
    await arrived;
  });
}
