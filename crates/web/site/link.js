// The link to a hub that runs in this browser, with the engines in a second worker. It stands in for `page/link.js`.

import { createEngine } from "./engine.js";
import { loadNetwork, loadProgram } from "./load.js";
import { openStore } from "./store.js";

/** @import { Connect, Reply } from "./messages.js" */
/** @import { Input, Output } from "./worker.js" */

/** @type {(take: (reply: Reply) => void, warn: (trouble: string) => void, hub: Worker) => Promise<void>} */
async function start(take, warn, hub) {
  // Two tabs would each save their own game over the other's, so the newest takes over.
  const tabs = new BroadcastChannel(`rookroll ${location.pathname}`);
  tabs.postMessage("opened");
  tabs.onmessage = () => {
    hub.terminate();
    warn("Rookroll is open in another tab. Reload to go on here.");
  };

  const [program, store] = await Promise.all([loadProgram(), openStore()]);
  /** @type {(input: Input) => void} */
  const tell = (input) => hub.postMessage({ input });
  const engine = createEngine(program, (search, finding) => tell({ found: [search, finding] }));
  let timer = 0;

  /** @type {(output: Output) => Promise<void>} */
  async function carryOut(output) {
    if (output.type === "store") await store.put(output.name, output.text);
    if (output.type === "think") engine.think(output.search, output.job);
    if (output.type === "cancel") engine.cancel(output.search);
    if (output.type === "wake") {
      clearTimeout(timer);
      if (output.after_ms !== null) timer = window.setTimeout(() => tell("wake"), output.after_ms);
    }
    if (output.type === "send") {
      /** @type {Reply} */
      const reply = JSON.parse(output.text);
      // It is fetched while the person thinks. If that fails, the first search says so.
      if (reply.type === "play") loadNetwork(reply.network).catch(() => {});
      take(reply);
    }
  }

  // In order, so that a move is stored before it is shown.
  let done = Promise.resolve();
  hub.onmessage = ({ data }) => (done = done.then(() => carryOut(data)).catch((error) => warn(String(error.message))));
  hub.onerror = () => warn("Something went wrong. Your games are safe; reload to go on.");
  hub.postMessage({ program });
  tell({ start: { entropy: [...crypto.getRandomValues(new Uint8Array(32))], stored: await store.all() } });
  // A page on plain HTTP gets none, and then works only online.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** @type {Connect} */
export function connect(take, warn) {
  const hub = new Worker("worker.js", { type: "module" });
  start(take, warn, hub).catch((error) => warn(`Rookroll cannot start in this browser: ${error.message}`));
  return (request) => hub.postMessage({ input: { message: JSON.stringify(request) } });
}
