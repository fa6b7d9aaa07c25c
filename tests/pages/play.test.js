// Games on one device.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { onBoth, onServer } from "./both.js";
import { PHONE } from "./browser.js";
import { PROGRAM } from "./hosts.js";
import { IS_FIREFOX } from "./launch.js";
import { centreOf, downloaded, drag, lists, movesOn, play, playToTheEnd, press, sees, setUp, start } from "./person.js";

/** @type {(page: import("playwright-core").Page, label: string, text: string) => Promise<void>} */
async function typeOver(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

onBoth(
  "a whole game of Dice Chess on a phone is two taps away, outlasts a reload, and downloads",
  PHONE,
  async (page) => {
    await page.tap(".starter.dice");
    await page.tap("dialog .primary");
    await page.waitForSelector(".lit");
    await page.locator(".movable").first().tap();
    await page.locator(".target").first().tap();
    await page.locator(".move").nth(1).waitFor();
    await page.waitForSelector(".lit");
    assert.match(await page.title(), /^● Your move/);
    await press(page, "More", "Flip the board");
    const before = [await movesOn(page), await page.innerText(".status")];
    await page.reload();
    await page.waitForSelector(".flipped .lit");
    assert.deepEqual([await movesOn(page), await page.innerText(".status")], before);

    await playToTheEnd(page);
    const pgn = await downloaded(page, "More", "Download as PGN");
    const game = JSON.parse(execFileSync(PROGRAM, ["replay", "-", "--json"], { input: pgn, encoding: "utf8" }));
    assert.deepEqual([game.ending, game.plies], ["king-captured", (await movesOn(page)).length]);
    assert.equal(await page.innerText(".status h2"), game.plies % 2 === 1 ? "You won" : "You lost");
    await press(page, "Rematch");
    await page.waitForSelector(".flipped .lit");
    await page.click("#brand");
    await page.locator(".kept .rows li").nth(1).waitFor();
  },
);

onBoth("chess by dragging, keys and typing, between two who have names and any clock", {}, async (page) => {
  await setUp(page, "chess", "Friend here", "Other");
  await page.getByLabel("White’s name").fill("<b>Ann</b>");
  await page.getByLabel("Black’s name").fill("Bo");
  await typeOver(page, "Minutes each", "90");
  await typeOver(page, "Seconds per move", "30");
  await press(page, "Play");
  await sees(page, "<b>Ann</b> to move");
  assert.equal(await page.innerText(".black time"), "1:30:00");
  await drag(page, "f2f3");
  await page.getByRole("button", { name: "e7, black pawn, may move" }).focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.locator("#spoken", { hasText: "Black plays 1... e5." }).waitFor({ state: "attached" });
  for (const text of ["Ke3", "g4"]) {
    await page.fill(".typing input", text);
    await page.keyboard.press("Enter");
  }
  await sees(page, "Cannot play Ke3");
  await lists(page, "f3", "e5", "g4");
  await page.fill(".typing input", "Qh4");
  await page.keyboard.press("Enter");
  await sees(page, "Bo won");
  await sees(page, "checkmate");
  await page.waitForSelector("[data-square]:focus");
  assert.match(await downloaded(page, "More", "Download as PGN"), /TimeControl "5400\+30"/);
});

onServer(
  "captures show with the lead, the king castles onto its rook, and a phone steps back and forward",
  PHONE,
  async (page) => {
    await start(page, "chess", "Friend here");
    await play(page, "e2e4", "d7d5", "e4d5", "a7a6", "f1a6", "h7h6", "g1f3", "h6h5", "e1h1");
    await page.waitForSelector("[data-piece=K][data-at=g1]");
    assert.equal(await page.getAttribute(".white .captured", "aria-label"), "Has taken: pawn, pawn");
    assert.deepEqual(await page.locator(".lead").allInnerTexts(), ["+2"]);
    await press(page, "Back", "Back", "Forward");
    await page.waitForSelector("[data-piece=K][data-at=e1]");
    assert.equal(await page.innerText(".move[aria-current]"), "h5");
    assert.equal(await page.locator(".movable").count(), 0);
    await press(page, "To the last move");
    await page.waitForSelector(".movable[data-square=a8]");
  },
);

onServer("the computer plays at any rating, and a game can be aborted", {}, async (page) => {
  await setUp(page, "chess", "Black");
  await typeOver(page, "Rating", "1234");
  await press(page, "Play");
  await sees(page, "Your move");
  assert.match(await page.innerText(".player.white > b"), /1234/);
  await press(page, "Abort", "Abort");
  await sees(page, "Game aborted");
});

onBoth(
  "the tutor shows the move that it judges and stops a blunder, which is played and taken back",
  {},
  async (page) => {
    await start(page, "chess", "Friend here", "Tutor", "30+0");
    await press(page, "Hint");
    await sees(page, /Hint: \w+\. Your chances/);
    assert.equal(await page.locator(".arrow").count(), 3);
    await play(page, "e2e4", "e7e5");
    await page.click(".movable[data-square=f1]");
    const whileJudged = await page.evaluateHandle(() => {
      const status = /** @type {Element} */ (document.querySelector(".status"));
      const board = document.querySelector("rookroll-board")?.shadowRoot;
      const square = new Promise((resolve) => {
        const look = () =>
          status.textContent?.includes("looks at Ba6") &&
          resolve(board?.querySelector("[data-at=a6]")?.getAttribute("data-piece"));
        new MutationObserver(look).observe(status, { subtree: true, characterData: true, childList: true });
      });
      return { square };
    });
    await page.click(".target[data-square=a6]");
    await sees(page, "Ba6 is a blunder");
    assert.equal(await whileJudged.evaluate(({ square }) => square), "B");
    await page.waitForSelector("[data-piece=B][data-at=f1]");
    await press(page, "Play it anyway");
    await page.waitForSelector(".black time.running");
    await press(page, "Take back");
    await sees(page, "2. Ba6 is taken back");
    assert.deepEqual(await movesOn(page), ["e4", "e5"]);
  },
);

onServer(
  "on one device the side that resigns or offers is named, and a result is erased only after asking",
  {},
  async (page) => {
    await start(page, "chess", "Friend here");
    await play(page, "e2e4", "e7e5", "g1f3");
    await press(page, "Draw", "White offers a draw");
    await sees(page, "White offers a draw.");
    await press(page, "Decline");
    await sees(page, "Black declines the draw.");
    await press(page, "Resign", "White resigns");
    await sees(page, "Black won");
    await press(page, "More", "Take back");
    await sees(page, "This erases the result.");
    await press(page, "Cancel");
    await page.reload();
    await sees(page, "Black wins by resignation");
    await press(page, "More", "Take back", "Take back");
    await sees(page, "Black to move");
  },
);

onServer("a real die is rolled again, the focus goes on to the board, and a finger drags", PHONE, async (page) => {
  await start(page, "dice", "Friend here", "Real die");
  await press(page, "Roll 5, queen");
  await sees(page, "no move, roll again");
  await page.keyboard.press("Shift+Tab");
  await page.getByRole("button", { name: "Roll 2, knight" }).press("Enter");
  await page.waitForSelector("[data-square]:focus");
  assert.equal(await page.locator(".lit").count(), 2);
  if (IS_FIREFOX) {
    await drag(page, "g1f3");
  } else {
    const finger = await page.context().newCDPSession(page);
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await centreOf(page, "g1")] });
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await centreOf(page, "f3")] });
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await sees(page, "White plays 1. Nf3");
});

