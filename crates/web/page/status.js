// The card under the board in a game: whose turn it is, the die, and whatever waits for an answer.

import { drawRoll, facePicker } from "./die.js";
import { element } from "./dom.js";
import { hub, today } from "./hub.js";
import { showInvitation } from "./invitation.js";
import { COLORS, sideOf } from "./stage.js";
import { button, count } from "./widgets.js";

/** @import { PlayAction, PlayScreen, Told } from "./messages.js" */

/** @type {(action: PlayAction) => void} */
export const act = (action) => hub.send({ type: "play", action });

export const rematch = () => hub.send({ type: "rematch", date: today() });

/** @type {(screen: PlayScreen) => string} */
function prompt({ view, sides, is_thinking }) {
  const { turn } = view.board;
  const { name } = view.seats[COLORS.indexOf(turn)];
  if (view.phase === "roll") return `Roll the die for ${sideOf(turn)}`;
  if (view.phase === "pass") return "The turn passes";
  if (view.phase === "ai") return `${name} is thinking…`;
  if (is_thinking) return "Thinking…";
  return sides.length === 1 && sides[0] === turn ? "Your move" : `${name} to move`;
}

/** @type {(words: string, ...buttons: HTMLElement[]) => HTMLElement} */
const notice = (words, ...buttons) => element("div", "notice", element("p", "", words), ...buttons);

/** @type {(screen: PlayScreen, advice: Told | undefined) => HTMLElement | string} */
function question({ view, offer, sides, remote }, advice) {
  const { keys, rematch: asker } = remote ?? {};
  if (offer && sides.some((side) => side !== view.offer?.by)) {
    return notice(
      offer,
      button("primary", () => act({ type: "accept" }), "Accept"),
      button("", () => act({ type: "decline" }), "Decline"),
    );
  }
  if (offer) return notice(offer);
  if (asker && sides.some((side) => side !== asker))
    return notice(`${sideOf(asker)} wants a rematch.`, button("primary", rematch, "Accept"));
  if (asker) return notice(`${sideOf(asker)} wants a rematch.`);
  if (keys && !remote?.has_joined)
    return notice(
      "Your friend has not joined yet.",
      button("primary", () => showInvitation(keys), "Invite"),
    );
  const stopped = advice?.event.type === "stopped" ? advice.event.choice : undefined;
  if (advice && stopped)
    return notice(
      advice.text,
      button("", () => act({ type: "move", text: stopped.uci }), "Play it anyway"),
    );
  return advice ? notice(advice.text) : "";
}

/** @type {(screen: PlayScreen, lastMove: string, advice: Told | undefined) => (HTMLElement | string)[]} */
export function drawStatus(screen, lastMove, advice) {
  const { view, rolled, sides, remote, events } = screen;
  const { roll, turn } = view.board;
  const watchers = remote?.watchers ? count(remote.watchers, "watcher") : "";
  const details = view.ending ? [view.details.at(-1) ?? ""] : [rolled ? `${rolled}.` : lastMove];
  const title = element("h2", "", view.ending ?? prompt(screen));
  const words = element("div", "", title, element("p", "note", [...details, watchers].filter(Boolean).join(" · ")));
  const isNewRoll = events.some(({ event }) => event.type === "rolled");
  return [
    element("div", "turn", words, roll && !view.ending ? drawRoll(roll, isNewRoll) : ""),
    view.phase === "roll" && sides.length > 0 ? facePicker(turn, (face) => act({ type: "roll", faces: [face] })) : "",
    question(screen, advice),
  ];
}
