// The browser that the tests run in: Chromium, or Firefox under `npm run test-firefox` or `BROWSER=firefox`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.BROWSER === "firefox" || process.env.npm_lifecycle_event === "test-firefox";

/** @type {(variable: string, ...names: string[]) => string} */
function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((place) => join(place, name))).find(existsSync);
  assert(found, `put ${names[0]} on the PATH, or name it in ${variable}`);
  return found;
}

export function launch() {
  // A loaded machine may take minutes.
  const timeout = 300_000;
  if (!IS_FIREFOX) return chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium"), timeout });
  // This channel drives Firefox as it is released, by WebDriver BiDi.
  return firefox.launch({ channel: "moz-firefox", executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"), timeout });
}
