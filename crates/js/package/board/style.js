// A board's style and artwork. The sheets are constructed, which a strict content security policy allows.

import { svgPart } from "../elements/dom.js";
import artworkText from "../generated/artwork.js";
import elementsStyle from "../generated/elements-style.js";

/** The colours of words are mixed with the page's own, so that they suit a light page and a dark one. */
const STYLE = `
:host { display: block; width: 48rem; max-width: 100%; container-type: inline-size; }
:host([mode="diagram" i]), :host(:is([fen], :empty):not([mode], [pgn], [src])) { width: 24rem; }
:host([hidden]) { display: none; }
* { box-sizing: border-box; }
#artwork { position: absolute; width: 0; height: 0; }
:host > div {
  --line: color-mix(in srgb, currentColor 20%, transparent);
  --faint: color-mix(in srgb, currentColor 72%, transparent);
  --accent: var(--board-accent, #f5c842);
  --comment: var(--board-comment, color-mix(in srgb, #129c7c 55%, currentColor));
  --advice: color-mix(in srgb, #2f7de0 60%, currentColor);
  --inaccuracy: color-mix(in srgb, #c79400 60%, currentColor);
  --mistake: color-mix(in srgb, #ee6a0c 70%, currentColor);
  --blunder: color-mix(in srgb, #ee3a34 70%, currentColor);
  --lucky: color-mix(in srgb, #1fa845 60%, currentColor);
  --unlucky: color-mix(in srgb, #9263f0 65%, currentColor);
  --card: Canvas;
}
.whole {
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; direction: ltr; text-align: left; white-space: normal;
  font: var(--board-font, 15px/1.35 system-ui, sans-serif);
}
.whole[tabindex="-1"] { outline: none; }
:focus-visible { outline: 3px solid var(--board-focus, Highlight); }
.squares { min-width: 0; }
.panel { display: flex; flex-direction: column; gap: 8px; overflow-wrap: anywhere; }
header { order: 1; display: grid; }
small { color: var(--faint); font-size: .85em; }
.status { flex: none; display: flex; gap: 6px; align-items: flex-start; height: 4.1em; }
.status p { flex: 1; max-height: 100%; margin: 0; overflow: auto; }
.die { flex: none; width: 2.2em; border-radius: 20%; box-shadow: 0 0 0 1px #8a949c; }
.die.spent { opacity: .3; }
.controls { flex: none; display: flex; gap: 4px; align-items: center; }
.controls:last-child { order: 3; }
.controls span { padding: 0 .5em; white-space: nowrap; }
button[part] {
  flex: 1 1 auto; min-height: 40px; padding: 0 .5em; border: 1px solid var(--line); border-radius: 8px;
  background: none; color: inherit; font: inherit; white-space: nowrap; cursor: pointer; touch-action: manipulation;
}
button[aria-disabled="true"] { opacity: .4; cursor: default; }
@media (hover: hover) { button[aria-disabled="false"]:hover { background: var(--line); } }
.icon svg { display: block; width: 20px; margin: auto; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
rookroll-moves { order: 2; max-height: 12em; border: 1px solid var(--line); border-radius: 8px; }
rookroll-moves:empty { border-color: transparent; }
.problem { margin: 0 0 8px; padding: .75em; border: 1px solid #c22a26; border-radius: 8px; overflow-wrap: anywhere; }
@container (min-width: 600px) {
  .whole { grid-template-columns: minmax(0, 3fr) minmax(17em, 2fr); gap: 12px; }
  .side { position: relative; }
  .panel { position: absolute; inset: 0; }
  header { order: -2; max-height: 25%; overflow: hidden; flex: none; }
  rookroll-moves { order: -1; flex: 1; min-height: 0; max-height: none; }
}
`;

export const sheets = [elementsStyle, STYLE].map((text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
});

/** @type {(markup: string) => Element} For our own plain SVG. A page that asks for Trusted Types bars the browser's parser. */
function buildSvg(markup) {
  const holder = document.createElement("div");
  /** @type {Element} */
  let open = holder;
  for (const [, tag, attributes, isEmpty] of markup.matchAll(/<(?:\/\w+|(\w+)([^>]*?)(\/?))>/g)) {
    if (tag) {
      const pairs = Array.from(attributes.matchAll(/([\w-]+)="([^"]*)"/g), ([, name, value]) => [name, value]);
      open = open.appendChild(svgPart(tag, Object.fromEntries(pairs)));
    }
    if (!tag || isEmpty) open = open.parentElement ?? holder;
  }
  return holder.children[0];
}

/** The pieces and the dice. */
export const artwork = buildSvg(artworkText);
