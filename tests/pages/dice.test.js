// Dice Chess with two and three dice.

import assert from "node:assert/strict";
import { onBoth, onServer } from "./both.js";
import { PHONE } from "./browser.js";
import { assertFits } from "./looks.js";
import { lists, paste, play, press, sees, start } from "./person.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, ...labels: string[]) => Promise<unknown>} Waits until the turn's dice are these. */
const showsDice = (page, ...labels) =>
  page.waitForFunction(
    (wanted) => Array.from(document.querySelectorAll(".several .face"), (face) => face.getAttribute("aria-label")).join(";") === wanted,
    labels.map((label) => `roll ${label}`).join(";"),
  );

onBoth("three dice grey out as they are spent, a turn is undone, and the computer answers", PHONE, async (page) => {
  await start(page, "dice", "Three", "Beginner", "Real dice");
  await press(page, "Roll 3, bishop", "Roll 1, pawn", "Roll 2, knight");
  await showsDice(page, "1", "2", "3");
  // The other pawns would leave the bishop shut in.
  const movable = () => page.locator(".movable").evaluateAll((squares) => squares.map(({ dataset }) => dataset.square).sort());
  assert.deepEqual(await movable(), ["b1", "b2", "d2", "e2", "g1", "g2"]);
  await play(page, "e2e4", "b1c3");
  await showsDice(page, "1, spent", "2, spent", "3");
  await press(page, "Undo");
  await showsDice(page, "1, spent", "2", "3");
  await page.reload();
  await showsDice(page, "1, spent", "2", "3");
  await assertFits(page, 360, 640);
  await play(page, "g1f3", "f1c4");
  await lists(page, "e4", "Nf3", "Bc4");
  await press(page, "Roll 1, pawn", "Roll 1, pawn", "Roll 1, pawn");
  await sees(page, "Roll for White");
  assert.deepEqual(await page.locator("rookroll-moves .number").allTextContents(), ["1", "1…"]);
  assert.deepEqual(await page.locator(".group").evaluateAll((turns) => turns.map((turn) => turn.children.length)), [3, 3]);
});

onServer("a turn of three dice is reviewed as a whole, and found again in practice", {}, async (page) => {
  const tags = '[Variant "Dice Chess"] [DiceRule "three"] [FEN "4k3/8/8/8/8/8/r6r/1R2K3 w - - 0 7"]';
  await paste(page, `${tags} 7. Rc1 {[%roll 4,4,6]} Rd1 Kf2 7... Rhxf2 {[%roll 4,5,5]} 0-1`);
  await press(page, "Review");
  await press(page, "Mistake");
  await sees(page, "7. Rc1 Rd1 Kf2");
  await page.getByRole("button", { name: /^Better: 7\. .*Rxe8#$/ }).waitFor();
  await page.getByRole("link", { name: "Retry mistakes" }).click();
  await sees(page, "Find a better turn.");
  await play(page, "b1b8", "b8e8");
  await sees(page, "Solved!");
});

onServer("with two dice either piece moves", {}, async (page) => {
  await start(page, "dice", "Two", "Friend here", "Real dice");
  await press(page, "Roll 2, knight", "Roll 5, queen");
  await play(page, "g1f3");
  await press(page, "Roll 6, king", "Roll 6, king");
  await sees(page, "any piece may move");
  await play(page, "e7e5");
  await lists(page, "Nf3", "e5");
});
