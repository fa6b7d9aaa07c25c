// What only the static site does: working offline, updates, and keeping the games in the browser.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { freshServer } from "./both.js";
import { PHONE } from "./browser.js";
import { hostSite } from "./hosts.js";
import { downloaded, lists, play, press, sees, setUp, start, visit } from "./person.js";

/** @import { TestContext } from "node:test" */

/** @type {(context: TestContext) => ReturnType<typeof hostSite>} */
async function siteFor(context) {
  const site = await hostSite();
  context.after(site.stop);
  return site;
}

test("the first visit is light, and then the site works offline", async (context) => {
  const site = await siteFor(context);
  const page = await visit(site.link, PHONE);
  await sees(page, "Ready to play offline");
  assert([...site.sent.values()].reduce((sum, bytes) => sum + bytes) <= 1_500_000);
  assert.deepEqual(
    [...site.sent.keys()].filter((name) => /\.net|openings/.test(name)),
    ["reroll.net.pack"],
  );
  assert.equal(await page.evaluate(async () => (await (await fetch("manifest.json")).json()).display), "standalone");

  await site.stop();
  await page.reload();
  await start(page, "dice", "White");
  await press(page, "Hint");
  await sees(page, "Hint: ");
  await page.click("#brand");
  await setUp(page, "dice", "Pawn");
  await press(page, "Play");
  await sees(page, "Go online once");
});

test("the engine for three dice is fetched for its first game, and then works offline", async (context) => {
  const site = await siteFor(context);
  const page = await visit(site.link);
  await sees(page, "Ready to play offline");
  await start(page, "dice", "Three", "Real dice");
  assert.deepEqual([...site.sent.keys()].filter((name) => /\.net/.test(name)), ["reroll.net.pack", "three.net.pack"]);
  const isKept = () => page.evaluate(async () => Boolean(await caches.match("three.net.pack")));
  for (let tries = 0; tries < 300 && !(await isKept()); tries += 1) await page.waitForTimeout(200);
  await site.stop();
  await page.reload();
  await press(page, "Roll 1, pawn", "Roll 2, knight", "Roll 3, bishop", "Hint");
  await sees(page, /Hint: \S+ \S+ \S+\. Your chances/);
});

test("an engine that is fetched before the service worker is there is kept too", async (context) => {
  const site = await siteFor(context);
  const release = site.holdBack("offline.js");
  const page = await visit(site.link);
  await start(page, "chess");
  release();
  const isKept = () => page.evaluate(async () => Boolean(await caches.match("chess.net.pack")));
  for (let tries = 0; tries < 300 && !(await isKept()); tries += 1) await page.waitForTimeout(200);
  await site.stop();
  await page.reload();
  await press(page, "Hint");
  await sees(page, "Hint: ");
});

test("a new version waits until it is asked for", async (context) => {
  const site = await siteFor(context);
  const page = await visit(site.link);
  await sees(page, "Ready to play offline");
  site.edits.set("offline.js", (text) => text.replace('VERSION = "', 'VERSION = "new'));
  site.edits.set("index.html", (text) => text.replace("<body>", '<body data-version="new">'));
  await page.reload();
  await sees(page, "A new version of Rookroll is ready");
  assert.equal(await page.getAttribute("body", "data-version"), null);
  await press(page, "Update");
  await page.waitForSelector("body[data-version=new] .starter");
});

test("two tabs under two addresses take turns, and lose no move", async (context) => {
  const site = await siteFor(context);
  const page = await visit(site.link);
  await start(page, "chess", "Friend here");
  await play(page, "e2e4");
  await lists(page, "e4");
  const second = await page.context().newPage();
  await second.goto(page.url().replace("#", "index.html#"));
  await play(second, "e7e5");
  await lists(second, "e4", "e5");
  await page.bringToFront();
  await page.keyboard.press("Shift");
  await lists(page, "e4", "e5");
  await sees(second, "open in another tab");
  await play(page, "g1f3");
  await lists(page, "e4", "e5", "Nf3");
});

test("a move that cannot be stored is not shown, and a browser that may clear the games is told of", async (context) => {
  const site = await siteFor(context);
  const page = await visit(site.link);
  await page.evaluate(() => (navigator.storage.persist = async () => false));
  await start(page, "chess", "Friend here");
  await play(page, "e2e4");
  await lists(page, "e4");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function () {
      IDBObjectStore.prototype.put = put;
      throw new DOMException("The disk is full", "QuotaExceededError");
    };
  });
  await play(page, "e7e5");
  await sees(page, /Nothing can be saved.*The disk is full/);
  await play(page, "c7c5");
  await lists(page, "e4", "c5");
  await page.locator("#trouble").waitFor({ state: "hidden" });
  await page.click("#brand");
  await sees(page, "may clear your games");
  assert.match(await downloaded(page, "Download them"), /1\. e4 c5/);
});

test("the games of the first release are taken in once, and its store stays", async (context) => {
  const site = await siteFor(context);
  const folder = "../released/rookroll/web";
  const names = readdirSync(folder).filter((name) => /^[\dx]/.test(name));
  const texts = names.map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  site.edits.set("index.html", () => "<!doctype html><link rel=icon href=icon.svg>");
  const page = await visit(site.link);
  /** @type {(more: string[][]) => Promise<number>} */
  const fillOldStore = (more) =>
    page.evaluate(async (texts) => {
      const opening = indexedDB.open("rookroll", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("texts");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const store = opening.result.transaction("texts", "readwrite").objectStore("texts");
      for (const [name, text] of texts) store.put(text, name);
      const count = store.count();
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
      return count.result;
    }, more);
  await fillOldStore(texts);
  site.edits.clear();

  const downloads = [];
  for (let visits = 0; visits < 2; visits += 1) {
    await page.addInitScript(() => (navigator.storage.persist = async () => false));
    await page.reload();
    await sees(page, "may clear your games");
    downloads.push(await downloaded(page, "Download them"));
  }
  assert.equal(downloads[0], downloads[1]);
  const played = texts.filter(([name, text]) => name.endsWith(".pgn") && text.includes("PlayVersion"));
  assert(played.length > 3 && downloads[0].split("[PlayVersion").length > played.length);
  assert.equal(await fillOldStore([]), texts.length);
});

test("the engines on wasm give the hints that the native ones do", async (context) => {
  /** @type {string[][]} */
  const hints = [];
  for (const host of [await hostSite(), await freshServer()]) {
    context.after(host.stop);
    const page = await visit(host.link);
    const hint = async () => {
      await press(page, "Hint");
      return page.locator("main").getByText("Hint: ").first().innerText();
    };
    await start(page, "chess");
    const inChess = await hint();
    await page.click("#brand");
    await start(page, "dice", "Real die");
    await press(page, "Roll 1, pawn");
    await page.waitForSelector(".movable");
    hints.push([inChess, await hint()]);
  }
  assert.deepEqual(hints[0], hints[1]);
});
