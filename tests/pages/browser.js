// One browser for a file of tests. A test fails if a page logs an error, as it does for a breach of its security policy.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { launch } from "./chromium.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const folder = mkdtempSync(join(tmpdir(), "rookroll-pages-"));
const browser = await launch();
/** @type {string[]} */
const errors = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  // Some tests take the server away.
  assert.deepEqual(
    errors.splice(0).filter((error) => !/net::ERR_|^WebSocket connection/.test(error)),
    [],
  );
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(options?: BrowserContextOptions) => Promise<Page>} As on a device of its own. */
export async function newPage(options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return context.newPage();
}
