// What only the static site does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import { hostSite } from "./hosts.js";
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
