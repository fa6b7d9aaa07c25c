"""The engines of chess and Dice Chess. A search leaves the GIL free and answers Ctrl-C.

It also has the names of `chess.engine`, for any UCI engine.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

from rookroll import _native
from rookroll._analysis import SimpleAnalysisResult as SimpleAnalysisResult
from rookroll._native import Board, Move
from rookroll._pov import Cp as Cp
from rookroll._pov import Mate as Mate
from rookroll._pov import MateGiven as MateGiven
from rookroll._pov import PovScore as PovScore
from rookroll._pov import PovWdl as PovWdl
from rookroll._pov import Score as Score
from rookroll._pov import Wdl as Wdl
from rookroll._pov import pov_score
from rookroll._query import Roll
from rookroll._simple_engine import SimpleEngine as SimpleEngine
from rookroll._uci_types import INFO_ALL as INFO_ALL
from rookroll._uci_types import INFO_BASIC as INFO_BASIC
from rookroll._uci_types import INFO_CURRLINE as INFO_CURRLINE
from rookroll._uci_types import INFO_NONE as INFO_NONE
from rookroll._uci_types import INFO_PV as INFO_PV
from rookroll._uci_types import INFO_REFUTATION as INFO_REFUTATION
from rookroll._uci_types import INFO_SCORE as INFO_SCORE
from rookroll._uci_types import AnalysisComplete as AnalysisComplete
from rookroll._uci_types import BestMove as BestMove
from rookroll._uci_types import EngineError as EngineError
from rookroll._uci_types import EngineTerminatedError as EngineTerminatedError
from rookroll._uci_types import Info as Info
from rookroll._uci_types import InfoDict as InfoDict
from rookroll._uci_types import Limit as Limit
from rookroll._uci_types import Option as Option
from rookroll._uci_types import PlayResult as PlayResult
from rookroll.errors import ArgumentError
from rookroll.score import Score as Evaluation

LEVELS = ("beginner", "casual", "club", "expert", "master", "full")


@dataclass(frozen=True)
class Line:
    """A move with the best play after it, the mover's expected points from 0 to 1, and the mover's `evaluation`.

    In Dice Chess the `moves` are one whole turn.
    """

    moves: list[Move]
    score: float
    evaluation: Evaluation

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
    """A roll, the chance that it decides the turn, and its best line.

    `dice` has a face for each die, and `roll` has them as the digits of one number.
    """

    roll: int
    chance: float
    best: Line
    dice: tuple[int, ...] = ()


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
    moves: tuple[Move, ...] = ()
    """The whole turn, of which `move` is the first."""


def _line(moves: list[Move], score: float, evaluation: tuple[int | None, int | None, bool]) -> Line:
    return Line(moves, score, Evaluation(*evaluation))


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
        roll: Roll = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
    ) -> Search:
        """Finds the best `lines` moves. Dice Chess needs the `roll`, but for a turn that has begun."""
        found, effort = self._engines.search(board, roll, (depth, nodes, time), lines)
        return Search([_line(*line) for line in found], *effort)

    def best_move(
        self,
        board: Board,
        roll: Roll = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> Move:
        """The move that it would play, which in Dice Chess may be a pass. It raises if there is none."""
        return self.best_turn(board, roll, depth=depth, nodes=nodes, time=time)[0]

    def best_turn(
        self,
        board: Board,
        roll: Roll = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> list[Move]:
        """As `best_move`, for all moves of the turn, which `Board.push_turn` takes. Only three dice give several."""
        lines = self.search(board, roll, depth=depth, nodes=nodes, time=time).lines
        if not lines:
            cause = "the game is over" if board.is_game_over() else f"a {roll} is rolled again"
            raise ArgumentError(f"there is no move to choose: {cause}")
        return lines[0].moves if board.dice == "three" else lines[0].moves[:1]

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, root_moves: Iterable[Move] | None = None
    ) -> InfoDict: ...
    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[Move] | None = None
    ) -> list[InfoDict]: ...
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: Iterable[Move] | None = None
    ) -> InfoDict | list[InfoDict]:
        """As `SimpleEngine.analyse`, for chess and with no other process."""
        clock = limit.white_clock if board.turn else limit.black_clock
        increment = limit.white_inc if board.turn else limit.black_inc
        own_clock = None if clock is None else (max(clock, 0), increment or 0, limit.remaining_moves)
        demands = (limit.mate, own_clock, list(root_moves or ()))
        budget = (limit.depth, limit.nodes, limit.time)
        found, (depth, nodes, seconds) = self._engines.search(board, None, budget, multipv or 1, demands)
        ended: _native._Line = ([], 0, (None, 0, board.turn) if board.is_check() else (0, None, board.turn))
        lines = [
            InfoDict(score=pov_score(*score), pv=moves, multipv=rank, depth=depth, nodes=nodes, time=seconds)
            for rank, (moves, _, score) in enumerate(found or [ended], 1)
        ]
        return lines[0] if multipv is None else lines

    def play(self, board: Board, limit: Limit, *, root_moves: Iterable[Move] | None = None) -> PlayResult:
        """As `SimpleEngine.play`, for chess and with no other process."""
        info = self.analyse(board, limit, root_moves=root_moves)
        moves = iter(info["pv"])
        return PlayResult(next(moves, None), next(moves, None), info)

    def survey(
        self, board: Board, *, depth: int | None = None, nodes: int | None = None, time: float | None = None
    ) -> Survey:
        """Finds the best move for each roll of Dice Chess, at full strength whatever the level."""
        score, faces, effort = self._engines.survey(board, (depth, nodes, time))
        rolls = [Face(int("".join(map(str, dice))), chance, _line(*best), tuple(dice)) for dice, chance, best in faces]
        return Survey(score, rolls, *effort)


def rollout(
    board: Board,
    moves: Iterable[Move | Sequence[Move]],
    *,
    roll: Roll = None,
    games: int = 1000,
    seed: int = 0,
    threads: int | None = None,
) -> list[Rollout]:
    """Plays so many games of Dice Chess after each of the moves, on the same dice, and gives them best first.

    With three dice, give the `roll`, and whole turns as lists of moves.
    """
    lines = _native.rollout(board, list(moves), roll, games, seed, threads)
    return [Rollout(turn[0], score, margin, tuple(turn)) for turn, score, margin in lines]
