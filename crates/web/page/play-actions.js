// What a player can do besides moving. Whatever ends a game or erases a result asks first.

import { capital } from "./controls.js";
import { go, hub, today } from "./hub.js";
import { showInvitation } from "./invitation.js";
import { prefer } from "./preferences.js";
import { askText, chooseFirst, showMenu } from "./sheets.js";
import { COLORS } from "./stage.js";

/** @import { Tool } from "./controls.js" */
/** @import { Color, PlayAction } from "./messages.js" */
/** @import { Sitting } from "./play-state.js" */

/** @type {(action: PlayAction) => void} */
export const act = (action) => hub.send({ type: "play", action });

export const rematch = () => hub.send({ type: "rematch", date: today() });

/**
 * The question goes away if the game ends or starts again meanwhile, or if another offer comes to stand.
 * @type {(sitting: Sitting, question: string, detail: string, answers: [string, PlayAction][]) => void}
 */
function askFirst(sitting, question, detail, answers) {
  const { ending, offer } = sitting.screen.view;
  const close = chooseFirst(
    { question, detail },
    answers.map(([label, action]) => [label, () => act(action)]),
  );
  sitting.closeWhen(
    ({ view }) => view.ending !== ending || (view.offer !== null && view.offer.type !== offer?.type),
    close,
  );
}

/** @type {(sitting: Sitting, color: Color) => string} */
function sideAndName(sitting, color) {
  const { name } = sitting.seat(color);
  return name === capital(color) ? name : `${capital(color)} (${name})`;
}

/** @type {(sitting: Sitting) => void} */
function resign(sitting) {
  const { sides } = sitting.screen;
  if (sides.length === 1)
    return askFirst(sitting, "Resign this game?", "", [["Resign", { type: "resign", side: sides[0] }]]);
  askFirst(
    sitting,
    "Who resigns?",
    "",
    sides.map((side) => [`${sideAndName(sitting, side)} resigns`, { type: "resign", side }]),
  );
}

/** @type {(sitting: Sitting) => void} */
function draw(sitting) {
  const { sides, view } = sitting.screen;
  if (view.claim && sitting.isMyTurn) {
    return askFirst(sitting, "Claim a draw?", "The rules allow it, and the game ends at once.", [
      ["Claim the draw", { type: "claim" }],
    ]);
  }
  /** @type {[string, PlayAction][]} */
  const offers = sides.map((side) => [
    sides.length === 1 ? "Offer a draw" : `${sideAndName(sitting, side)} offers a draw`,
    { type: "draw", side },
  ]);
  /** @type {[string, PlayAction][]} */
  const claims = view.claiming_moves.map(({ san, uci }) => [
    `Play ${san} and claim the draw`,
    { type: "claim", text: uci },
  ]);
  const question = sides.length === 1 ? "Offer a draw?" : "Who offers a draw?";
  askFirst(sitting, question, "", [...(sitting.isMyTurn ? claims : []), ...offers]);
}

/** @type {(sitting: Sitting) => void} */
export function acceptOffer(sitting) {
  if (sitting.screen.view.offer?.type !== "draw") return act({ type: "accept" });
  askFirst(sitting, "End the game in a draw?", "", [["Agree to the draw", { type: "accept" }]]);
}

/** @type {(sitting: Sitting) => void} */
export const claimAbsence = (sitting) =>
  askFirst(sitting, "Your friend has left", "You can end the game now, or wait for them.", [
    ["Claim the win", { type: "claim-absence", draw: false }],
    ["Call it a draw", { type: "claim-absence", draw: true }],
  ]);

/** @type {(sitting: Sitting) => void} */
function takeBack(sitting) {
  const { may, phase } = sitting.screen.view;
  /** @type {[string, PlayAction][]} */
  const ways = [];
  if (may.take_back_roll) ways.push(["The last roll", { type: "take-back-roll" }]);
  if (may.take_back) ways.push([may.take_back_roll ? "The last move" : "Take back", { type: "take-back" }]);
  if (phase === "over") askFirst(sitting, "Take back, and play on?", "This erases the result.", ways);
  else if (ways.length > 1) askFirst(sitting, "Take back what?", "", ways);
  else act(ways[0][1]);
}

/** @type {(sitting: Sitting, color: Color) => void} */
function rename(sitting, color) {
  const isMine = sitting.screen.sides.length === 1;
  const asked = { title: isMine ? "Your name" : `${capital(color)}’s name`, value: sitting.seat(color).name };
  askText({ ...asked, maxLength: 40, answer: "Save" }, (name) => {
    if (isMine) prefer({ name });
    return hub.deliver({ type: "play", action: { type: "name", color, name } });
  });
}

