"""How a game ends."""

from __future__ import annotations

import enum
from dataclasses import dataclass


class Termination(enum.Enum):
    """Why a game is over. The values are the names in the command line's JSON."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient-material"
    SEVENTYFIVE_MOVES = "seventy-five-moves"
    FIVEFOLD_REPETITION = "fivefold-repetition"
    FIFTY_MOVES = "fifty-moves"
    THREEFOLD_REPETITION = "threefold-repetition"
    KING_CAPTURED = "king-captured"
    NO_MOVES = "no-moves"
    BARE_KINGS = "bare-kings"


@dataclass(frozen=True)
class Outcome:
    """The end of a game: why, and the colour that won, or `None` for a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]
