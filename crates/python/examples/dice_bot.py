"""Pits a small Python bot against the engine's levels at Dice Chess."""

from __future__ import annotations

import argparse
import random

import rookroll
from rookroll import Board, Move

WORTH = {None: 0, rookroll.PAWN: 1, rookroll.KNIGHT: 3, rookroll.BISHOP: 3, rookroll.ROOK: 5, rookroll.QUEEN: 9}
WORTH[rookroll.KING] = 100
# Few enough for hundreds of games a minute. The upper levels are stronger with more.
NODES = 5000


def bot(board: Board, roll: int, rng: random.Random) -> Move:
    """Takes the most that it can, keeps its king out of reach, and goes for the other king."""
    us = board.turn

    def attacks_on_king(color: bool) -> int:
        king = board.king(color)
        return 0 if king is None else len(board.attackers(not color, king))

    def merit(move: Move) -> float:
        gain = WORTH[board.piece_type_at(move.to_square)] if board.is_capture(move) else 0
        board.push(move)
        gain += 4 * attacks_on_king(not us) - 12 * attacks_on_king(us)
        board.pop()
        return gain + rng.random()

    return max(board.choices(roll), key=merit)


def play(board: Board, engine: rookroll.Engine, bot_color: bool, seed: int) -> float:
    """Plays a game to its end, and gives the bot's points."""
    dice = rookroll.Dice(seed)
    rng = random.Random(seed)
    while (outcome := board.outcome(claim_draw=True)) is None:
        rolls = dice.rolls(board)
        roll = rolls[-1]
        move = bot(board, roll, rng) if board.turn == bot_color else engine.best_move(board, roll, nodes=NODES)
        board.push_turn(rolls, move)
    return 0.5 if outcome.winner is None else float(outcome.winner == bot_color)


def main() -> None:
    """Each pair of games has the same dice, with the colours swapped."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=50, help="pairs of games against each level")
    parser.add_argument("--dice", choices=["pass", "reroll", "pawn"], default="reroll")
    args = parser.parse_args()
    for level in rookroll.LEVELS:
        engine = rookroll.Engine(level)
        games = [(color, seed) for seed in range(args.pairs) for color in rookroll.COLORS]
        points = sum(play(Board(dice=args.dice), engine, color, seed) for color, seed in games)
        print(f"against {level:<9} the bot scores {points:g} of {len(games)}")


if __name__ == "__main__":
    main()
