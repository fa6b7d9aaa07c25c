// Buttons and fields.

import { h } from "./draw.js";
import { icon } from "./icons.js";

/** @import { Props, View } from "./draw.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} ButtonOptions
 * @property {IconName} [icon]
 * @property {"primary" | "plain" | "danger" | "shortcut"} [kind]
 * @property {boolean} [isOff]
 * @property {boolean} [isOn] For a button that switches something.
 * @property {boolean} [once] Whether a double tap counts as one.
 * @property {string | number} [key]
 * @property {string} [name] What it is called, if its label does not say.
 */

/**
 * @typedef {object} Tool
 * @property {IconName} icon
 * @property {string} label
 * @property {() => void} act
 * @property {boolean} [isOff]
 * @property {boolean} [isOn]
 * @property {boolean} [isPrimary]
 * @property {boolean} [once]
 * @property {boolean} [isNarrow] Whether a toolbar shows its icon alone.
 */

/** @type {(act: () => void, options: ButtonOptions) => Props} */
const buttonProps = (act, { kind, isOff, isOn, once, key, name }) => ({
  type: "button",
  key,
  class: kind,
  title: name,
  "aria-label": name,
  // Not `disabled`, which would drop the keyboard's focus.
  "aria-disabled": isOff || undefined,
  "aria-pressed": isOn,
  "data-once": once || undefined,
  onclick: () => isOff || act(),
});

/** @type {(label: View, act: () => void, options?: ButtonOptions) => View} */
export const button = (label, act, options = {}) =>
  h("button.button", buttonProps(act, options), options.icon && icon(options.icon), label);

/** @type {(name: IconName, label: string, act: () => void, options?: ButtonOptions) => View} */
export const iconButton = (name, label, act, options = {}) =>
  button(null, act, { kind: "plain", ...options, icon: name, name: label });

/** @type {(label: View, href: string, options?: Pick<ButtonOptions, "icon" | "kind" | "key" | "name">) => View} */
export const link = (label, href, { icon: picture, kind, key, name } = {}) =>
  h("a.button", { href, key, class: kind, title: name, "aria-label": name }, picture && icon(picture), label);

/** @type {(tools: Tool[]) => View} A button is known by its place, so it keeps the focus when its meaning changes. */
export function toolbar(tools) {
  /** @type {(tool: Tool) => View} */
  const drawTool = ({ icon: picture, label, act, isPrimary, isNarrow, ...options }) => {
    const props = buttonProps(act, { ...options, name: isNarrow ? label : undefined });
    return h(
      "button.button",
      { ...props, class: { primary: isPrimary, slim: isNarrow } },
      icon(picture),
      !isNarrow && h("span", label),
    );
  };
  return h("div.tools", tools.map(drawTool));
}

/** @type {(label: string, value: string, change: (value: string) => void, props?: Props) => View} */
export function field(label, value, change, { isBare, ...props } = {}) {
  /** @type {(event: Event) => void} */
  const oninput = (event) => change(/** @type {HTMLInputElement} */ (event.target).value);
  const control = h(props.rows ? "textarea" : "input", {
    autocomplete: "off",
    "aria-label": label,
    ...props,
    value,
    oninput,
  });
  return h("label.field", !isBare && h("span", label), control);
}

/** @type {(title: string, note: string, isOn: boolean, change: (isOn: boolean) => void) => View} */
export function toggle(title, note, isOn, change) {
  /** @type {(event: Event) => void} */
  const oninput = (event) => change(/** @type {HTMLInputElement} */ (event.target).checked);
  return h(
    "label.option",
    h("input", { type: "checkbox", checked: isOn, oninput }),
    h("span", h("b", title), h("small", note)),
  );
}

/** @type {<Value extends string>(legend: string, options: [Value, View][], chosen: string, change: (value: Value) => void) => View} */
export function segments(legend, options, chosen, change) {
  const labels = options.map(([value, text]) => {
    const radio = h("input", { type: "radio", name: legend, checked: value === chosen, oninput: () => change(value) });
    return h("label", { key: value }, radio, h("span", text));
  });
  return h("fieldset", h("legend", legend), h("div.segments", { "data-count": options.length }, labels));
}

/** @type {(submit: () => void, ...children: View[]) => View} */
export function form(submit, ...children) {
  /** @type {(event: Event) => void} */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit }, children);
}

/** @type {(word: string) => string} */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {(number: number, thing: string) => string} */
export const count = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

/** @type {(name: string, isOwn: boolean) => string} A record calls a person who gave no name "Human". */
export const shownName = (name, isOwn) => (isOwn && name === "Human" ? "You" : name);
