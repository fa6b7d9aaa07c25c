// The two ways in which the page runs. `cargo xtask pages` names the program in ROOKROLL, and the site in ROOKROLL_SITE.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";

export const PROGRAM = process.env.ROOKROLL ?? "rookroll";
/** @type {Record<string, string>} */
const KINDS = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @type {(data: string, ...args: string[]) => Promise<{ link: string, pid?: number, stop: () => Promise<unknown> }>} */
export async function serve(data, ...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(PROGRAM, ["serve", "--no-open", "--data", data, ...port, ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [link] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  if (typeof link !== "string") throw new Error("the server did not start");
  return { link, pid: server.pid, stop: () => (server.kill("SIGKILL"), ended) };
}

/** A plain file host, which compresses nothing, with the site in a folder. It notes what it sends. */
export async function hostSite() {
  /** @type {Map<string, number>} */
  const sent = new Map();
  /** @type {Map<string, (text: string) => string>} How some files differ from the site's, as after an update. */
  const edits = new Map();
  /** @type {Map<string, Promise<void>>} */
  const held = new Map();
  /** @type {(name: string) => () => void} Keeps a file from being sent until the result is called. */
  function holdBack(name) {
    let release = () => {};
    held.set(name, new Promise((resolve) => (release = resolve)));
    return release;
  }
  const server = createServer(async (request, response) => {
    const name = request.url === "/chess/" ? "index.html" : basename(request.url ?? "");
    const file = await readFile(join(process.env.ROOKROLL_SITE ?? "../../target/web", name)).catch(() => undefined);
    if (!file) return response.writeHead(404).end();
    await held.get(name);
    const bytes = edits.get(name)?.(String(file)) ?? file;
    const etag = `"${bytes.length}"`;
    if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();
    sent.set(name, (sent.get(name) ?? 0) + bytes.length);
    response.writeHead(200, { "content-type": KINDS[extname(name)] ?? "application/octet-stream", etag }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => server.close().closeAllConnections();
  return { link: `http://127.0.0.1:${port}/chess/`, sent, edits, holdBack, stop };
}
