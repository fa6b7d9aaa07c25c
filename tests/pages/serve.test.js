// What only `rookroll serve` does: two devices, watchers, and the files that it was given.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, folder } from "./browser.js";
import { serve } from "./hosts.js";
import { downloaded, movesOn, play, playToTheEnd, press, sees, start, visit } from "./person.js";

/** @import { Page } from "playwright-core" */

/** @type {(owner: Page, label: string) => Promise<string>} */
const linkIn = (owner, label) => owner.getByLabel(label, { exact: true }).inputValue();

test("two devices play a whole game before a watcher, and a rematch", async (context) => {
  const server = await serve(join(folder, "whole"));
  context.after(server.stop);
  const owner = await visit(server.link);
  await start(owner, "dice", "Friend by link", "Pass");
  await owner.waitForFunction(() => document.images[1]?.naturalWidth > 0);
  const watcher = await visit(await linkIn(owner, "Link to watch"));
  const guest = await visit(await linkIn(owner, "Link to play"), PHONE);
  await owner.locator("dialog").waitFor({ state: "detached" });
  await sees(guest, "1 watcher");
  assert.doesNotMatch(await downloaded(guest, "More", "Download as PGN"), /Seed/);

  await Promise.all([owner, guest].map(playToTheEnd));
  await watcher.waitForSelector('[data-phase="over"]');
  assert.deepEqual(await movesOn(watcher), await movesOn(owner));
  await press(guest, "Rematch");
  await press(owner, "Accept");
  await owner.waitForSelector(".flipped");
  await guest.waitForSelector(".table:not(.flipped)");
  await watcher.waitForSelector('[data-phase="human"]');
  assert.equal(await watcher.locator(".movable").count(), 0);
});

test("a guest drops out, the server is killed, and the game goes on", async (context) => {
  const data = join(folder, "killed");
  let server = await serve(data);
  context.after(() => server.stop());
  const owner = await visit(server.link);
  await start(owner, "chess", "Friend by link");
  const invitation = await linkIn(owner, "Link to play");
  const guest = await visit(invitation, PHONE);
  await play(owner, "e2e4");
  await guest.goto("about:blank");
  await sees(owner, "away");
  await guest.goto(invitation);
  await play(guest, "c7c5");
  await server.stop();
  await sees(owner, "out of reach");

  server = await serve(data, "--port", new URL(server.link).port);
  await Promise.all([owner, guest].map((page) => page.locator("#trouble").waitFor({ state: "hidden" })));
  await play(owner, "g1f3");
  await play(guest, "d7d6");
  assert.deepEqual(await movesOn(guest), ["e4", "c5", "Nf3", "d6"]);
});

test("only the owner sees the files", async (context) => {
  const server = await serve(join(folder, "files"), "../samples/classics.pgn");
  context.after(server.stop);
  const owner = await visit(server.link);
  await owner.click("text=classics.pgn");
  await owner.locator(".rows a").nth(1).click();
  await owner.locator(".chapters").waitFor();
  assert.doesNotMatch(owner.url(), /key/);
  await sees(await visit(owner.url()), "This link is not valid");
});
