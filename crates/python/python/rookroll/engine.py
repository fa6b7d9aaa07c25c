"""The engines of chess and Dice Chess. A search leaves the GIL free and answers Ctrl-C."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rookroll import _native
from rookroll._native import Board, Move
from rookroll.errors import ArgumentError
from rookroll.score import Score

LEVELS = ("beginner", "casual", "club", "expert", "master", "full")


@dataclass(frozen=True)
class Line:
    """A move with the best play after it, the mover's expected points from 0 to 1, and the mover's `evaluation`."""

    moves: list[Move]
    score: float
    evaluation: Score

    @property
    def move(self) -> Move:
        """The first of the moves."""
        return self.moves[0]


@dataclass(frozen=True)
class Search:
    """The best lines, best first, and what finding them took. There is none if there is no move."""

    lines: list[Line]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True)
class Face:
    """A roll, the chance that it decides the turn, and its best line."""

    roll: int
    chance: float
    best: Line


@dataclass(frozen=True)
class Survey:
    """A position of Dice Chess before the roll: the mover's expected points, and each roll that is not rolled again."""

    score: float
    faces: list[Face]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True)
class Rollout:
    """The mover's mean points after a move, and half the width of their 95% interval if there were enough games."""

    move: Move
    score: float
    margin: float | None


def _line(moves: list[Move], score: float, evaluation: tuple[int | None, int | None, bool]) -> Line:
    return Line(moves, score, Score(*evaluation))


class Engine:
    """Plays and analyses the game of whichever board it is given.

    `level` is one of `LEVELS` or, for chess, a rating from 400 to 2400. `seed` picks the mistakes of the weak levels,
    and `threads` counts in chess only. The first of `depth`, `nodes` and `time` (seconds) ends a search; without any,
    it visits 200,000 positions. On one thread and without `time`, the same calls always give the same answers.

    An engine makes one search at a time. A pickle holds its settings, and not what it has searched.
    """

    def __init__(self, level: str | int = "full", *, seed: int = 0, threads: int = 1, hash_mib: int = 16) -> None:
        self.__setstate__((str(level), seed, threads, hash_mib))

    def __getstate__(self) -> tuple[str, int, int, int]:
        return self._settings

    def __setstate__(self, settings: tuple[str, int, int, int]) -> None:
        self._settings: tuple[str, int, int, int] = settings
        self.clear()

    def __repr__(self) -> str:
        return "Engine({!r}, seed={}, threads={}, hash_mib={})".format(*self._settings)

    def clear(self) -> None:
        """Forgets earlier searches, so that the next goes as it would on a new engine."""
        self._engines = _native.Engines(*self._settings)

    def search(
        self,
        board: Board,
        roll: int | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
    ) -> Search:
        """Finds the best `lines` moves. Dice Chess needs the `roll`."""
        found, effort = self._engines.search(board, roll, (depth, nodes, time), lines)
        return Search([_line(*line) for line in found], *effort)

    def best_move(
        self,
        board: Board,
        roll: int | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> Move:
        """The move that it would play, which in Dice Chess may be a pass. It raises if there is none."""
        lines = self.search(board, roll, depth=depth, nodes=nodes, time=time).lines
        if not lines:
            cause = "the game is over" if board.is_game_over() else f"a {roll} is rolled again"
            raise ArgumentError(f"there is no move to choose: {cause}")
        return lines[0].move

    def survey(
        self, board: Board, *, depth: int | None = None, nodes: int | None = None, time: float | None = None
    ) -> Survey:
        """Finds the best move for each roll of Dice Chess, at full strength whatever the level."""
        score, faces, effort = self._engines.survey(board, (depth, nodes, time))
        return Survey(score, [Face(roll, chance, _line(*best)) for roll, chance, best in faces], *effort)


def rollout(
    board: Board, moves: Iterable[Move], *, games: int = 1000, seed: int = 0, threads: int | None = None
) -> list[Rollout]:
    """Plays so many games of Dice Chess after each of the moves, on the same dice, and gives them best first."""
    return [Rollout(*line) for line in _native.rollout(board, list(moves), games, seed, threads)]
