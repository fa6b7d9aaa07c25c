// Where things stand on the screen, and that they stay there.

import assert from "node:assert/strict";
import { onServer } from "./both.js";
import { PHONE } from "./browser.js";
import { assertFits, places, tapTwice } from "./looks.js";
import { buttonNamed, lists, play, press, sees, start } from "./person.js";

onServer("on a small phone the board, the turn and the tools keep their places on one screen", PHONE, async (page) => {
  await start(page, "chess", "Friend here", "Tutor", "30+0");
  const first = await places(page);
  /** @type {(text: string) => Promise<void>} */
  async function assertSteady(text) {
    await sees(page, text);
    assert.deepEqual(await places(page), first);
    await assertFits(page, 360, 640);
  }
  assert.equal(first[0][2], 360);
  await press(page, "Hint");
  await assertSteady("Your chances");
  await play(page, "e2e4", "e7e5", "f1a6");
  await assertSteady("is a blunder");
  await press(page, "Draw", "White offers a draw");
  await assertSteady("White offers a draw.");
  await press(page, "Accept", "Agree to the draw");
  await assertSteady("agreement");
  await press(page, "New");
  await start(page, "dice", "Real die");
  await press(page, "Roll 5, queen");
  await assertSteady("roll again");
  await page.setViewportSize({ width: 640, height: 360 });
  await assertFits(page, 640, 360);
});

onServer(
  "on a desktop the board fills the height, and the moves stand in two columns",
  { viewport: { width: 1440, height: 900 } },
  async (page) => {
    await start(page, "chess", "Friend here");
    await play(page, "e2e4", "e7e5", "g1f3");
    await lists(page, "e4", "e5", "Nf3");
    const [[, top, , bottom]] = await places(page);
    assert(bottom - top > 820);
    await assertFits(page, 1440, 900);
    const [first, second, third] = await Promise.all(
      (await page.locator(".move").all()).map((move) => move.boundingBox()),
    );
    assert(first && second && third && first.y === second.y && first.x === third.x && third.y > first.y);
  },
);

onServer("a second tap does not work what has come under the finger", PHONE, async (page) => {
  await start(page, "dice", "Friend here", "Real die", "Pass");
  await tapTwice(page, buttonNamed(page, "Roll 5, queen"), () => sees(page, "Roll the die for Black"));
  await press(page, "Roll 2, knight");
  await play(page, "g8f6");
  await press(page, "Roll 1, pawn");
  await play(page, "e2e4");
  await lists(page, "pass", "Nf6", "e4");

  // Cancel comes up where the tool was.
  await tapTwice(page, buttonNamed(page, "Resign"), () => sees(page, "Who resigns?"));
  await press(page, "Black resigns");
  await sees(page, "White won");
  await tapTwice(page, buttonNamed(page, "Rematch"), () => sees(page, "Roll the die for White"));
  await press(page, "Roll 1, pawn");
  await play(page, "d2d4");
  await lists(page, "d4");
});

onServer("the ring of the focus stands out, and the rules show how each piece moves", {}, async (page) => {
  await page.click("text=Learn to play");
  for (const name of ["pawn", "knight", "bishop", "rook", "queen", "king"]) {
    await page
      .locator("figure", { has: page.getByRole("heading", { name: `The ${name}`, exact: true }) })
      .locator(".arrow.red")
      .waitFor();
  }
  await page.keyboard.press("Tab");
  const colors = await page.locator("main :focus").evaluate((focused) => {
    const { outlineColor, backgroundColor } = getComputedStyle(focused);
    return [outlineColor, backgroundColor, getComputedStyle(document.body).backgroundColor];
  });
  const [ring, ...behind] = colors.map((color) => {
    const [red, green, blue] = (color.match(/\d+/g) ?? []).map((part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  for (const luminance of behind) assert(Math.max(ring / luminance, luminance / ring) >= 3);
});
