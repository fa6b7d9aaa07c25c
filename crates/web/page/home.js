// The first screen: new games, what is due today, the kept games, and study.

import { button } from "./controls.js";
import { die } from "./dice.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { icon, piece } from "./icons.js";
import { dropTarget } from "./importing.js";
import { GAME_NAMES, showSetup } from "./setup.js";
import { homeParts } from "./study.js";

/** @import { View } from "./draw.js" */
/** @import { Screen } from "./hub.js" */
/** @import { Kind } from "./setup.js" */

/** @type {(game: Kind, words: string, ...art: View[]) => View} */
const drawStarter = (game, words, ...art) =>
  h(
    "button.starter",
    { type: "button", class: game, onclick: () => showSetup(game) },
    h("span.art", { "aria-hidden": true }, art),
    h("span", h("b", GAME_NAMES[game]), h("small", words)),
  );

const drawStart = () =>
  h(
    "section.start",
    h("h1.unseen", "Play"),
    h(
      "div.starters",
      drawStarter("dice", "Roll. Move that piece. Take the king.", die(2), piece("knight", "white")),
      drawStarter("chess", "The classic game", piece("king", "white"), piece("queen", "black")),
      drawStarter("chess960", "Shuffled pieces", piece("bishop", "black"), piece("rook", "white")),
    ),
    h("p.note", "New to Dice Chess, or to chess? ", h("a", { href: "#/rules" }, "Learn to play.")),
  );

/** What the static site has to say of itself. */
function drawSiteNotices() {
  const { update, isPersistent } = hub.state;
  const downloadAll = () => hub.send({ type: "download" });
  return [
    update &&
      h("div.notice", h("p", "A new version of Rookroll is ready."), button("Update", update, { kind: "primary" })),
    isPersistent === false &&
      h(
        "div.notice.caution",
        h("p", "This browser may clear your games to save space. Keep a copy of them."),
        button("Download them", downloadAll, { icon: "download" }),
      ),
  ];
}

/** @type {() => Screen} */
export function homeScreen() {
  const parts = homeParts();
  return {
    ask() {
      hub.send({ type: "leave" });
      parts.ask();
    },
    take: (reply) => parts.take(reply),
    draw: () =>
      h(
        "div.home",
        dropTarget,
        drawStart(),
        h("div.site-notices", drawSiteNotices()),
        h("div.due", parts.due()),
        h("div.kept", parts.games()),
        h("div.study", parts.study()),
        hub.state.isOfflineReady && h("p.note.offline", icon("check"), "Ready to play offline"),
      ),
  };
}
