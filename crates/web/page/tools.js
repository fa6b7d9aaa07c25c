// A screen's commands, as a row of buttons or as a menu.

import { element } from "./dom.js";
import { icon } from "./icons.js";
import { button, sheet } from "./widgets.js";

/** @import { IconName } from "./icons.js" */

/** @typedef {{ icon: IconName, label: string, act: () => void, isOff?: boolean, isOn?: boolean, isPrimary?: boolean }} Tool */

/** @type {(tool: Tool, act?: () => void) => HTMLButtonElement} */
function toolButton(tool, act = tool.act) {
  const made = button(
    tool.isPrimary ? "primary" : "",
    () => tool.isOff || act(),
    icon(tool.icon),
    element("span", "", tool.label),
  );
  // Not `disabled`, which would drop the keyboard's focus at every move.
  if (tool.isOff) made.setAttribute("aria-disabled", "true");
  if (tool.isOn !== undefined) made.setAttribute("aria-pressed", String(tool.isOn));
  return made;
}

/** @type {(holder: HTMLElement, children: (Node | string)[]) => void} Redraws a part, and leaves the focus in its place. */
export function refill(holder, children) {
  const focused = [...holder.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
  holder.replaceChildren(...children);
  holder.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/** @type {(holder: HTMLElement, tools: Tool[]) => void} Buttons stay if they look the same, so no tap is lost. */
export function showTools(holder, tools) {
  const buttons = tools.map((tool) => toolButton(tool));
  if (buttons.map((one) => one.outerHTML).join("") !== holder.innerHTML) refill(holder, buttons);
}

/** @type {(title: string, tools: Tool[], ...more: Node[]) => HTMLDialogElement} */
export function showMenu(title, tools, ...more) {
  /** @type {(tool: Tool) => HTMLElement} */
  const item = (tool) =>
    toolButton(tool, () => {
      dialog.close();
      tool.act();
    });
  const dialog = sheet(title, ...more, element("div", "menu", ...tools.map(item)));
  return dialog;
}