/** @type {(sitting: Sitting) => Tool} */
function takeBackTool(sitting) {
  const { view, sides } = sitting.screen;
  const { may, offer } = view;
  if (may.undo && sides.includes(view.board.turn))
    return { icon: "undo", label: "Undo", act: () => act({ type: "undo" }), isOff: !hub.isLive };
  const isOff = !(may.take_back || may.take_back_roll) || offer?.type === "take-back" || !hub.isLive;
  return { icon: "undo", label: "Take back", act: () => takeBack(sitting), isOff, once: true };
}

/** @type {(sitting: Sitting) => Tool} */
const flipTool = (sitting) => ({ icon: "flip", label: "Flip", act: () => sitting.flip() });

/** @type {(sitting: Sitting) => void} */
function showMore(sitting) {
  const { id, view, sides, remote } = sitting.screen;
  const isOver = view.phase === "over";
  const keys = remote?.keys;
  /** @type {Tool[]} */
  const tools = [{ ...flipTool(sitting), label: "Flip the board" }];
  if (!remote && isOver) tools.push(takeBackTool(sitting));
  if (!remote && !isOver) {
    tools.push({
      icon: "hint",
      label: `Turn the tutor ${view.tutor ? "off" : "on"}`,
      act: () => act({ type: "tutor", on: !view.tutor }),
    });
  }
  if (keys) tools.push({ icon: "share", label: "Invite a friend or watchers", act: () => showInvitation(keys) });
  for (const color of COLORS.filter((side) => sides.includes(side))) {
    const label = sides.length === 1 ? "Change your name" : `Change ${capital(color)}’s name`;
    tools.push({ icon: "person", label, act: () => rename(sitting, color) });
  }
  tools.push({ icon: "download", label: "Download as PGN", act: () => hub.send({ type: "download", game: id }) });
  showMenu("This game", tools);
}

/** @type {(sitting: Sitting) => Tool[]} */
function toolsInPlay(sitting) {
  const { view, remote, is_thinking } = sitting.screen;
  const isOff = !hub.isLive;
  const mayAsk = sitting.isMyTurn && !is_thinking && sitting.diceInTheAir === 0 && !sitting.isBrowsing;
  const abort = () =>
    askFirst(sitting, "Abort this game?", "It ends without a result.", [["Abort", { type: "abort" }]]);
  return [
    remote
      ? flipTool(sitting)
      : { icon: "hint", label: "Hint", act: () => act({ type: "hint" }), isOff: isOff || !mayAsk },
    takeBackTool(sitting),
    {
      icon: "draw",
      label: "Draw",
      act: () => draw(sitting),
      isOff: isOff || !view.may.draw || (view.may.undo && sitting.isMyTurn),
      isPrimary: view.claim !== null && sitting.isMyTurn,
    },
    view.may.abort
      ? { icon: "close", label: "Abort", act: abort, isOff }
      : { icon: "resign", label: "Resign", act: () => resign(sitting), isOff },
  ];
}

/** @type {(sitting: Sitting) => Tool[]} */
function toolsAfterPlay(sitting) {
  const { id, series, remote, sides } = sitting.screen;
  const board = `#/board/${encodeURIComponent(id)}`;
  const isFollowed = series !== null && series.latest !== id;
  const hasAsked = sides.some((side) => side === remote?.rematch);
  return [
    {
      icon: "chart",
      label: "Review",
      act: () => go(`${board}?review`),
      isPrimary: true,
      isOff: sitting.game.mainLine.length < 2,
    },
    { icon: "board", label: "Analyse", act: () => go(board) },
    {
      icon: "rematch",
      label: isFollowed ? "Latest" : "Rematch",
      act: rematch,
      isOff: hasAsked || !hub.isLive,
      once: true,
    },
    hub.welcome.is_owner ? { icon: "plus", label: "New", act: () => go("#/") } : flipTool(sitting),
  ];
}

/** @type {(sitting: Sitting) => Tool[]} A player always has seven, so that each keeps its place. */
export function toolsOf(sitting) {
  const { view, sides } = sitting.screen;
  const own = view.phase === "over" ? toolsAfterPlay(sitting) : toolsInPlay(sitting);
  return [
    ...(sides.length > 0 ? own : [flipTool(sitting)]),
    { icon: "more", label: "More", act: () => showMore(sitting), isNarrow: true },
    { icon: "back", label: "Back", act: () => sitting.step(-1), isOff: sitting.shown.ply === 0, isNarrow: true },
    { icon: "forward", label: "Forward", act: () => sitting.step(1), isOff: !sitting.isBrowsing, isNarrow: true },
  ];
}
