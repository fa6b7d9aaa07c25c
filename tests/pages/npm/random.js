// Seeded games, so that a failure repeats.

/** Gives a function that picks one of a list. */
export function picker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

export function playAtRandom(game, pick, plies) {
  while (game.history().length < plies && !game.isGameOver()) game.move(pick(game.moves()));
  return game;
}
