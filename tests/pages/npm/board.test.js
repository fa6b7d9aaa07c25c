// <rookroll-board> from one script tag, under the manual's content security policy.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { PHONE, newPage } from "../browser.js";

const PACKAGE = new URL(".", import.meta.resolve("rookroll"));
const manual = readFileSync(new URL("README.md", PACKAGE), "utf8");
const [POLICY] = manual.match(/^default-src .*/m);
const [, SAMPLE] = manual.match(/^```html\n(.*?)^```/ms);
const [SCRIPT] = SAMPLE.split("\n");
const LISTENER = `window.heard = [];
  for (const type of ["ready", "move", "mistake", "solved", "end", "error"]) {
    addEventListener(type, ({ target, detail }) => heard.push({ type, id: target.id, ...detail }), true);
  }`;

let site = { body: "", policy: POLICY, fetched: [] };
const server = createServer(({ url }, response) => {
  const send = (type, body) => {
    const headers = {
      "content-type": type,
      "content-security-policy": site.policy,
      "access-control-allow-origin": "*",
    };
    response.writeHead(200, headers).end(body);
  };
  const head = '<!doctype html><meta name="viewport" content="width=device-width"><script src="listener.js"></script>';
  site.fetched.push(url);
  if (url === "/") return send("text/html; charset=utf-8", head + site.body);
  if (url === "/listener.js") return send("text/javascript", LISTENER);
  if (url === "/games.pgn")
    return send("text/plain", Buffer.from('[White "Réti"]\n1. Nf3 *\n\n[White "B"]\n1. d4 *', "latin1"));
  const [, path] = url.split("/node_modules/rookroll/");
  return path ? send("text/javascript", readFileSync(new URL(path, PACKAGE))) : response.writeHead(204).end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();
after(() => server.close().closeAllConnections());

async function open(body, { policy = POLICY, device } = {}) {
  site = { body, policy, fetched: [] };
  const page = await newPage(device);
  await page.goto(`http://127.0.0.1:${port}/`);
  return page;
}

/** The first so many events of a type, once there are that many. The policy bars Playwright's own way to wait. */
function heard(page, type, count = 1) {
  return page.evaluate(
    async ([wanted, least]) => {
      const found = () => window.heard.filter((event) => event.type === wanted);
      for (let tries = 0; tries < 3000 && found().length < least; tries++)
        await new Promise((go) => setTimeout(go, 50));
      return found().slice(0, least);
    },
    [type, count],
  );
}

async function tap(board, ...squares) {
  for (const square of squares) await board.locator(`[data-square=${square}]`).tap();
}

const networks = () => site.fetched.filter((url) => url.endsWith("-network.js")).map((url) => url.split("/").pop());

test("the manual's four boards share a phone's page, and a network is fetched only when it is needed", async () => {
  const page = await open(SAMPLE, { device: PHONE });
  assert.equal((await heard(page, "ready", 4)).length, 4);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  const [diagram, , puzzle, play] = await page.locator("rookroll-board").all();
  assert.match(
    await diagram.getByRole("img").getAttribute("aria-label"),
    /White to move. White: king g1, rook a1. Black: king g8/,
  );

  await tap(puzzle, "a1", "a8");
  assert.equal((await heard(page, "solved"))[0].unaided, true);
  assert.deepEqual(networks(), []);

  await play.locator(".movable").first().tap();
  await play.locator(".target").first().tap();
  const [, own, reply] = await heard(page, "move", 3);
  assert.deepEqual([own.by, reply.by, reply.color, reply.rolls.length > 0], ["player", "engine", "black", true]);
  assert.deepEqual(networks(), ["reroll-network.js"]);
  assert.match(await play.evaluate((board) => board.record), /\[DiceRule "reroll"\]/);
});

test("a diagram needs no WebAssembly", async () => {
  const page = await open(`${SCRIPT}<rookroll-board fen="8/8/8/3N4/8/8/8/8_w_-_-_0_1"></rookroll-board>`, {
    policy: "script-src 'self'",
  });
  await heard(page, "ready");
  assert.equal(await page.locator("[data-piece=N][data-at=d5]").count(), 1);
  assert(!site.fetched.some((url) => url.endsWith("generated/engine.js")));
});

test("a viewer goes by keys and clicks, keeps text as text, and says what it cannot read", async () => {
  const pgn = '[White "&lt;b id=x>"] 1. e4 {&lt;img src=x onerror=alert(1)>} e5 (1... c5 2. Nf3) 2. Bc4 *';
  const page = await open(
    `${SCRIPT}<rookroll-board id="one">${pgn}</rookroll-board><rookroll-board id="bad" pgn="1. e4 e4"></rookroll-board>
    <rookroll-board id="file" src="games.pgn" ply="last"></rookroll-board>`,
    { policy: `${POLICY}; connect-src 'self'; require-trusted-types-for 'script'` },
  );
  await heard(page, "ready", 2);
  const viewer = page.locator("#one");
  const status = viewer.getByRole("status");
  await viewer.getByRole("group", { name: "Chess", exact: true }).focus();
  await page.keyboard.press("ArrowRight");
  assert.match(await status.textContent(), /1\. e4 <img src=x/);
  assert.equal(await page.locator("img, b#x").count(), 0);
  for (const key of ["ArrowRight", "ArrowDown", "End"]) await page.keyboard.press(key);
  // React hands the ply of each `position` event back like this.
  await viewer.evaluate((board) => (board.ply = 3));
  assert.match(await status.textContent(), /2\. Nf3/);
  await viewer.getByTitle("2. Bc4").click();
  assert.match(await viewer.evaluate((board) => board.position), /2B1P3/);

  const [{ id, line, column }] = await heard(page, "error");
  assert.deepEqual([id, line, column], ["bad", 1, 7]);
  await page.locator("#bad").evaluate((board) => (board.pgn = "1. a4"));
  await page.locator("#bad").getByTitle("1. a4").waitFor();

  assert.match(await page.locator("#file header").textContent(), /Réti/);
  await page.locator("#file").getByRole("button", { name: "Next" }).click();
  await page.locator("#file").getByRole("status").getByText("1. d4").waitFor();
});

test("from another site, a puzzle is solved by keys after a mistake, and three dice are played", async () => {
  const other = `http://localhost:${port}`;
  const page = await open(
    `${SCRIPT.replace('src="', `src="${other}/`)}
    <rookroll-board id="puzzle" mode="puzzle" fen="6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - 0 1" pgn="Re8#"></rookroll-board>
    <rookroll-board id="play" mode="play" dice="three" side="black" opponent="beginner" seed="2"></rookroll-board>`,
    { policy: `default-src 'none'; script-src 'self' ${other} 'wasm-unsafe-eval'; worker-src blob:` },
  );
  await heard(page, "ready", 2);
  await page.locator("#puzzle").evaluate((board) => board.move("h3"));
  assert.equal((await heard(page, "mistake"))[0].san, "h3");
  await page.locator("#puzzle [data-square=e2]").focus();
  for (const key of ["ArrowDown", "Enter", ...Array(7).fill("ArrowUp"), "Enter"]) await page.keyboard.press(key);
  assert.equal((await heard(page, "solved"))[0].unaided, false);

  const play = page.locator("#play");
  await play.locator(".movable").first().click();
  await play.locator(".target").first().click();
  await play.getByRole("button", { name: "Resign" }).dblclick();
  assert.equal((await heard(page, "end"))[0].result, "1-0");
  assert.match(await play.evaluate((board) => board.record), /1-0\s*$/);
});
