// The worker that searches. It has no way to hear of a change of mind, so it is ended and another is started.

import { loadNetwork } from "./load.js";

/**
 * One page asks for one search at a time.
 * @param {WebAssembly.Module} program
 * @param {(search: number, finding: string) => void} found
 */
export function createEngine(program, found) {
  /** @type {{ worker: Worker, networks: Set<string> } | undefined} */
  let hired;
  /** @type {number | undefined} */
  let running;

  function dismiss() {
    hired?.worker.terminate();
    hired = running = undefined;
  }

  /** @type {(search: number, why: string) => void} */
  function fail(search, why) {
    if (running === search) dismiss();
    found(search, JSON.stringify({ failure: why }));
  }

  function hire() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage({ program });
    return { worker, networks: new Set() };
  }

  return {
    dismiss,
    /** @type {(search: number, name: string, job: string) => Promise<void>} */
    async think(search, name, job) {
      running = search;
      const bytes = await loadNetwork(name).catch(() => undefined);
      if (running !== search) return;
      if (!bytes) return fail(search, "this game’s engine is fetched when it is first used, so go online once");
      const { worker, networks } = (hired ??= hire());
      if (!networks.has(name)) worker.postMessage({ network: { name, bytes } });
      networks.add(name);
      worker.onerror = () => fail(search, "the engine failed");
      worker.onmessage = ({ data }) => {
        if (data.is_last && running === search) running = undefined;
        found(search, data.finding);
      };
      worker.postMessage({ input: { think: job } });
    },
    /** @type {(search: number) => void} */
    cancel(search) {
      if (running === search) dismiss();
    },
  };
}
