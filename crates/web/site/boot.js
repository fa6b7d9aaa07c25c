// Starts the page from its packed modules and style. The modules may not import each other in a circle.

import { unpackText } from "./unpack.js";

const IMPORT = /^((?:import|export|\}).*")\.\/([\w-]+\.js)(?=";\r?$)/gm;

/** @type {Record<string, string>} */
let sources;
/** @type {Map<string, string>} A module whose imports are being looked up has no address yet. */
const addresses = new Map();

/** @type {(name: string) => string} */
function addressOf(name) {
  if (!(name in sources)) return new URL(name, import.meta.url).href;
  if (!addresses.has(name)) {
    addresses.set(name, "");
    const text = sources[name].replace(IMPORT, (_, start, other) => start + addressOf(other));
    const script = new Blob([text, `\n//# sourceURL=${name}`], { type: "text/javascript" });
    addresses.set(name, URL.createObjectURL(script));
  }
  const address = addresses.get(name);
  if (!address) throw new Error(`${name} imports itself in a circle`);
  return address;
}

try {
  sources = JSON.parse(await unpackText("modules.json"));
  const style = new CSSStyleSheet();
  style.replaceSync(sources["style.css"]);
  document.adoptedStyleSheets = [style];
  await import(addressOf("app.js"));
} catch (error) {
  const waiting = document.querySelector(".waiting");
  if (waiting) waiting.textContent = `Rookroll cannot start (${error}). Reload to try again.`;
  throw error;
}
