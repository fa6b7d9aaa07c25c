// Drawing from state: `h` describes elements, and `render` makes the document match, changing only what differs.
// So the focus, the scroll position and what is half typed stay. Text goes in only as text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {Drawn | string | number | boolean | null | undefined | Views} View */
/** @typedef {View[]} Views */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
/** Props that are not passed on as they are. */
const OWN_PROPS = ["key", "class", "style", "created", "drawn"];
/** A person changes these too, so they are compared with the element and not with the last drawing. */
const FIELD_PROPS = ["value", "checked"];

/** @type {WeakMap<Node, Map<string, ChildNode>>} Each parent's children, by their places in its view. */
const childrenDrawn = new WeakMap();
/** @type {WeakMap<Element, Drawn>} */
const lastDrawn = new WeakMap();
let afterHandler = () => {};

/** An element that is yet to be made. */
export class Drawn {
  /**
   * @param {string} selector
   * @param {Props} props
   * @param {View[]} children
   */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * @param {string} selector A tag and its classes, as in `button.primary`.
 * @param {Props | View} [first] The props, or else the first child.
 * @param {View[]} children
 */
export function h(selector, first, ...children) {
  if (first?.constructor === Object) return new Drawn(selector, /** @type {Props} */ (first), children);
  return new Drawn(
    selector,
    {},
    first === undefined && children.length === 0 ? [] : [/** @type {View} */ (first), ...children],
  );
}

/** @type {(call: () => void) => void} Names what to call after each `on…` handler. */
export function afterEachHandler(call) {
  afterHandler = call;
}

/** @type {(parent: Element | ShadowRoot, view: View) => void} */
export function render(parent, view) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, [view], hooks);
  for (const hook of hooks) hook();
}

/**
 * Names each child by its key or its place. What is left out keeps its place, so its neighbours keep theirs.
 * @type {(views: View[], path: string, named: Map<string, Drawn | string>) => Map<string, Drawn | string>}
 */
function nameChildren(views, path, named) {
  for (const [index, view] of views.entries()) {
    const place = `${path}/${index}`;
    if (Array.isArray(view)) {
      nameChildren(view, place, named);
    } else if (view instanceof Drawn) {
      const name = `${view.props.key === undefined ? place : `${path}=${view.props.key}`} ${view.selector}`;
      named.set(named.has(name) ? place : name, view);
    } else if (typeof view === "number" || (typeof view === "string" && view)) {
      named.set(place, String(view));
    }
  }
  return named;
}

/** @type {(parent: Element | ShadowRoot, views: View[], hooks: (() => void)[]) => void} */
function patchChildren(parent, views, hooks) {
  const wanted = nameChildren(views, "", new Map());
  const old = childrenDrawn.get(parent) ?? new Map();
  if (!childrenDrawn.has(parent)) parent.replaceChildren();
  // What goes is removed first, since an element that had to be moved would lose the focus.
  for (const [name, node] of old) if (!wanted.has(name)) node.remove();

  const nodes = new Map();
  let next = parent.firstChild;
  for (const [name, view] of wanted) {
    const node = old.get(name) ?? makeNode(parent, view);
    if (view instanceof Drawn) patchElement(node, view, hooks);
    else if (node.data !== view) node.data = view;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    nodes.set(name, node);
  }
  childrenDrawn.set(parent, nodes);
}

/** @type {(parent: Node, view: Drawn | string) => Node} */
function makeNode(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const [tag] = view.selector.split(".");
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  return isSvg ? document.createElementNS(SVG_NAMESPACE, tag) : document.createElement(tag);
}

/** @type {(node: HTMLElement | SVGElement, view: Drawn, hooks: (() => void)[]) => void} */
function patchElement(node, view, hooks) {
  const last = lastDrawn.get(node);
  if (last === view) return;
  lastDrawn.set(node, view);
  const { props } = view;
  const before = last?.props ?? {};
  // An element that is given no children may draw its own.
  if (view.children.length > 0 || last?.children.length) patchChildren(node, view.children, hooks);

  const classes = classesOf(view);
  if (classes !== (last ? classesOf(last) : "")) node.setAttribute("class", classes);
  for (const name of Object.keys({ ...before.style, ...props.style })) {
    if (props.style?.[name] !== before.style?.[name]) node.style.setProperty(name, props.style?.[name] ?? "");
  }
  for (const name of Object.keys({ ...before, ...props })) {
    const isPlain = !OWN_PROPS.includes(name) && !FIELD_PROPS.includes(name);
    if (isPlain && props[name] !== before[name]) setProp(node, name, props[name]);
  }
  for (const name of FIELD_PROPS) {
    if (props[name] !== undefined && String(Reflect.get(node, name)) !== String(props[name]))
      Reflect.set(node, name, props[name]);
  }
  if (props.created && !last) hooks.push(() => props.created(node));
  if (props.drawn) hooks.push(() => props.drawn(node));
}

/** @type {(view: Drawn) => string} The prop `class` is a text, or says of each class whether it is on. */
function classesOf({ selector, props }) {
  const given = props.class || {};
  const more = typeof given === "string" ? [given] : Object.keys(given).filter((name) => given[name]);
  return [...selector.split(".").slice(1), ...more].join(" ");
}

/** @type {(node: Element, name: string, value: unknown) => void} */
function setProp(node, name, value) {
  if (name.startsWith("on")) return node.addEventListener(name.slice(2), callHandler);
  const isAttribute = node instanceof SVGElement || /-|^(role|for|list)$/.test(name);
  const isCustom = node.localName.includes("-") && !isAttribute;
  if ((value === undefined || value === null) && !isCustom) node.removeAttribute(name);
  else if (isAttribute) node.setAttribute(name, String(value));
  else Reflect.set(node, name, value);
}

/** @type {(event: Event) => void} */
function callHandler(event) {
  lastDrawn.get(/** @type {Element} */ (event.currentTarget))?.props[`on${event.type}`]?.(event);
  afterHandler();
}
