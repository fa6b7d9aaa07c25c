// What is around every screen: the top bar, the banner, the sheets and the notices.

import { iconButton, link } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { icon } from "./icons.js";
import { drawNotices } from "./notices.js";
import { showSettings } from "./settings.js";
import { drawSheets } from "./sheets.js";
import { unopened } from "./stage.js";
import { studyLinks } from "./study.js";

/** @import { View } from "./draw.js" */
/** @import { Screen } from "./hub.js" */
/** @import { SiteLink } from "./study.js" */

export const shell = {
  /** @type {Screen | undefined} */
  screen: undefined,
  /** Counts the screens, so that no element lives on from one to the next. */
  visit: 0,
  /** Why what the screen showed is no more. */
  gone: "",
  /** The address of a game whose other player asks for a rematch. */
  call: "",
  /** Why nothing can be saved. */
  storageTrouble: "",
};

/** @type {SiteLink} */
const RULES = { label: "Rules", href: "#/rules", icon: "help" };

/** @type {(place: SiteLink) => View} */
function drawSiteLink({ label, href, icon: name }) {
  const current = hub.place.startsWith(href) ? "page" : undefined;
  return h("a", { href, title: label, "aria-current": current }, icon(name), h("span", label));
}

/** It lies over the top bar, so that nothing moves when it comes. */
function drawBanner() {
  const { link: state, text } = hub.state;
  /** @type {(...children: View[]) => View} */
  const trouble = (...children) => h("div.banner.trouble", { id: "trouble", role: "alert" }, children);
  if (shell.screen && state === "lost") return trouble(h("p", text));
  if (shell.storageTrouble) {
    const hide = iconButton("close", "Hide this warning", () => (shell.storageTrouble = ""));
    return trouble(h("p", `Nothing can be saved. ${shell.storageTrouble}`), hide);
  }
  if (!shell.call) return null;
  const later = iconButton("close", "Not now", () => (shell.call = ""));
  return h("div.banner", { role: "alert" }, h("p", "Your friend wants a rematch."), link("Answer", shell.call), later);
}

function drawScreen() {
  if (shell.gone) return unopened(shell.gone);
  if (hub.state.link === "ended") return unopened(hub.state.text);
  if (shell.screen) return shell.screen.draw();
  return h("p.waiting", { role: "status" }, hub.state.text || "Loading…");
}

/** @type {() => View} */
export function drawShell() {
  const places = [...(hub.welcome.is_owner ? studyLinks : []), RULES];
  /** @type {(main: HTMLElement) => void} */
  const created = (main) => {
    if (!document.querySelector("dialog") && !main.contains(document.activeElement))
      main.focus({ preventScroll: true });
  };
  return [
    h(
      "header.top",
      h("a", { id: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "Rookroll"),
      shell.screen &&
        h("nav", { "aria-label": "Site" }, places.map(drawSiteLink), iconButton("settings", "Settings", showSettings)),
    ),
    drawBanner(),
    h("main", { key: shell.visit, tabIndex: -1, created }, drawScreen()),
    drawSheets(drawNotices()),
  ];
}
