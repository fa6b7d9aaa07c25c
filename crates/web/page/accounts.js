// Getting games from Lichess and Chess.com. Nothing is sent there until a person names an account or a study.

import { button, count, field, form, segments } from "./controls.js";
import { h } from "./draw.js";
import { hub, redraw } from "./hub.js";
import { inBase64 } from "./importing.js";
import { toast } from "./notices.js";
import { recall, remember } from "./preferences.js";

/** @import { View } from "./draw.js" */
/** @import { Errand, FetchAction, Fetching } from "./messages.js" */

const POLL_MS = 400;
const UNREACHABLE = "The site cannot be reached.";
/** @type {[string, string][]} */
const SITES = [
  ["lichess", "Lichess"],
  ["chesscom", "Chess.com"],
];

/** @type {{ account: string, stop: AbortController, state?: Fetching } | undefined} It goes on from screen to screen. */
let running;

/** @type {(collection: string | null | undefined) => boolean} */
export const isAccount = (collection) => SITES.some(([site]) => collection?.startsWith(`${site}:`));

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<unknown>} */
const pause = (milliseconds, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", resolve);
  });

/** @type {(errand: Errand, signal?: AbortSignal) => Promise<Response>} A redirect could lead to another host. */
const askSite = ({ url, accept }, signal) =>
  fetch(url, {
    headers: { accept },
    redirect: "error",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal,
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });

/** @type {(action: FetchAction) => Promise<Fetching>} */
async function tellHub(action) {
  const reply = await hub.request({ type: "fetch", action }, "fetching");
  if (reply.type === "refused") throw new Error(reply.text);
  if (running) running.state = reply;
  redraw();
  return reply;
}

/** @type {(errand: Errand, signal: AbortSignal) => Promise<Fetching>} Hands the hub a site's answer as it arrives. */
async function relay(errand, signal) {
  const response = await askSite(errand, signal);
  await tellHub({ type: "head", status: response.status });
  const reader = response.body?.getReader();
  const pieceBytes = hub.welcome.piece_bytes;
  for (;;) {
    const read = await reader?.read().catch(() => undefined);
    if (!read || read.done) return tellHub({ type: "end", is_whole: !reader || read !== undefined });
    for (let start = 0; start < read.value.length; start += pieceBytes) {
      await tellHub({ type: "body", base64: await inBase64(new Blob([read.value.slice(start, start + pieceBytes)])) });
    }
  }
}

/** @type {(account: string, signal: AbortSignal) => Promise<Fetching>} */
async function download(account, signal) {
  let state = await tellHub({ type: "start", account });
  while (!state.is_done && !signal.aborted) {
    await pause(state.request ? state.wait_ms : POLL_MS, signal);
    state = await (state.request ? relay(state.request, signal) : tellHub({ type: "poll" }));
  }
  if (state.trouble) throw new Error(state.trouble);
  return state;
}

/** @type {(account: string) => Promise<string>} Gives why it failed. The games that came before that are kept. */
export async function fetchGames(account) {
  if (running) return `The games of ${running.account} are still arriving.`;
  const stop = new AbortController();
  running = { account, stop };
  try {
    const tally = await download(account, stop.signal);
    const others = tally.passed_over > 0 ? ` ${count(tally.passed_over, "game")} of other variants passed over.` : "";
    toast(`${count(tally.added, "new game")} from ${account}.${others}`);
    return "";
  } catch (error) {
    return stop.signal.aborted ? "" : /** @type {Error} */ (error).message;
  } finally {
    hub.send({ type: "fetch", action: { type: "stop" } });
    running = undefined;
    redraw();
  }
}

/** @type {(address: string) => Promise<Blob | string>} Gives a study's PGN, or else why not. */
export async function fetchStudy(address) {
  const reply = await hub.request({ type: "fetch-study", address }, "study");
  if (reply.type === "refused") return reply.text;
  if (!reply.request) return new Blob([reply.pgn ?? ""]);
  try {
    const response = await askSite(reply.request);
    return response.ok ? await response.blob() : "Lichess has no public study at that address.";
  } catch {
    return UNREACHABLE;
  }
}

/** @type {() => View} */
export function fetchProgress() {
  if (!running) return null;
  const { account, state, stop } = running;
  const seconds = Math.ceil((state?.wait_ms ?? 0) / 1000);
  const waiting = seconds > 1 ? ` The site asks for a pause of ${seconds} seconds.` : "";
  const words = `Getting ${account}: ${count(state?.kept ?? 0, "game")} so far.${waiting}`;
  return h(
    "div.notice.fetching",
    h("label.working", words, h("progress")),
    button("Stop", () => stop.abort()),
  );
}

/** @type {(label: string, use: (account: string) => void) => () => View} A form that asks for a site and a name. */
export function accountForm(label, use) {
  let site = recall("site", "lichess");
  let name = "";
  const submit = () => {
    remember("site", site);
    if (name.trim()) use(`${site}:${name.trim().replace(/^@/, "").toLowerCase()}`);
  };
  const props = { isBare: true, placeholder: label, autocapitalize: "off", spellcheck: false, maxLength: 60 };
  return () =>
    form(
      submit,
      segments("Site", SITES, site, (chosen) => (site = chosen)),
      h(
        "div.naming",
        field(label, name, (text) => (name = text), props),
        h("button.button.primary", "Get games"),
      ),
    );
}
