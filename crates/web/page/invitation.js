// The links that bring a second device to a game.

import { button } from "./controls.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { copy } from "./notices.js";
import { openSheet } from "./sheets.js";

/** @import { View } from "./draw.js" */

/** @type {(label: string, address: string) => View} */
function drawLink(label, address) {
  /** @type {(event: Event) => void} */
  const onfocus = (event) => /** @type {HTMLInputElement} */ (event.target).select();
  const input = h("input", { value: address, readOnly: true, "aria-label": label, onfocus });
  const copier = button("Copy", () => copy(address), { icon: "copy", name: `Copy the ${label.toLowerCase()}` });
  return h("div.field", h("span", label), h("div.row", input, copier));
}

/** @type {(keys: string[]) => () => void} Takes the guest's key and the watchers', and gives the function that closes it. */
export function showInvitation(keys) {
  const base = new URL(hub.welcome.address ?? location.href);
  const [guest, watcher] = keys.map((key) => `${base}?join=${key}`);
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(base.hostname);
  return openSheet("Invite a friend", () => [
    isLocal
      ? h(
          "p.warning",
          "These links work only on this computer. For another device, start ",
          h("code", "rookroll serve --host 0.0.0.0"),
        )
      : h("p", "Your friend scans the code or opens the link."),
    h("img.qr", { src: `qr.svg?${new URLSearchParams({ link: guest })}`, alt: "The link to play, as a QR code" }),
    drawLink("Link to play", guest),
    drawLink("Link to watch", watcher),
  ]);
}
