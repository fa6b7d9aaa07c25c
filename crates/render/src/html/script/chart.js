// <rookroll-chart>: a series of values as an area, a line, upright bars, or rows of bars with their names.

import { element, svgPart } from "./dom.js";

/**
 * @typedef {object} Point
 * @property {number} value
 * @property {string} label What it is of: a move, a month, a kind of mistake.
 * @property {string} [text] The value in words.
 * @property {string} [mark] The class of a dot on it.
 */

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {string} [hint] How to read it.
 * @property {"area" | "line" | "bars" | "rows"} kind
 * @property {Point[]} points
 * @property {number} [low] The value at the bottom, if it is not to follow from the points.
 * @property {number} [high]
 * @property {boolean} [hasLabels] Whether labels and values stand under the points.
 */

const CHART_WIDTH = 1000;
const CHART_HEIGHT = 100;
const MOST_LABELS = 6;

/** @type {(series: Series) => { low: number, high: number }} A line shows change, and so need not start at zero. */
function rangeOf({ kind, points, low, high }) {
  const values = [...points.map(({ value }) => value), ...(kind === "line" ? [] : [0])];
  const least = Math.min(...values);
  const most = Math.max(...values);
  const margin = kind === "line" ? (most - least) / 8 || 1 : 0;
  return { low: low ?? least - margin, high: high ?? (most > least || margin ? most + margin : 1) };
}

/** @type {(series: Series) => SVGElement} */
function plot(series) {
  const { kind, points } = series;
  const { low, high } = rangeOf(series);
  const column = CHART_WIDTH / points.length;
  /** @type {(value: number) => number} */
  const heightOf = (value) => (CHART_HEIGHT * (high - Math.min(Math.max(value, low), high))) / (high - low);
  const places = points.map(({ value }, index) => ({ x: (index + 0.5) * column, y: heightOf(value) }));
  const way = places.map(({ x, y }) => `${x} ${y}`).join("L");
  const base = heightOf(kind === "area" ? (low + high) / 2 : 0);
  const outlines = {
    area: () => `M0 ${CHART_HEIGHT}V${places[0].y}L${way}H${CHART_WIDTH}V${CHART_HEIGHT}Z`,
    line: () => `M${way}`,
    bars: () => places.map(({ x, y }) => `M${x} ${base}V${y}`).join(""),
    rows: () => "",
  };
  const box = `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`;
  const picture = svgPart("svg", {
    viewBox: box,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": series.title,
  });
  picture.append(
    svgPart("path", { class: kind, d: outlines[kind](), "stroke-width": String(Math.min(0.8 * column, 90)) }),
  );
  if (kind !== "line") picture.append(svgPart("path", { class: "axis", d: `M0 ${base}H${CHART_WIDTH}` }));
  picture.append(svgPart("path", { class: "cursor" }));
  for (const [index, { mark }] of points.entries()) {
    const { x, y } = places[index];
    if (mark || kind === "line") picture.append(svgPart("path", { class: `dot ${mark ?? ""}`, d: `M${x} ${y}h0` }));
  }
  return picture;
}

/** @type {(points: Point[]) => HTMLElement} As many as fit, counted from the last. */
function labelsUnder(points) {
  const step = Math.ceil(points.length / MOST_LABELS);
  const labels = points.map(({ label, text = "" }, index) =>
    (points.length - 1 - index) % step === 0
      ? element("span", "", element("b", "", text), element("i", "", label))
      : element("span", ""),
  );
  return element("div", "labels", ...labels);
}

/** @type {(series: Series) => HTMLElement} */
function barRows(series) {
  const { high } = rangeOf(series);
  const rows = series.points.flatMap(({ label, value, text = String(value) }) => {
    const bar = element("span", "length");
    bar.style.width = `${(100 * Math.max(value, 0)) / high}%`;
    return [element("span", "", label), element("span", "", bar), element("b", "", text)];
  });
  return element("div", "bar-rows", ...rows);
}

/** Takes its `data` and the index of the `current` point. A click or a drag fires `choose`, with the index as its detail. */
export class Chart extends HTMLElement {
  /** @type {Series | undefined} */
  #data;
  /** @type {number | undefined} */
  #current;

  constructor() {
    super();
    this.addEventListener("click", (event) => this.#choose(event));
    this.addEventListener("pointermove", (event) => {
      // Only a mouse drags along a chart: a finger that moves there is scrolling the page.
      if (event.pointerType === "mouse" && event.buttons) this.#choose(event);
      const point = this.#data?.points[this.#indexAt(event) ?? -1];
      this.title = point ? [point.label, point.text].filter(Boolean).join(": ") : "";
    });
  }

  get data() {
    return this.#data;
  }

  set data(data) {
    this.#data = data;
    this.replaceChildren();
    if (!data?.points.length) return;
    const caption = element("figcaption", "", data.title, " ", element("small", "", data.hint ?? ""));
    const body = data.kind === "rows" ? [barRows(data)] : [plot(data), data.hasLabels ? labelsUnder(data.points) : ""];
    this.append(element("figure", `of-${data.kind}`, caption, ...body));
    this.current = this.#current;
  }

  get current() {
    return this.#current;
  }

  set current(index) {
    this.#current = index;
    const x = (CHART_WIDTH * ((index ?? 0) + 0.5)) / (this.#data?.points.length ?? 1);
    this.querySelector(".cursor")?.setAttribute("d", index === undefined ? "" : `M${x} 0V${CHART_HEIGHT}`);
  }

  /** @type {(event: MouseEvent) => number | undefined} */
  #indexAt(event) {
    const box = this.querySelector("svg")?.getBoundingClientRect();
    const count = this.#data?.points.length ?? 0;
    return box && Math.max(0, Math.min(count - 1, Math.floor((count * (event.clientX - box.left)) / box.width)));
  }

  /** @type {(event: MouseEvent) => void} */
  #choose(event) {
    const index = this.#indexAt(event);
    if (index !== undefined && index !== this.#current)
      this.dispatchEvent(new CustomEvent("choose", { detail: index }));
  }
}

customElements.define("rookroll-chart", Chart);
