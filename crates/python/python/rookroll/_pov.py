"""Scores under the names of `chess.engine`."""

from __future__ import annotations

import abc
import functools
from dataclasses import dataclass
from typing import overload

from rookroll.squares import COLOR_NAMES, Color


@functools.total_ordering
class Score(abc.ABC):
    """A lead or a mate as one side sees it. The better score is the greater."""

    @abc.abstractmethod
    def mate(self) -> int | None:
        """The moves to mate, negative if this side is mated, or `None`."""

    @abc.abstractmethod
    def __neg__(self) -> Score: ...

    @abc.abstractmethod
    def _rank(self) -> tuple[int, int]:
        """1 if this side mates, -1 if it is mated or else 0, and the order among those."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate is `None`, or `mate_score` less the moves that it takes, with the winner's sign."""
        winner, order = self._rank()
        if winner == 0:
            return order
        return None if mate_score is None else winner * mate_score + order

    def is_mate(self) -> bool:
        """Whether it is a mate."""
        return self.mate() is not None

    def __pos__(self) -> Score:
        return self

    def __abs__(self) -> Score:
        return max(self, -self)

    def __eq__(self, other: object) -> bool:
        return self._rank() == other._rank() if isinstance(other, Score) else NotImplemented

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rank())


@dataclass(frozen=True, eq=False, repr=False)
class Cp(Score):
    """A lead in centipawns."""

    cp: int

    def mate(self) -> None:
        """It is no mate."""

    def __neg__(self) -> Cp:
        return Cp(-self.cp)

    def _rank(self) -> tuple[int, int]:
        return 0, self.cp

    def __str__(self) -> str:
        return f"{self.cp:+d}" if self.cp else "0"

    def __repr__(self) -> str:
        return f"Cp({self})"


@dataclass(frozen=True, eq=False, repr=False)
class Mate(Score):
    """A mate in so many moves. With a negative number this side will be mated, and with 0 it has been."""

    moves: int

    def mate(self) -> int:
        """The moves to mate."""
        return self.moves

    def __neg__(self) -> Score:
        return Mate(-self.moves) if self.moves else MateGiven

    def _rank(self) -> tuple[int, int]:
        return 1 if self.moves > 0 else -1, -self.moves

    def __str__(self) -> str:
        return f"#{self.moves:+d}" if self.moves else "#-0"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


class MateGivenType(Score):
    """This side has mated. `MateGiven` is the one value."""

    def mate(self) -> int:
        """No moves are left."""
        return 0

    def __neg__(self) -> Mate:
        return Mate(0)

    def _rank(self) -> tuple[int, int]:
        return 1, 0

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"

    def __reduce__(self) -> str:
        return "MateGiven"


MateGiven = MateGivenType()


@dataclass(frozen=True, eq=False, repr=False)
class PovScore:
    """A score, `relative` to the side whose `turn` it is."""

    relative: Score
    turn: Color

    def pov(self, color: Color) -> Score:
        """The score as that side sees it."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        """The score as White sees it."""
        return self.pov(True)

    def black(self) -> Score:
        """The score as Black sees it."""
        return self.pov(False)

    def is_mate(self) -> bool:
        """Whether it is a mate."""
        return self.relative.is_mate()

    def mate(self) -> int | None:
        """`white().mate()`."""
        return self.white().mate()

    def score(self, *, mate_score: int | None = None) -> int | None:
        """`white().score()`."""
        return self.white().score(mate_score=mate_score)

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {COLOR_NAMES[self.turn].upper()})"


def pov_score(centipawns: int | None, mate: int | None, turn: Color) -> PovScore:
    """The score that the native code gives as three values."""
    return PovScore(Cp(centipawns or 0) if mate is None else Mate(mate), turn)


@dataclass(frozen=True)
class Wdl:
    """How many of some number of games, usually 1,000, one side would win, draw and lose."""

    wins: int
    draws: int
    losses: int

    def total(self) -> int:
        """The number of games."""
        return self.wins + self.draws + self.losses

    def winning_chance(self) -> float:
        """The share of wins."""
        return self.wins / self.total()

    def drawing_chance(self) -> float:
        """The share of draws."""
        return self.draws / self.total()

    def losing_chance(self) -> float:
        """The share of losses."""
        return self.losses / self.total()

    def expectation(self) -> float:
        """The expected points, from 0 to 1."""
        return self.winning_chance() + self.drawing_chance() / 2

    def __neg__(self) -> Wdl:
        return Wdl(self.losses, self.draws, self.wins)


@dataclass(frozen=True)
class PovWdl:
    """Wins, draws and losses, `relative` to the side whose `turn` it is."""

    relative: Wdl
    turn: Color

    def pov(self, color: Color) -> Wdl:
        """As that side sees them."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Wdl:
        """As White sees them."""
        return self.pov(True)

    def black(self) -> Wdl:
        """As Black sees them."""
        return self.pov(False)
