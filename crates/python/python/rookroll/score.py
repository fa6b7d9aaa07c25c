"""An engine's opinion of a position."""

from __future__ import annotations

from dataclasses import dataclass
from typing import overload


@dataclass(frozen=True)
class Score:
    """A lead in `centipawns` or a `mate_in` so many moves, positive if it favours the side `color`.

    With a `mate_in` of 0 that side has been mated, unless it `has_mated`.
    """

    centipawns: int | None = None
    mate_in: int | None = None
    color: bool = True
    has_mated: bool = False

    def pov(self, color: bool) -> Score:
        """The same score as that side sees it."""
        if color == self.color:
            return self
        has_mated = self.mate_in == 0 and not self.has_mated
        return Score(self.centipawns and -self.centipawns, self.mate_in and -self.mate_in, color, has_mated)

    def white(self) -> Score:
        """The same score as White sees it."""
        return self.pov(True)

    def black(self) -> Score:
        """The same score as Black sees it."""
        return self.pov(False)

    def is_mate(self) -> bool:
        """Whether it is a mate."""
        return self.mate_in is not None

    def mate(self) -> int | None:
        """The moves to mate, negative if this side is mated, or `None`."""
        return self.mate_in

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate is `None`, or `mate_score` less the moves that it takes."""
        if self.mate_in is None or mate_score is None:
            return self.centipawns
        return (mate_score if self.mate_in > 0 or self.has_mated else -mate_score) - self.mate_in

    def __str__(self) -> str:
        return f"#{self.mate_in:+d}" if self.mate_in is not None else f"{self.centipawns or 0:+d}"
