// Runs the samples of the manual, which is the package's README. A comment after `console.log` is what it prints.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { format } from "node:util";

const manual = readFileSync(new URL("README.md", import.meta.resolve("rookroll")), "utf8");
const samples = Array.from(manual.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
const folder = mkdtempSync(join(tmpdir(), "rookroll-docs-"));
writeFileSync(join(folder, "games.pgn"), '[White "Morphy"]\n\n1. e4 e5 *\n\n[White "Nobody"]\n\n1. e5 *\n');
process.chdir(folder);
after(() => {
  process.chdir(tmpdir());
  rmSync(folder, { recursive: true });
});

test("the samples print what they say", async (context) => {
  assert(samples.length >= 7);
  for (const code of samples) {
    const printed = [];
    context.mock.method(console, "log", (...values) => printed.push(format(...values)));
    const resolved = code.replace(/"(rookroll[^"]*)"/g, (_, name) => JSON.stringify(import.meta.resolve(name)));
    await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
    const said = Array.from(code.matchAll(/console\.log.* \/\/ (.*)/g), ([, words]) => words);
    assert.deepEqual(printed.sort(), said.sort());
  }
});

test("CommonJS can require it, and a server can import the board", async () => {
  assert.equal(new (createRequire(import.meta.url)("rookroll").Chess)().moves().length, 20);
  assert.deepEqual({ ...(await import("rookroll/board")) }, {});
});
