// The board element and the renderer by themselves, under the page's content security policy.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { freshServer } from "./both.js";
import { newPage } from "./browser.js";
import { centreOf, drag } from "./person.js";

/** @import { Page } from "playwright-core" */

const server = await freshServer();
after(server.stop);

const CASTLING = { uci: "e1g1", squares: ["e1", "g1"], rook: "h1" };
const PROMOTIONS = ["bishop", "knight", "queen", "rook"].map((promotion) => ({
  uci: `a7a8${promotion === "knight" ? "n" : promotion[0]}`,
  promotion,
}));

/** @type {(page: Page, props: object) => Promise<unknown>} */
const set = (page, props) =>
  page.evaluate((given) => void Object.assign(document.querySelector("rookroll-board") ?? {}, given), props);

/** @type {(props: object) => Promise<Page>} A page with nothing but a board, which notes its events. */
async function boardWith(props) {
  const page = await newPage();
  await page.goto(new URL("/", server.link).href);
  await page.getByText("not valid").waitFor();
  await page.evaluate(() => {
    const board = document.createElement("rookroll-board");
    board.style.cssText = "width: 400px; margin: 40px";
    for (const type of ["move", "marks", "pick", "shift"]) {
      board.addEventListener(type, (event) => {
        const { uci, ...detail } = /** @type {CustomEvent} */ (event).detail;
        board.dataset.heard = JSON.stringify([...JSON.parse(board.dataset.heard ?? "[]"), uci ?? detail]);
      });
    }
    document.querySelector("#app")?.replaceWith(board);
  });
  await set(page, { position: "4k3/P7/8/8/8/8/4P3/4K2R w K - 0 1", ...props });
  return page;
}

/** @type {(page: Page) => Promise<unknown[]>} */
const heard = async (page) => JSON.parse((await page.getAttribute("rookroll-board", "data-heard")) ?? "[]");

/** @type {(page: Page, ...squares: string[]) => Promise<void>} */
async function click(page, ...squares) {
  for (const square of squares) await page.click(`[data-square=${square}]`);
}

test("the board takes only the moves that it was given, by clicks, drags and the king onto its rook", async () => {
  const page = await boardWith({ choices: [{ uci: "e2e4" }, { uci: "h1h2" }, CASTLING] });
  await click(page, "e2", "e5", "e4", "e8", "e7");
  await drag(page, "e2d3");
  assert.deepEqual(await heard(page), []);
  await click(page, "e2", "e4", "e1", "h1", "e1", "g1");
  await set(page, { orientation: "black" });
  await drag(page, "h1h2");
  assert.deepEqual(await heard(page), ["e2e4", "e1g1", "e1g1", "h1h2"]);
});

test("a promotion by keys keeps the focus on the board, and a second click takes the queen", async () => {
  const page = await boardWith({ choices: PROMOTIONS });
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: "a7, white pawn, may move" }).focus();
  for (const key of ["Enter", "ArrowUp", "Enter", "Escape"]) await page.keyboard.press(key);
  await page.waitForSelector("[data-square=a8]:focus");
  for (const key of ["ArrowDown", "Enter", "ArrowUp", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForSelector("[data-square=a8]:focus");
  await click(page, "a7", "a8");
  const { x, y } = await centreOf(page, "a8");
  await page.mouse.click(x, y);
  assert.deepEqual(await heard(page), ["a7a8n", "a7a8q"]);
});

test("a premove is played when its turn comes, and dropped if it is not allowed then or is cancelled", async () => {
  const waiting = { choices: [], premoves: [{ from: "e2", to: ["e3", "e4", "d3"] }] };
  const turn = { choices: [{ uci: "e2e4" }], premoves: [] };
  const page = await boardWith({});
  for (const squares of [
    ["e2", "d3"],
    ["e2", "e4", "b5"],
    ["e2", "e4"],
  ]) {
    assert.deepEqual(await heard(page), []);
    await set(page, waiting);
    await click(page, ...squares);
    assert.equal(await page.locator(".premove").count(), squares.length === 2 ? 2 : 0);
    await set(page, turn);
  }
  assert.deepEqual(await heard(page), ["e2e4"]);
  assert.equal(await page.locator(".premove").count(), 0);
});

test("the right button draws arrows and circles, and rubs them out", async () => {
  const page = await boardWith({ shapes: [{ from: "a1", to: "a4", color: "blue" }] });
  const ways = () =>
    page
      .locator("[data-way]")
      .evaluateAll((all) => all.map((one) => `${one.getAttribute("class")} ${one.getAttribute("data-way")}`));
  for (const way of ["e2e4", "d5d5", "b1c3", "e2e4"]) await drag(page, way, "right");
  assert.deepEqual(await ways(), ["arrow blue a1a4", "circle green d5d5", "arrow green b1c3"]);
  assert.equal((await heard(page)).length, 4);
  await set(page, { position: "4k3/8/8/8/8/8/8/4K3" });
  assert.deepEqual(await ways(), ["arrow blue a1a4"]);
});

test("a free board tells of taps and of pieces that are carried anywhere, or off it", async () => {
  const page = await boardWith({ isFree: true });
  await click(page, "d4", "e8");
  await drag(page, "e8a1");
  const { x, y } = await centreOf(page, "h1");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 90, y);
  await page.mouse.up();
  assert.deepEqual(await heard(page), [
    { square: "d4" },
    { square: "e8" },
    { from: "e8", to: "a1" },
    { from: "h1", to: null },
  ]);
});

test("drawing again keeps the focus and what was typed, follows keys, and leaves text as text", async () => {
  const page = await boardWith({});
  const found = await page.evaluate(async (address) => {
    const { h, render } = await import(address);
    const holder = document.body.appendChild(document.createElement("div"));
    /** @type {(warning: string, keys: string[]) => void} */
    const draw = (warning, keys) =>
      render(holder, [warning && h("p", warning), keys.map((key) => h("input", { key, name: key }))]);
    draw("", ["a", "b", "c"]);
    const field = holder.querySelectorAll("input")[1];
    field.focus();
    field.value = "typed";
    draw("<img src=x>", ["new", "b", "d"]);
    return [document.activeElement === field, field.value, holder.innerHTML];
  }, "/draw.js");
  assert.deepEqual(found, [
    true,
    "typed",
    '<p>&lt;img src=x&gt;</p><input name="new"><input name="b"><input name="d">',
  ]);
});
