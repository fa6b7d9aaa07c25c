// The links that bring a second device to a game.

import { element } from "./dom.js";
import { hub } from "./hub.js";
import { button, input, sheet, toast } from "./widgets.js";

/** @type {(label: string, address: string) => HTMLElement} */
function linkField(label, address) {
  const field = input(label, { value: address, readOnly: true });
  const copy = button(
    "",
    async () => {
      field.select();
      // A page on plain HTTP has no `navigator.clipboard`.
      if (navigator.clipboard)
        await navigator.clipboard.writeText(address).catch(() => toast("Copy the link by hand."));
      else document.execCommand("copy");
      copy.textContent = "Copied";
    },
    "Copy",
  );
  return element("div", "", element("p", "note", label), element("div", "row", field, copy));
}

/** @type {(keys: [string, string]) => HTMLDialogElement} */
export function showInvitation(keys) {
  const base = new URL(hub.welcome.address ?? location.href);
  const [guest, watcher] = keys.map((key) => `${base}?join=${key}`);
  const code = Object.assign(element("img", "qr"), {
    src: `qr.svg?${new URLSearchParams({ link: guest })}`,
    alt: "The link to play, as a QR code",
  });
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(base.hostname);
  const words = isLocal
    ? element(
        "p",
        "warning",
        "These links work only on this computer. For another device, start ",
        element("code", "", "rookroll serve --host 0.0.0.0"),
      )
    : element("p", "", "Your friend scans the code or opens the link.");
  return sheet("Invite a friend", words, code, linkField("Link to play", guest), linkField("Link to watch", watcher));
}
