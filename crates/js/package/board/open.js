// From a board's attributes to its session.

import { fenOf, given, modeOf, recordOf, sideOf } from "./attributes.js";
import { Session } from "./session.js";
import { Sitting } from "./sitting.js";

/** @import { Fire } from "./events.js" */

/** @type {(element: Element) => string} As the program names a player. */
function opponentOf(element) {
  const opponent = given(element, "opponent")?.toLowerCase() ?? "club";
  return opponent === "human" ? opponent : `ai:${opponent}`;
}

/** @type {(element: Element, signal: AbortSignal, board: { fire: Fire, draw: () => void }) => Promise<Sitting>} */
export async function openSitting(element, signal, board) {
  const mode = modeOf(element);
  const [record, session] = await Promise.all([recordOf(element, signal), Session.create()]);
  signal.throwIfAborted();

  // A record's own FEN wins. The tag goes on the record's first line, so that a fault's line stays right.
  const fen = /\[\s*FEN\s/i.test(record) ? undefined : fenOf(element);
  const tag = fen ? `[FEN ${JSON.stringify(fen)}] ` : "";
  const text = (tag + record).trim() ? tag + record : '[Event "?"]';
  const seed = given(element, "seed");
  const number = Math.trunc(Number(given(element, "game") ?? 1));
  if (!(number >= 1 && number < 2 ** 32)) throw new Error("games are counted from 1");

  const screen = session.open({
    mode: mode === "diagram" ? "viewer" : mode,
    game: { text, dice: given(element, "dice"), number },
    side: sideOf(element, "side") ?? "white",
    opponent: opponentOf(element),
    seed: seed ?? String(crypto.getRandomValues(new BigUint64Array(1))[0]),
    is_seeded: seed !== undefined,
  });
  return new Sitting(session, screen, board);
}
