// The page in both ways of running: the same tests on `rookroll serve` and on the static site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, folder } from "./browser.js";
import { PROGRAM, hostSite, serve } from "./hosts.js";
import { downloaded, movesOn, paste, play, playToTheEnd, press, sees, start, visit } from "./person.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const HOSTS = { serve: () => serve(mkdtempSync(join(folder, "data-"))), site: hostSite };

/** @type {(name: string, options: BrowserContextOptions, run: (page: Page) => Promise<void>) => void} */
function onBoth(name, options, run) {
  for (const [way, host] of Object.entries(HOSTS)) {
    test(`${way}: ${name}`, async (context) => {
      const { link, stop } = await host();
      context.after(stop);
      await run(await visit(link, options));
    });
  }
}

onBoth(
  "a whole game of Dice Chess on a phone is two taps away, outlasts a reload, and downloads",
  PHONE,
  async (page) => {
    await page.tap(".card.dice");
    await page.tap("dialog .primary");
    await page.waitForSelector(".lit");
    for (const part of [".board", ".status", ".tools"]) {
      const box = await page.locator(part).boundingBox();
      assert(box && box.y + box.height <= 640 && box.x + box.width <= 360, part);
    }
    await page.locator(".movable").first().tap();
    await page.locator(".target").first().tap();
    await page.locator(".move").nth(2).waitFor();
    await page.waitForSelector(".lit");
    const before = [await movesOn(page), await page.innerText(".status")];
    await page.reload();
    await page.waitForSelector(".lit");
    assert.deepEqual([await movesOn(page), await page.innerText(".status")], before);

    await playToTheEnd(page);
    const pgn = await downloaded(page, "More", "Download as PGN");
    const game = JSON.parse(execFileSync(PROGRAM, ["replay", "-", "--json"], { input: pgn, encoding: "utf8" }));
    assert.deepEqual([game.ending, game.plies], ["king-captured", (await movesOn(page)).length]);
    await press(page, "Rematch");
    await page.waitForSelector(".flipped .lit");
    await page.click("#brand");
    await sees(page, "Continue");
    assert.equal(await page.locator(".rows li").count(), 2);
  },
);

onBoth("chess by dragging, keys and typing, then its review and a retry of the mistake", {}, async (page) => {
  await start(page, "chess", "Friend here");
  await page.dragAndDrop("button[data-square=f2]", "button[data-square=f3]");
  await page.waitForSelector(".movable[data-square=e7]");
  await page.getByRole("button", { name: "e7, black pawn, may move" }).focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.locator("#spoken", { hasText: "Black plays 1... e5." }).waitFor({ state: "attached" });
  for (const text of ["Ke3", "g4"]) {
    await page.fill(".typing input", text);
    await page.keyboard.press("Enter");
  }
  await sees(page, "Cannot play Ke3");
  await play(page, "d8h4");
  await sees(page, "Black wins by checkmate");

  await press(page, "Review");
  await page.click(".worst >> text=2. g4");
  await sees(page, "it allows mate in 1");
  await page.click(".worst .advice");
  await page.waitForSelector(".variation [aria-current]");
  assert.equal(await page.locator(".chance svg").count(), 1);
});

onBoth("the tutor, a hint, a take-back, a draw offer and resigning", {}, async (page) => {
  await start(page, "chess", "Friend here", "Tutor", "5+3");
  await press(page, "Hint");
  await sees(page, /Hint: \w+\. Your chances/);
  assert.equal(await page.locator(".arrow").count(), 3);
  await play(page, "e2e4", "e7e5", "f1a6");
  await sees(page, "Ba6 is a blunder");
  await press(page, "Play it anyway");
  await page.waitForSelector(".black time.running");
  await press(page, "Take back");
  await sees(page, "2. Ba6 is taken back");
  assert.deepEqual(await movesOn(page), ["e4", "e5"]);
  await press(page, "Draw");
  await press(page, "Decline");
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "Black wins by resignation");
});

onBoth("a real die is rolled again, a finger drags, and a pass needs no tap", PHONE, async (page) => {
  await start(page, "dice", "Friend here", "Real die");
  await press(page, "Roll 5, queen");
  await sees(page, "no move, roll again");
  await press(page, "Roll 2, knight");
  await page.waitForSelector(".lit");
  assert.equal(await page.locator(".lit").count(), 2);
  const finger = await page.context().newCDPSession(page);
  for (const [type, square] of /** @type {const} */ ([
    ["touchStart", "g1"],
    ["touchMove", "f3"],
  ])) {
    const box = await page.locator(`button[data-square=${square}]`).boundingBox();
    assert(box);
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + 20, y: box.y + 20 }] });
  }
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await sees(page, "White plays 1. Nf3");
  await page.click("#brand");
  await start(page, "dice", "Pass");
  await press(page, "Roll 5, queen");
  await sees(page, "Roll the die for Black");
  assert.deepEqual(await movesOn(page), ["pass"]);
});

onBoth("promotion offers what the roll allows, and edits outlast a reload and are saved", {}, async (page) => {
  const name = "<img src=x onerror=alert(1)>";
  await paste(
    page,
    `[White "${name}"] [Variant "Dice Chess"] [DiceRule "pass"] [FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] {${name}} *`,
  );
  await sees(page, name);
  await press(page, "Roll 1, pawn");
  await page.waitForSelector(".lit");
  await play(page, "a7a8");
  assert.equal(await page.getByRole("button", { name: "Promote" }).count(), 4);
  await press(page, "Cancel");
  await press(page, "Roll 4, rook");
  await page.waitForSelector('[aria-label="Roll 4, rook"][aria-pressed=true]');
  await play(page, "a7a8");
  await press(page, "Engine");
  await page.locator(".lines button").nth(5).waitFor();
  await page.reload();
  await page.locator(".status h2", { hasText: "1. a8=R" }).waitFor();
  await press(page, "Save");
  await sees(page, "Saved in your games");
  await page.click("#brand");
  assert.match(await downloaded(page, "Download all"), /onerror[^]*1\. a8=R \{\[%roll 4\]\}/);
  assert.equal(await page.locator("main img").count(), 0);
});

onBoth("a file is searched, and a game's mistake is retried", PHONE, async (page) => {
  const pgn = `[White "Réti"] [Black "A"] 1. e4 d5 2. Nf3 Qd6 3. e5 Bg4 4. h3?? Bxf3 *\n\n[White "B"] [Black "C"] [WhiteElo "2000"] 1. d4 1-0\n`;
  await page.setInputFiles("input[type=file]", {
    name: "old.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(pgn, "latin1"),
  });
  await sees(page, "2 games");
  await page.fill("input[type=search]", "result:1-0");
  await sees(page, /^1 game$/);
  await page.fill("input[type=search]", "reti");
  await page.click("text=Réti – A");
  await press(page, "Review");
  await page.click("text=Retry mistakes");
  await sees(page, "Find a better move");
  await press(page, "Solution");
  await sees(page, "The solution is");
});
