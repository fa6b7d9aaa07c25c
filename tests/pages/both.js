// The same test on `rookroll serve` and on the static site.

import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder } from "./browser.js";
import { hostSite, serve } from "./hosts.js";
import { IS_FIREFOX } from "./launch.js";
import { visit } from "./person.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** @typedef {(name: string, options: BrowserContextOptions, run: (page: Page) => Promise<void>) => void} PageTest */

/** A server with nothing in its library. */
export const freshServer = () => serve(mkdtempSync(join(folder, "data-")));

/** @type {(way: string, host: typeof freshServer) => PageTest} */
const on = (way, host) => (name, options, run) =>
  test(`${way}: ${name}`, async (context) => {
    const { link, stop } = await host();
    context.after(stop);
    await run(await visit(link, options));
  });

/** For what is the page's own doing, one way of running is enough. */
export const onServer = on("serve", freshServer);

/** @type {PageTest} */
export function onBoth(name, options, run) {
  // Only the site asks more of a browser, and the server has tests of its own in each.
  if (!IS_FIREFOX) onServer(name, options, run);
  on("site", hostSite)(name, options, run);
}
