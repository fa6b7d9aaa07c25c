// The list of the page's games, and the search over it.

import { linkTo } from "./address.js";
import { element, find } from "./dom.js";

/** @type {WeakMap<HTMLTemplateElement, string>} */
const searchTexts = new WeakMap();
const MOST_ROWS = 2000;

/** @type {Record<string, string>} Unicode does not take these letters apart. */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", "’": "'" };

/** @type {(text: string) => string} In lower case, without accents. */
function folded(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return [...bare].map((letter) => PLAIN_LETTERS[letter] ?? letter).join("");
}

/** @type {(game: HTMLTemplateElement) => string} */
export const titleOf = ({ dataset }) => dataset.title ?? `${dataset.white} – ${dataset.black}`;

/** @type {(game: HTMLTemplateElement) => string} */
export const detailsOf = ({ dataset }) => [dataset.details, dataset.opening].filter(Boolean).join(" · ");

/** @type {(games: HTMLTemplateElement[], query: string) => number[]} The indices of the games that hold every word. */
export function search(games, query) {
  const words = folded(query).split(/[\s,]+/);
  const indices = games.map((_, index) => index);
  return indices.filter((index) => {
    const game = games[index];
    const text = searchTexts.get(game) ?? folded(`${titleOf(game)} ${detailsOf(game)} ${game.dataset.result}`);
    searchTexts.set(game, text);
    return words.every((word) => text.includes(word) || word === String(index + 1));
  });
}

/** @type {(games: HTMLTemplateElement[], found: number[], current: number) => void} */
export function listGames(games, found, current) {
  const rows = found.slice(0, MOST_ROWS).map((index) => {
    const game = games[index];
    const result = game.dataset.result?.replace("*", "").replaceAll("1/2", "½") ?? "";
    const words = element("span", "", element("b", "", titleOf(game)), element("small", "", detailsOf(game)));
    const link = element("a", "", element("i", "", String(index + 1)), words, result);
    link.href = linkTo({ game: index + 1 });
    link.dataset.game = String(index);
    if (index === current) link.setAttribute("aria-current", "true");
    return element("li", "", link);
  });
  find("#found").replaceChildren(...rows);
  find("#found").scrollTop = 0;
  const all = found.length === games.length ? `${games.length} games` : `${found.length} of ${games.length} games`;
  find("#count").textContent = found.length > MOST_ROWS ? `${all}; the first ${MOST_ROWS} are listed` : all;
}
