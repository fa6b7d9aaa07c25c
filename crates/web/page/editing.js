// The analysis board's menu.

import { element } from "./dom.js";
import { hub } from "./hub.js";
import { showMenu } from "./tools.js";
import { askText, button, confirmThen } from "./widgets.js";

/** @import { AnalysisScreen, EditAction } from "./messages.js" */
/** @import { Tool } from "./tools.js" */

const SIGNS = ["!!", "!", "!?", "?!", "?", "??"];

/** @type {(action: EditAction) => void} */
export const edit = (action) => hub.send({ type: "edit", action });

/** @type {(screen: AnalysisScreen, isInVariation: boolean, flip: () => void) => void} */
export function showEditing({ view }, isInVariation, flip) {
  const isAtStart = view.place === 0;
  const comment = () => {
    const field = Object.assign(element("textarea", ""), {
      rows: 5,
      value: view.own_comment,
      maxLength: hub.welcome.is_owner ? 50_000 : 900,
    });
    askText("Comment", field, "Done", (text) => edit({ type: "comment", text }));
  };
  const revert = () => confirmThen("Drop the changes?", "Drop them", () => edit({ type: "revert" }));
  /** @type {Tool[]} */
  const tools = [
    { icon: "flip", label: "Flip the board", act: flip },
    { icon: "comment", label: "Comment", act: comment },
    {
      icon: "up",
      label: "Make this the main line",
      act: () => edit({ type: "make-main-line" }),
      isOff: !isInVariation,
    },
    { icon: "delete", label: "Delete from here", act: () => edit({ type: "delete" }), isOff: isAtStart },
    { icon: "undo", label: "Undo", act: () => edit({ type: "undo" }), isOff: !view.can_undo },
    { icon: "redo", label: "Redo", act: () => edit({ type: "redo" }), isOff: !view.can_redo },
    { icon: "close", label: "Drop the changes", act: revert, isOff: !view.is_changed },
    { icon: "save", label: "Save in your games", act: () => hub.send({ type: "save" }), isOff: !hub.welcome.is_owner },
    { icon: "download", label: "Download as PGN", act: () => hub.send({ type: "export" }) },
  ];
  /** @type {(sign: string) => HTMLElement} */
  const mark = (sign) => {
    const choose = () => {
      menu.close();
      edit({ type: "glyph", sign });
    };
    return Object.assign(button("", choose, sign), { disabled: isAtStart, ariaLabel: `Mark the move ${sign}` });
  };
  const menu = showMenu("This move and game", tools, element("div", "row", ...SIGNS.map(mark)));
}
