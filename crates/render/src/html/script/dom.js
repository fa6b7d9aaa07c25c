// Making elements. A record's text goes in only as text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(side: number, markup?: string) => SVGSVGElement} A square picture. The markup is never a record's text. */
export function picture(side, markup = "") {
  const holder = element("div", "");
  holder.innerHTML = `<svg viewBox="0 0 ${side} ${side}">${markup}</svg>`;
  return /** @type {SVGSVGElement} */ (holder.firstChild);
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}
