// The card under the board in a game: whose turn it is, the die, and whatever waits for an answer.

import { button, capital, count } from "./controls.js";
import { drawRoll, facePicker } from "./dice.js";
import { h } from "./draw.js";
import { hub } from "./hub.js";
import { piece } from "./icons.js";
import { showInvitation } from "./invitation.js";
import { acceptOffer, act, claimAbsence, rematch } from "./play-actions.js";
import { secondsToClaim } from "./play-seats.js";
import { diceCount } from "./rule-chooser.js";
import { COLORS, opposite } from "./stage.js";

/** @import { View } from "./draw.js" */
/** @import { Sitting } from "./play-state.js" */

/** @type {(sitting: Sitting) => string} */
export function endingOf(sitting) {
  const { view, verdict } = sitting.screen;
  if (view.outcome?.result === "*") return "Game aborted";
  if (!view.outcome?.winner) return "Draw";
  if (verdict) return `You ${verdict}`;
  return `${sitting.seat(view.outcome.winner).name} won`;
}

/** @type {(sitting: Sitting) => string} */
export function promptOf(sitting) {
  const { view, sides, rule, is_thinking } = sitting.screen;
  const { turn } = view.board;
  if (view.phase === "over") return endingOf(sitting);
  if (sitting.diceInTheAir > 0) return "Rolling…";
  if (view.phase === "roll") return `Roll ${diceCount(rule) > 1 ? "" : "the die "}for ${capital(turn)}`;
  if (view.phase === "pass") return "The turn passes";
  if (view.phase === "ai") return "The computer thinks…";
  if (view.judged) return view.may.undo ? "The tutor looks…" : `The tutor looks at ${view.judged.san}…`;
  if (is_thinking) return "Thinking…";
  return sides.length === 1 && sides[0] === turn ? "Your move" : `${sitting.seat(turn).name} to move`;
}

/** @type {(points: number) => string} */
const pointsText = (points) => String(points).replace(/^0\.5$|\.5$/, "½");

/** @type {(sitting: Sitting) => string} */
function detailOf({ screen, lastMove, diceInTheAir }) {
  const { view, rolled, remote, series, sides } = screen;
  const rollText = diceInTheAir === 0 && rolled && `${rolled}.`;
  const points = series?.points.map(pointsText) ?? [];
  if (sides.length === 1 && sides[0] === "black") points.reverse();
  return [
    view.ending ?? (rollText || lastMove),
    series && series.games > 1 && `Series ${points.join("–")}`,
    remote?.watchers && count(remote.watchers, "watcher"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(key: string, words: string, ...buttons: View[]) => View} */
const notice = (key, words, ...buttons) => h("div.notice", { key }, h("p", words), buttons);

/** @type {(sitting: Sitting) => View} */
function drawOffer(sitting) {
  const { view, offer, sides } = sitting.screen;
  if (!view.offer || !offer) return null;
  if (sides.includes(opposite(view.offer.by))) {
    const accept = button("Accept", () => acceptOffer(sitting), { kind: "primary" });
    return notice(
      "offered",
      offer,
      accept,
      button("Decline", () => act({ type: "decline" })),
    );
  }
  return notice("offering", offer, sides.length > 0 && button("Withdraw", () => act({ type: "withdraw" })));
}

/** @type {(sitting: Sitting) => View} */
function drawRematch(sitting) {
  const { remote, sides } = sitting.screen;
  if (!remote?.rematch) return null;
  const refuse = () => hub.send({ type: "no-rematch" });
  if (sides.includes(remote.rematch))
    return notice("asking", "You have asked for a rematch.", button("Withdraw", refuse));
  const answers = sides.length > 0 && [button("Accept", rematch, { kind: "primary" }), button("Decline", refuse)];
  return notice("asked", `${sitting.seat(remote.rematch).name} wants a rematch.`, answers);
}

/** @type {(sitting: Sitting) => View} */
function drawAbsence(sitting) {
  const { remote, sides, view } = sitting.screen;
  if (!remote || sides.length === 0 || view.phase === "over") return null;
  const { keys } = remote;
  if (keys && !remote.has_joined) {
    return notice(
      "alone",
      "Your friend has not joined yet.",
      button("Invite", () => showInvitation(keys), { kind: "primary" }),
    );
  }
  const seconds = secondsToClaim(sitting, opposite(sides[0]));
  if (seconds === null) return null;
  if (seconds > 0)
    return notice("away", `Your friend has left. In ${count(seconds, "second")} you can claim the game.`);
  return notice(
    "away",
    "Your friend has left.",
    button("Claim the game", () => claimAbsence(sitting), { kind: "primary" }),
  );
}

/** @type {(sitting: Sitting) => View} */
function drawAdvice({ advice }) {
  if (!advice) return null;
  const { event, text } = advice;
  if (event.type !== "stopped") return notice("advice", text);
  return h(
    "div.notice.caution",
    h("p", text),
    button("Play it anyway", () => act({ type: "move", text: event.choice.uci })),
  );
}

/** @type {(sitting: Sitting) => View} One thing at a time, the most pressing first. */
function drawQuestion(sitting) {
  const { view, sides, rule } = sitting.screen;
  const pressing = drawOffer(sitting) ?? drawRematch(sitting) ?? drawAbsence(sitting);
  if (pressing) return pressing;
  if (sitting.isBrowsing) {
    return notice(
      "browsing",
      "This is an earlier position.",
      button("To the last move", () => sitting.browse(Infinity)),
    );
  }
  if (view.phase !== "roll" || sides.length === 0) return drawAdvice(sitting);
  return facePicker(view.board.turn, (face) => act({ type: "roll", faces: [face] }), { count: diceCount(rule) });
}

/** @type {(sitting: Sitting) => View} */
export function drawStatus(sitting) {
  const { view, verdict } = sitting.screen;
  const roll = view.phase !== "over" && view.board.roll;
  const kings = view.outcome?.winner ? [view.outcome.winner] : COLORS;
  const isCalled = sitting.isMyTurn && sitting.diceInTheAir === 0;
  return [
    h(
      "div.turn",
      { class: { yours: isCalled, won: verdict === "won" } },
      h("div", h("h2", promptOf(sitting)), h("p.note", detailOf(sitting))),
      roll && drawRoll(roll, { inTheAir: sitting.diceInTheAir }),
      view.outcome &&
        h(
          "div.roll.kings",
          kings.map((color) => piece("king", color)),
        ),
    ),
    drawQuestion(sitting),
  ];
}
