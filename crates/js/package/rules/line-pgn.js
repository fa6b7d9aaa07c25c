// One line as PGN, laid out as chess.js does. A tree is written by the rules, in the standard's export format.

import { WHITE } from "./constants.js";
import { moveNumberOf, turnOf } from "./fen.js";

/** @import { Headers } from "./headers.js" */
/** @import { Line } from "./line.js" */

/** @type {(comment: string) => string} A brace would end the comment, or seem to. */
export const withoutBraces = (comment) => comment.replaceAll("{", "[").replaceAll("}", "]");

/** @type {(name: string, value: string) => string} */
function writeTag(name, value) {
  const escaped = value.replace(/["\\]/g, "\\$&").replace(/[\r\n]+/g, " ");
  return `[${name.replace(/[\s"[\]\\]/g, "_")} "${escaped}"]`;
}

/** @type {(line: Line, now: string) => string[]} Each holds a move number with its moves and their comments. */
function fullMoves(line, now) {
  const steps = line.steps();
  /** @type {(fen: string, rolls: string) => string[]} */
  function commentAt(fen, rolls) {
    const comment = line.comments().get(fen);
    const parts = [...(rolls ? [`[%roll ${rolls}]`] : []), ...(comment === undefined ? [] : [withoutBraces(comment)])];
    return parts.length > 0 ? [`{${parts.join(" ")}}`] : [];
  }

  const groups = [commentAt(steps[0]?.before ?? now, "")];
  let lastMover;
  for (const [index, { before, san, rolls }] of steps.entries()) {
    const mover = turnOf(before);
    if (mover === WHITE && lastMover !== WHITE) groups.push([`${moveNumberOf(before)}.`]);
    const group = groups[groups.length - 1];
    if (mover !== WHITE && !lastMover) group.push(`${moveNumberOf(before)}. ...`);
    group.push(san, ...commentAt(steps[index + 1]?.before ?? now, rolls));
    lastMover = mover;
  }
  return groups.filter((group) => group.length > 0 || steps.length === 0).map((group) => group.join(" "));
}

/** @type {(groups: string[], width: number) => string[]} A full move stays on one line, unless it has a comment. */
function wrap(groups, width) {
  const lines = [];
  let line;
  // A line that began with `[` or `%` would look like a tag or an escape.
  const pieces = groups.flatMap((group) => (group.includes("{") ? group.split(/ (?![ %[])/) : [group]));
  for (const piece of pieces) {
    if (line === undefined) {
      line = piece;
    } else if (line.length + piece.length <= width) {
      line += ` ${piece}`;
    } else {
      lines.push(line);
      line = piece;
    }
  }
  return [...lines, line ?? ""];
}

/** @type {(headers: Headers, line: Line, now: string, newline: string, maxWidth: number) => string} */
export function writeLine(headers, line, now, newline, maxWidth) {
  const tags = Object.entries(headers).flatMap(([name, value]) => (value ? [writeTag(name, String(value))] : []));
  const gap = line.steps().length > 0 ? [""] : [];
  const groups = [...fullMoves(line, now), headers.Result || "*"];
  return [...tags, ...gap, ...wrap(groups, maxWidth || Infinity)].join(newline);
}
