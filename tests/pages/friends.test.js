// Games between two devices, as the two players see them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { freshServer } from "./both.js";
import { PHONE } from "./browser.js";
import { lists, movesOn, play, press, sees, start, visit } from "./person.js";

/** @import { TestContext } from "node:test" */

/** @param {TestContext} context @param {"dice" | "chess"} game @param {string[]} options */
async function invite(context, game, ...options) {
  const server = await freshServer();
  context.after(server.stop);
  const owner = await visit(server.link);
  await start(owner, game, "Friend by link", ...options);
  const link = await owner.getByLabel("Link to play", { exact: true }).inputValue();
  return { server, owner, link };
}

test("a premove is played, offers are withdrawn and declined, and a series has its score", async (context) => {
  const { owner, link } = await invite(context, "chess");
  const guest = await visit(link, PHONE);
  await guest.click(".premovable[data-square=e7]");
  await guest.click(".target[data-square=e5]");
  assert.doesNotMatch(await guest.title(), /Your move/);
  await play(owner, "e2e4");
  await lists(owner, "e4", "e5");

  await press(owner, "Draw", "Offer a draw");
  await sees(guest, "White offers a draw.");
  await sees(owner, "You have offered a draw.");
  await press(owner, "Withdraw");
  await sees(guest, "White no longer asks for a draw.");
  await press(guest, "Take back");
  await press(owner, "Decline");
  await sees(guest, "White declines the take-back.");
  await press(guest, "Resign", "Resign");
  await sees(owner, "You won");
  await sees(guest, "You lost");

  await press(guest, "Rematch");
  await press(owner, "Decline");
  await guest.locator(".notice").waitFor({ state: "detached" });
  await press(guest, "Rematch");
  await press(owner, "Accept");
  await sees(owner, "Series 1–0");
  await sees(guest, "Series 0–1");
});

test("a player who reviews is called to the rematch, and an earlier game leads to the latest", async (context) => {
  const { owner, link } = await invite(context, "chess", "30+0");
  const guest = await visit(link);
  await play(owner, "e2e4");
  await play(guest, "e7e5");
  await press(guest, "Resign", "Resign");
  await sees(owner, "You won");
  const firstGame = owner.url();
  await press(guest, "Analyse");
  await guest.waitForSelector(".stage.analysis");
  await press(owner, "Rematch");
  await sees(guest, "Your friend wants a rematch.");
  await press(owner, "Analyse");
  await owner.waitForSelector(".stage.analysis");
  await guest.getByRole("link", { name: "Answer" }).click();
  await press(guest, "Accept");
  await owner.waitForSelector(".stage.play.flipped");
  await play(guest, "d2d4");
  await lists(owner, "d4");

  await owner.goto(firstGame);
  await lists(owner, "e4", "e5");
  await press(owner, "Latest");
  await lists(owner, "d4");
});

test("no clock runs before the friend has come, and one who has left is counted out", async (context) => {
  const { owner, link } = await invite(context, "dice", "Pass", "30+0");
  await press(owner, "Close");
  await sees(owner, "Your friend has not joined yet.");
  assert.deepEqual(await owner.locator("time").allInnerTexts(), ["30:00", "30:00"]);
  assert.equal(await owner.locator("time.running").count(), 0);
  await press(owner, "Abort", "Abort", "New");

  await start(owner, "chess");
  const guest = await visit(await owner.getByLabel("Link to play", { exact: true }).inputValue());
  assert.notEqual(guest.url(), link);
  await play(owner, "e2e4");
  await play(guest, "e7e5");
  await play(owner, "g1f3");
  await lists(guest, "e4", "e5", "Nf3");
  await guest.close();
  await sees(owner, /In \d+ seconds you can claim the game/);
  // Only the page's time is put on, so the claim reaches the hub too early and is refused.
  await owner.evaluate(() => (performance.now = () => 1e9));
  await press(owner, "Claim the game", "Claim the win");
  await owner.locator("#toast:not(:empty)").waitFor();
  assert.equal(await owner.locator('[data-phase="over"]').count(), 0);
});

test("a connection that dies silently stops the clocks, and loses nothing that is typed", async (context) => {
  const { server, owner, link } = await invite(context, "chess", "30+0");
  const guest = await visit(link);
  await play(owner, "e2e4");
  await play(guest, "e7e5");
  await owner.waitForSelector(".white time.running");
  await press(guest, "More", "Change your name");
  await guest.getByRole("textbox", { name: "Your name" }).fill("Cleo");

  process.kill(Number(server.pid), "SIGSTOP");
  await press(guest, "Save");
  await sees(owner, "out of reach");
  assert.equal(await owner.locator("time.running, .movable").count(), 0);
  await sees(guest, "There is no connection");
  process.kill(Number(server.pid), "SIGCONT");

  await guest.locator("#trouble").waitFor({ state: "detached" });
  await press(guest, "Save");
  await sees(owner, "Cleo");
  await play(owner, "g1f3");
  await guest.waitForSelector(".black time.running");
  assert.deepEqual(await movesOn(guest), ["e4", "e5", "Nf3"]);
});

test("a game that is deleted does not look alive", async (context) => {
  const { owner, link } = await invite(context, "chess");
  const guest = await visit(link);
  await play(owner, "e2e4");
  await lists(guest, "e4");
  const otherTab = await owner.context().newPage();
  await otherTab.goto(new URL("#/games", owner.url()).href);
  await otherTab.click(".game-rows button");
  await press(otherTab, "Delete", "Delete");
  for (const page of [owner, guest]) {
    await page.waitForSelector(".unopened");
    assert.equal(await page.locator("rookroll-board").count(), 0);
  }
});
