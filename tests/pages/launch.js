// The browser that the tests run in: Chromium, or Firefox under `npm run test-firefox` or `BROWSER=firefox`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.BROWSER === "firefox" || process.env.npm_lifecycle_event === "test-firefox";
const FIREFOX_PREFERENCES = {
  // As on a phone, a scroll bar takes no room.
  "ui.useOverlayScrollbars": 1,
  // Otherwise Firefox starts several processes for each test.
  "fission.autostart": false,
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

/** @type {(variable: string, ...names: string[]) => string} */
function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env[variable] ?? names.flatMap((name) => folders.map((place) => join(place, name))).find(existsSync);
  assert(found, `put ${names[0]} on the PATH, or name it in ${variable}`);
  return found;
}

export function launch() {
  // A loaded machine may take minutes.
  const timeout = 300_000;
  if (!IS_FIREFOX) return chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium"), timeout });
  // This channel drives Firefox as it is released, by WebDriver BiDi.
  return firefox.launch({
    channel: "moz-firefox",
    firefoxUserPrefs: FIREFOX_PREFERENCES,
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    timeout,
  });
}
