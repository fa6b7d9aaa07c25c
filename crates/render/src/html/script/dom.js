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

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
export function svgPart(tag, attributes) {
  const part = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  return part;
}

/** @type {(face: string) => SVGElement} From the document's artwork. */
export function drawDie(face) {
  const die = svgPart("svg", { viewBox: "0 0 68 68", role: "img", "aria-label": `roll ${face}` });
  die.append(svgPart("use", { href: `#die-${Number(face)}` }));
  return die;
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}
