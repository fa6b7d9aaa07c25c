// What is printed: each game with its diagrams, and the solutions of the exercises last.

import { drawBoard } from "./board.js";
import { element } from "./dom.js";
import { nameOf, opponent, readGame } from "./game.js";
import { listMoves } from "./moves.js";
import { detailsOf, titleOf } from "./search.js";

/** @import { Move, Side } from "./game.js" */

/** @type {(move: Move, bottom: Side, caption: string) => HTMLElement} */
const diagramOf = (move, bottom, caption) =>
  element("figure", "diagram", drawBoard(move, bottom), element("figcaption", "", caption));

/** @type {(games: HTMLTemplateElement[], chosen: number[], bottom: Side) => HTMLElement[]} */
export function handout(games, chosen, bottom) {
  const tasks = element("div", "columns");
  const solutions = element("div", "columns");
  for (const index of chosen) {
    const template = games[index];
    const game = readGame(template);
    const start = game.moves[0];
    const heading = element("h2", "", games.length > 1 ? `${index + 1}. ` : "", titleOf(template));
    const head = element("header", "", heading, element("p", "details", detailsOf(template)));
    const isExercise = "exercise" in template.dataset;
    const toMove = `${opponent(start.mover)} to move`;

    /** @type {(move: Move) => HTMLElement | undefined} */
    const figureAfter = (move) => {
      if (move === start) return "setUp" in template.dataset && !isExercise ? diagramOf(move, bottom, toMove) : undefined;
      const isLast = move === game.mainLine.at(-1) && !isExercise;
      return move.diagram || isLast ? diagramOf(move, bottom, `After ${nameOf(move)}`) : undefined;
    };
    const verdict = [...template.content.querySelectorAll(".summary, .worst")].map((part) => part.cloneNode(true));
    if (isExercise) {
      // The opening comment is the task's text, but arrows may give the answer away.
      head.append(diagramOf({ ...start, drawings: "" }, bottom, toMove), element("p", "comment", start.comment ?? ""));
      start.comment = "";
      tasks.append(element("article", "exercise", head));
      solutions.append(element("article", "", heading.cloneNode(true), listMoves(game, figureAfter), ...verdict));
    } else {
      tasks.append(element("article", "", head, listMoves(game, figureAfter), ...verdict));
    }
  }
  return solutions.hasChildNodes() ? [tasks, element("h1", "solutions", "Solutions"), solutions] : [tasks];
}
