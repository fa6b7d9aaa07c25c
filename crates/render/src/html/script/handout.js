// What is printed: each game with its diagrams, and the solutions of the exercises last.

import { betterArrow, stillBoard } from "./diagram.js";
import { drawDie, element } from "./dom.js";
import { nameOf, opponent, readGame } from "./game.js";
import { MoveList } from "./moves.js";
import { worstLine } from "./review.js";
import { detailsOf, titleOf } from "./search.js";

/** @import { Game, Move, Side } from "./game.js" */

/** @type {(move: Move, bottom: Side, ...caption: (Node | string)[]) => HTMLElement} */
const diagramOf = (move, bottom, ...caption) => {
  const board = stillBoard({ ...move, shapes: [...(move.shapes ?? []), ...betterArrow(move)] }, bottom);
  return element("figure", "diagram", board, element("figcaption", "", ...caption));
};

/** @type {(template: HTMLTemplateElement, start: Move) => (Node | string)[]} Who moves, and in Dice Chess with what. */
function taskOf({ dataset }, start) {
  const words = `${opponent(start.mover)} to move`;
  return dataset.dice ? [...[...dataset.dice].map(drawDie), `${words}, having rolled ${dataset.pieces}`] : [words];
}

/** @type {(game: Game, figureAfter: (move: Move) => Element | undefined) => (Node | string)[]} The moves and the verdict. */
function textOf(game, figureAfter) {
  const list = new MoveList();
  list.setAttribute("layout", "text");
  list.figureAfter = figureAfter;
  list.game = game;
  if (!game.review) return [list];
  return [list, element("p", "summary", game.review.summary ?? ""), worstLine(game, "White"), worstLine(game, "Black")];
}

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

    /** @type {(move: Move) => HTMLElement | undefined} */
    const figureAfter = (move) => {
      if (move === start)
        return "setUp" in template.dataset ? diagramOf(move, bottom, ...taskOf(template, start)) : undefined;
      const isLast = move === game.mainLine.at(-1) && !isExercise;
      return move.diagram || isLast ? diagramOf(move, bottom, `After ${nameOf(move)}`) : undefined;
    };
    if (isExercise) {
      // The opening comment is the task's text, but arrows may give the answer away.
      const diagram = diagramOf({ ...start, shapes: [] }, bottom, ...taskOf(template, start));
      head.append(diagram, element("p", "comment", start.comment ?? ""));
      start.comment = "";
      tasks.append(element("article", "exercise", head));
      solutions.append(element("article", "", heading.cloneNode(true), ...textOf(game, figureAfter)));
    } else {
      tasks.append(element("article", "", head, ...textOf(game, figureAfter)));
    }
  }
  return solutions.hasChildNodes() ? [tasks, element("h1", "solutions", "Solutions"), solutions] : [tasks];
}
