// What only the static site does.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, folder } from "./browser.js";
import { hostSite, serve } from "./hosts.js";
import { play, press, sees, start, visit } from "./person.js";

test("the first visit is light, and then the site works offline", async (context) => {
  const site = await hostSite();
  context.after(site.stop);
  const page = await visit(site.link, PHONE);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert([...site.sent.values()].reduce((sum, bytes) => sum + bytes) <= 1_500_000);
  assert.deepEqual(
    [...site.sent.keys()].filter((name) => name.includes(".net")),
    ["reroll.net.pack"],
  );
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data ?? "").display], [[], "standalone"]);
  await start(page, "chess960", "Black");
  await sees(page, "Your move");

  await site.stop();
  await page.reload();
  await press(page, "Hint");
  await sees(page, "Hint: ");
  await page.click("#brand");
  await start(page, "dice");
  await sees(page, "Your move");
  await page.click("#brand");
  await start(page, "dice", "Pawn");
  await sees(page, "go online once");
});

test("the page answers while the engine thinks, and a second tab takes over", async (context) => {
  const site = await hostSite();
  context.after(site.stop);
  const page = await visit(`${site.link}#/board`);
  await press(page, "Engine");
  await sees(page, "depth");
  await play(page, "e2e4");
  await page.locator(".lines button", { hasText: "1..." }).first().waitFor();

  const second = await page.context().newPage();
  await second.goto(page.url());
  await sees(page, "open in another tab");
  await second.locator(".status h2", { hasText: "1. e4" }).waitFor();
});

test("the engines on wasm give the hints that the native ones do", async (context) => {
  /** @type {string[][]} */
  const hints = [];
  for (const host of [await hostSite(), await serve(join(folder, "native"))]) {
    context.after(host.stop);
    const page = await visit(host.link);
    await start(page, "chess");
    await press(page, "Hint");
    const inChess = await page.innerText(".notice");
    await page.click("#brand");
    await start(page, "dice", "Real die");
    await press(page, "Roll 1, pawn");
    await page.waitForSelector(".lit");
    await press(page, "Hint");
    hints.push([inChess, await page.innerText(".notice")]);
  }
  assert.match(hints[0].join(), /Hint: .*Hint: /);
  assert.deepEqual(hints[0], hints[1]);
});
