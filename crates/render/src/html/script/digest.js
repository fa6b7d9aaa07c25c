// <rookroll-digest>: findings about many games, with their charts and examples.

import { boardAt } from "./diagram.js";
import { h, render } from "./draw.js";

/** @import { Series } from "./chart.js" */
/** @import { Diagram } from "./diagram.js" */
/** @import { View } from "./draw.js" */
/** @import { Side } from "./game.js" */

/** @typedef {Diagram & { game: number, ply: number, caption?: string, bottom: Side }} Example */
/** @typedef {{ heading?: string, words?: string, charts: Series[], examples: Example[] }} Section */
/** @typedef {{ title?: string, lead?: string, sections: Section[] }} Findings */

/** Takes its `findings`. A click on an example fires `choose`, with the example as its detail. */
export class Digest extends HTMLElement {
  /** @type {Findings | undefined} */
  #findings;

  get findings() {
    return this.#findings;
  }

  set findings(findings) {
    this.#findings = findings;
    const head = h("header", h("h1", findings?.title), h("p", findings?.lead));
    render(this, findings && [head, findings.sections.map((section) => this.#drawSection(section))]);
  }

  /** @type {(section: Section) => View} */
  #drawSection({ heading, words, charts, examples }) {
    return h(
      "section",
      { key: heading },
      h("h2", heading),
      words && h("p", words),
      charts.map((data) => data.points.length > 0 && h("rookroll-chart", { data })),
      examples.length > 0 &&
        h(
          "div.cases",
          examples.map((example) => this.#drawExample(example)),
        ),
    );
  }

  /** @type {(example: Example) => View} */
  #drawExample(example) {
    const choose = () => this.dispatchEvent(new CustomEvent("choose", { detail: example }));
    // The board has buttons of its own, so it cannot stand inside this one, which is stretched over it.
    return h(
      "div.case",
      { key: `${example.game} ${example.ply}` },
      h("rookroll-board", { ...boardAt(example, example.bottom), inert: true }),
      h("button", { type: "button", onclick: choose }, example.caption),
    );
  }
}

customElements.define("rookroll-digest", Digest);
