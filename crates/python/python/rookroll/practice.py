"""Practising repertoires, mistakes and puzzles, on the schedule that the program and its page keep."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass

from rookroll._native import Board, Drill, Move
from rookroll._records import build


@dataclass(frozen=True)
class Due:
    """How many positions are `due` today, of the `total`, and how many of those are of each kind."""

    due: int
    total: int
    repertoire: int
    mistakes: int
    puzzles: int
    next_in_days: int | None
    """When the first of the others is due."""


@dataclass(frozen=True)
class Task:
    """A position to solve, with what is asked in `words`, and with one die the `roll`.

    With several dice, `board` holds those that are left, and its legal moves are the ones that may come next.
    """

    board: Board
    words: str
    roll: int | None


@dataclass(frozen=True)
class Event:
    """What has happened, such as `right`, `wrong`, `replied`, `solved`, `set` or `finished`. `str` gives its words."""

    type: str
    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Tally:
    """How many positions were `tried`, `solved` at the first try without help, and solved so when they came back."""

    tried: int
    solved: int
    solved_later: int


class Practice:
    """A run through some positions, from `Library.practice` or `Library.puzzles`.

    Each position goes on the library's schedule as soon as it is solved or failed. A failed one comes back at the end.
    """

    def __init__(self, drill: Drill) -> None:
        self._drill = drill
        self._lock = threading.Lock()
        drill.settle()

    def _apply(self, **action: str) -> list[Event]:
        with self._lock:
            # Ctrl-C may have broken off the last action's search.
            told = self._drill.settle()
            self._drill.apply(json.dumps(action))
            told += self._drill.settle()
        return [Event(json.loads(event)["type"], words) for event, words in told]

    @property
    def task(self) -> Task | None:
        """The position as it stands, or `None` once the run is over."""
        with self._lock:
            task = self._drill.task()
        return None if task is None else Task(*task)

    @property
    def is_solving(self) -> bool:
        """Whether it waits for a move. Otherwise it waits for `next`, or is over."""
        with self._lock:
            return bool(json.loads(self._drill.view())["phase"] == "solving")

    @property
    def score(self) -> Tally:
        """The score so far."""
        with self._lock:
            return build(Tally, json.loads(self._drill.view())["score"])

    def move(self, move: Move | str) -> list[Event]:
        """Tries a move, in any usual spelling. One that cannot be played raises, and does not count as wrong."""
        return self._apply(type="move", text="pass" if move == Move.null() else str(move))

    def undo(self) -> list[Event]:
        """With three dice, takes back the last move of a turn that is not finished."""
        return self._apply(type="undo")

    def hint(self) -> list[Event]:
        """Names the piece that moves, and at the second call the move."""
        return self._apply(type="hint")

    def solution(self) -> list[Event]:
        """Gives up on the position, and shows its solution."""
        return self._apply(type="solution")

    def next(self) -> list[Event]:
        """Sets the next position."""
        return self._apply(type="next")
