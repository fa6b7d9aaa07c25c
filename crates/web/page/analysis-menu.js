// The analysis board's menu: this move, this position and this game.

import { addressOf, gameAddress } from "./addresses.js";
import { editTags } from "./analysis-about.js";
import { edit } from "./analysis-moves.js";
import { button } from "./controls.js";
import { h } from "./draw.js";
import { nameOf, onMainLine } from "./game.js";
import { go, hub } from "./hub.js";
import { copy, datedName, download, toast } from "./notices.js";
import { keepLine } from "./repertoires.js";
import { showSetup } from "./setup.js";
import { askText, closeThen, confirmFirst, openSheet } from "./sheets.js";

/** @import { Board } from "./analysis-state.js" */
/** @import { Tool } from "./controls.js" */
/** @import { View } from "./draw.js" */

const GLYPH_SIGNS = ["!!", "!", "!?", "?!", "?", "??"];
const LONGEST_COMMENT = 50_000;
/** A guest's messages are small. */
const LONGEST_GUEST_COMMENT = 900;

/** @type {(board: Board) => void} The request names its move, as the board may have gone on by the time that it arrives. */
export function comment({ screen: { source, line, view }, move, latest }) {
  let seen = view.own_comment;
  const sheet = {
    title: move.previous ? `Comment on ${nameOf(move)}` : "Comment on the start",
    value: view.own_comment,
    rows: 5,
    maxLength: hub.welcome.is_owner ? LONGEST_COMMENT : LONGEST_GUEST_COMMENT,
    answer: "Done",
    draft: `comment ${source?.id}/${source?.number} ${line}`,
  };
  askText(sheet, (text) => {
    const now = latest();
    const kept = now.line === line ? now.view.own_comment : seen;
    const isUnseen = kept !== seen && !text.includes(kept);
    seen = kept;
    if (isUnseen) return `Another tab has written “${kept}” here meanwhile. Choose Done again to replace that.`;
    return hub.deliver({ type: "comment", source, line, text });
  });
}

/** @type {(use: (pgn: string) => void) => () => Promise<void>} */
const withPgn = (use) => async () => {
  const reply = await hub.request({ type: "export" }, "exported");
  if (reply.type === "refused") toast(reply.text);
  else use(reply.pgn);
};

/** @type {(board: Board) => Tool[]} */
function moveTools(board) {
  const { screen, game, move } = board;
  const question = { question: `Delete ${nameOf(move)}?`, detail: "All that follows it goes too.", answer: "Delete" };
  const remove = () => confirmFirst(question, () => edit({ type: "delete" }));
  return [
    { icon: "comment", label: "Comment", act: () => comment(board) },
    {
      icon: "up",
      label: "Make main line",
      act: () => edit({ type: "make-main-line" }),
      isOff: onMainLine(game, move) === move,
    },
    { icon: "undo", label: "Undo", act: () => edit({ type: "undo" }), isOff: !screen.view.can_undo },
    { icon: "redo", label: "Redo", act: () => edit({ type: "redo" }), isOff: !screen.view.can_redo },
    { icon: "delete", label: "Delete from here", act: remove, isOff: !move.previous },
  ];
}

/** @type {(board: Board) => Tool[]} */
function ownerTools({ screen: { view, game, rule, source }, move }) {
  const { fen, choices } = view.board;
  return [
    {
      icon: "play",
      label: "Play from here",
      act: () => showSetup(game, { fen, rule: rule ?? undefined }),
      isOff: choices.length === 0,
    },
    { icon: "board", label: "Edit the position", act: () => go(addressOf(["editor"], { fen, rule })) },
    { icon: "star", label: "Add to repertoire", act: keepLine, isOff: !move.previous },
    { icon: "target", label: "Practise this game", act: () => go(gameAddress("practice", source)), isOff: !source },
  ];
}

/** @type {(board: Board) => Tool[]} */
function gameTools({ screen }) {
  const question = {
    question: "Drop all notes?",
    detail: "The game goes back to how it was played or opened.",
    answer: "Drop them",
  };
  return [
    { icon: "tag", label: "Names and tags", act: () => editTags(screen) },
    { icon: "copy", label: "Copy FEN", act: () => copy(screen.view.board.fen) },
    { icon: "copy", label: "Copy PGN", act: withPgn(copy) },
    {
      icon: "download",
      label: "Download as PGN",
      act: withPgn((pgn) => download(datedName("rookroll", "pgn"), pgn)),
    },
    {
      icon: "close",
      label: "Drop all notes",
      act: () => confirmFirst(question, () => edit({ type: "revert" })),
      isOff: !screen.view.is_changed,
    },
  ];
}

/** @type {(board: Board, flip: () => void) => void} */
export function showBoardMenu(board, flip) {
  /** @type {Tool[]} */
  const tools = [
    { icon: "flip", label: "Flip the board", act: flip },
    ...moveTools(board),
    ...(hub.welcome.is_owner ? ownerTools(board) : []),
    ...gameTools(board),
  ];
  openSheet("This move and game", (close) => {
    /** @type {(label: string, act: () => void, options: object) => View} */
    const item = (label, act, options) => button(label, closeThen(close, act), options);
    const glyphs = GLYPH_SIGNS.map((sign) =>
      item(sign, () => edit({ type: "glyph", sign }), { isOff: !board.move.previous }),
    );
    return [
      h("div.row.glyphs", { role: "group", "aria-label": "Mark the move" }, glyphs),
      h(
        "div.board-menu",
        tools.map(({ label, act, icon, isOff }) => item(label, act, { icon, isOff, kind: "plain" })),
      ),
    ];
  });
}
