// The figures of docs/web.md. `cargo xtask web-bench` runs this with the release program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./launch.js";
import { PROGRAM, hostSite, serve } from "./hosts.js";

/** @import { PlayScreen, Request } from "../../crates/web/page/messages.js" */

const GAMES = 200;
const PLIES = 120;
/** A move comes after up to so long, at random: twice a second in each game, which is faster than bullet. */
const LONGEST_THOUGHT_MS = 1000;
const NODES = 1_000_000;

/** @type {(link: URL, key: string) => Promise<(request?: Request) => Promise<PlayScreen>>} Sends, and gives the next screen. */
async function connect(link, key) {
  const socket = new WebSocket(`ws://${link.host}/socket?key=${key}`);
  await new Promise((welcomed) => (socket.onmessage = welcomed));
  return (request) =>
    new Promise((resolve, reject) => {
      socket.onmessage = ({ data }) => {
        const reply = JSON.parse(data);
        if (reply.type === "play") resolve(reply);
        else reject(new Error(data));
      };
      if (request) socket.send(JSON.stringify(request));
    });
}

/** @type {(link: URL, game: "dice" | "chess", delays: number[]) => Promise<void>} A game that ends early is played again. */
async function playGames(link, game, delays) {
  const owner = await connect(link, link.hash.slice("#key=".length));
  const setup = {
    game,
    rule: /** @type {const} */ ("reroll"),
    opponent: "invited",
    clock: "600+5",
    own_dice: false,
    tutor: false,
    name: "",
    date: "",
  };
  for (let plies = 0; plies < PLIES;) {
    let screen = await owner({ type: "new", setup: { ...setup, color: "white" } });
    const guest = await connect(link, screen.remote?.keys?.[0] ?? "");
    await Promise.all([owner(), guest({ type: "open", id: "" })]);
    for (; plies < PLIES && screen.view.phase === "human"; plies += 1) {
      await sleep(Math.random() * LONGEST_THOUGHT_MS);
      const { choices, turn } = screen.view.board;
      const [mover, other] = turn === "white" ? [owner, guest] : [guest, owner];
      const text = choices[Math.floor(Math.random() * choices.length)].uci;
      const sent = performance.now();
      const timed = other().then(() => delays.push(performance.now() - sent));
      [screen] = await Promise.all([mover({ type: "play", action: { type: "move", text } }), timed]);
    }
  }
}

async function loopback() {
  const data = mkdtempSync(join(tmpdir(), "rookroll-bench-"));
  const server = await serve(data);
  /** @type {number[]} */
  const delays = [];
  try {
    await Promise.all(
      Array.from({ length: GAMES }, (_, index) =>
        playGames(new URL(server.link), index % 2 ? "dice" : "chess", delays),
      ),
    );
    const megabytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1000;
    delays.sort((one, other) => one - other);
    const [median, p99, most] = [0.5, 0.99, 1].map((share) => delays[Math.ceil(share * delays.length) - 1].toFixed(1));
    console.log(
      `${GAMES} games, ${delays.length} moves: median ${median} ms, 99th percentile ${p99} ms, most ${most} ms; ${megabytes.toFixed(0)} MB`,
    );
    assert(Number(p99) <= 50 && megabytes < 200);
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
}

/** The same search of the same position, in the site's worker and by `rookroll best`. The best of three counts. */
async function engines() {
  const site = await hostSite();
  const browser = await launch();
  const page = await browser.newPage({ serviceWorkers: "block" });
  // The page's own job is given a number of nodes in place of its time.
  await page.addInitScript((nodes) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (/** @type {{ input?: { think?: string } }} */ order) {
      if (order.input?.think) {
        const job = JSON.parse(order.input.think);
        Object.assign(job.work.Lines.limits, { nodes, time: null, lines: 1 });
        order.input.think = JSON.stringify(job);
        const started = performance.now();
        this.addEventListener(
          "message",
          ({ data }) => data.is_last && (document.body.dataset.took = String(performance.now() - started)),
        );
      }
      post.call(this, order);
    };
  }, NODES);
  for (const [name, query, flags] of [
    ["chess", "", ""],
    ["Dice Chess", "?rule=reroll", " --dice reroll"],
  ]) {
    await page.goto(`${site.link}#/board${query}`);
    const times = { wasm: Infinity, native: Infinity };
    for (let run = 0; run < 3; run += 1) {
      await page.getByRole("button", { name: "Engine", pressed: false }).click();
      await page.waitForFunction(() => document.body.dataset.took, null, { polling: 200 });
      times.wasm = Math.min(times.wasm, Number(await page.getAttribute("body", "data-took")));
      await page.evaluate(() => delete document.body.dataset.took);
      await page.getByRole("button", { name: "Engine", pressed: true }).click();
      const started = performance.now();
      execFileSync(PROGRAM, `best --nodes ${NODES}${flags}`.split(" "));
      times.native = Math.min(times.native, performance.now() - started);
    }
    console.log(
      `${name}, ${NODES} nodes: wasm ${times.wasm.toFixed(0)} ms, native ${times.native.toFixed(0)} ms, ratio ${(times.native / times.wasm).toFixed(2)}`,
    );
  }
  await Promise.all([browser.close(), site.stop()]);
}

if (process.argv[2] !== "loopback") await engines();
if (process.argv[2] !== "engines") await loopback();
process.exit();
