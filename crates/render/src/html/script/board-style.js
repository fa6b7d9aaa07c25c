// The board's style. It is a constructed sheet, which a strict content security policy allows.

export const BOARD_STYLE = `
:host {
  display: block; position: relative; aspect-ratio: 1; container-type: inline-size; direction: ltr;
  user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;
  print-color-adjust: exact; -webkit-print-color-adjust: exact; forced-color-adjust: none;
  --light: var(--board-light, #ebe6d7); --dark: var(--board-dark, #7d9aa5); --select: var(--board-select, #17622f);
}
:host([hidden]) { display: none; }
.artwork { position: absolute; width: 0; height: 0; }
.squares, .layer, .shapes, .promotion { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: var(--board-radius, 0); }
.squares { display: grid; grid-template: repeat(8, 1fr) / repeat(8, 1fr); overflow: hidden; }
.layer { pointer-events: none; }
button { min-width: 0; margin: 0; padding: 0; border: 0; border-radius: 0; font: 600 max(9px, 2.1cqw)/1 system-ui, sans-serif; touch-action: manipulation; }
button:focus-visible { outline: 3px solid var(--board-focus, #171a1f); outline-offset: -3px; box-shadow: inset 0 0 0 5px #fff; }

.squares button {
  position: relative; color: #46606e; --square: var(--light); --tint: transparent; --mark: none;
  background: var(--mark), linear-gradient(var(--tint) 0 0), var(--square);
}
.squares .dark { --square: var(--dark); color: #16232a; }
[data-rank]::before { content: attr(data-rank); position: absolute; top: 4%; left: 4%; }
[data-file]::after { content: attr(data-file); position: absolute; right: 4%; bottom: 3%; }
@container (max-width: 160px) { [data-rank]::before, [data-file]::after { display: none; } }
.squares :is(.movable, .premovable, .target) { cursor: pointer; touch-action: none; }
.premoving { --select: #3446b4; }
.squares .last { --tint: var(--board-last, #f5c84299); }
.squares .check { --mark: radial-gradient(closest-side, var(--board-check, #e8392f) 35%, transparent 125%); }
.squares .lit { --tint: #6fe08c88; box-shadow: inset 0 0 0 .5cqw #178a3e; }
.squares .selected { --tint: color-mix(in srgb, var(--select) 55%, transparent); }
.squares .premove { --tint: var(--board-premove, #3446b488); }
.squares .target { --ink: color-mix(in srgb, var(--select) 70%, transparent); --mark: radial-gradient(closest-side, var(--ink) 28%, transparent 31%); }
.squares .target.occupied { --mark: radial-gradient(closest-side, transparent 100%, var(--ink) 103%); }
@media (hover: hover) { .squares .target:hover { --tint: color-mix(in srgb, var(--select) 30%, transparent); } }

.layer > .man, .promotion button {
  position: absolute; top: 0; left: 0; width: 12.5%; height: 12.5%;
  translate: calc(var(--column) * 100%) calc(var(--row) * 100%);
}
.held { z-index: 3; scale: 1.15; filter: drop-shadow(0 3px 4px #0007); }
.shapes { z-index: 2; }
.arrow { fill: currentColor; opacity: .8; }
.circle { fill: none; stroke: currentColor; stroke-width: 7; opacity: .8; }
.faint { opacity: .38; }
.green { color: var(--board-green, #1d8a3c); }
.red { color: var(--board-red, #d0312d); }
.yellow { color: var(--board-yellow, #f08c00); }
.blue { color: var(--board-blue, #1c5fd0); }
.badge {
  position: absolute; z-index: 2; top: max(0%, var(--row) * 12.5% - 1.5%); left: min(94.5%, var(--column) * 12.5% + 8.5%);
  display: grid; place-items: center; width: 5.5%; height: 5.5%; border-radius: 50%; box-shadow: 0 1px 3px #0008;
  background: #46606e; color: var(--board-badge-text, #fff); font: 700 3.1cqw/1 system-ui, sans-serif;
}

.promotion { z-index: 4; background: #171a1f99; }
.promotion button { border-radius: 18%; background: var(--light); color: #171a1f; font-size: 7cqw; font-weight: 400; cursor: pointer; }
.promotion button:hover { background: #f5c842; }
.promotion .man { display: block; }
`;