onServer(
  "with a real die, a pass that is taken back stays back, and the computer's roll is mended alone",
  {},
  async (page) => {
    await start(page, "dice", "Pass", "Real die");
    await press(page, "Roll 5, queen");
    await sees(page, "Roll the die for Black");
    await press(page, "Take back", "The last move");
    await sees(page, "Roll the die for White");
    await press(page, "Roll 2, knight");
    await play(page, "g1f3");
    await press(page, "Roll 1, pawn");
    await sees(page, "Roll the die for White");
    await press(page, "Take back", "The last roll");
    await sees(page, "Roll the die for Black");
    assert.deepEqual(await movesOn(page), ["Nf3"]);
  },
);

onServer("the roll is not told before the die has landed", { reducedMotion: "no-preference" }, async (page) => {
  await press(page, "Settings");
  await page.getByLabel("Brisk pace").uncheck();
  await press(page, "Close");
  await start(page, "dice", "Friend here");
  await page.locator(".movable").first().click();
  const seen = await page.evaluateHandle(() => {
    const status = /** @type {Element} */ (document.querySelector(".status"));
    const board = document.querySelector("rookroll-board")?.shadowRoot;
    /** @type {boolean[]} */
    const told = [];
    const isTold = () =>
      Boolean(status.textContent?.includes("rolled") || status.querySelector(".last") || board?.querySelector(".lit"));
    new MutationObserver(() => status.querySelector(".tumbling") && told.push(isTold())).observe(status, {
      subtree: true,
      childList: true,
    });
    return told;
  });
  await page.locator(".target").first().click();
  await sees(page, "Black rolled");
  assert.deepEqual([...new Set(await seen.jsonValue())], [false]);
});

onServer("a move, a capture and a win each have a sound of their own", {}, async (page) => {
  await press(page, "Settings");
  const pitches = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const played = [];
    OscillatorNode.prototype.start = function () {
      played.push(this.frequency.value);
    };
    OscillatorNode.prototype.stop = () => {};
    return played;
  });
  await page.getByLabel("Sound").check();
  await press(page, "Close");
  await start(page, "chess", "Friend here");
  const sounds = [];
  for (const [index, move] of ["e2e4", "f7f5", "e4f5", "g7g5", "f1e2", "a7a6", "e2h5"].entries()) {
    await pitches.evaluate((played) => played.splice(0));
    await play(page, move);
    await page.locator(".move").nth(index).waitFor();
    sounds.push(String(await pitches.jsonValue()));
  }
  assert.equal(sounds[0], sounds[1]);
  assert.equal(new Set(["", sounds[0], sounds[2], sounds[6]]).size, 4);
});
