"""A search of an outside engine, while it is under way."""

from __future__ import annotations

import collections
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rookroll import _uci_text
from rookroll._native import Board
from rookroll._uci_process import Process
from rookroll._uci_types import (
    AnalysisComplete,
    BestMove,
    Info,
    InfoDict,
)

if TYPE_CHECKING:
    from typing_extensions import Self


class SimpleAnalysisResult:
    """A search that is under way. A loop gives each `info` as it comes, and leaving `with` stops the search."""

    def __init__(self, process: Process, board: Board, wanted: Info, deadline: float | None) -> None:
        self._process = process
        self._board = board
        self._wanted = wanted
        self._deadline = deadline
        self._lines = [InfoDict()]
        self._unread: collections.deque[InfoDict] = collections.deque()
        self._best: str | None = None
        self._listening = threading.RLock()

    def _listen(self) -> None:
        """Takes one line of the engine's."""
        word, rest = self._process.receive(self._deadline)
        if word == "bestmove":
            self._best = rest
        elif word == "info" and (info := _uci_text.read_info(rest, self._board, self._wanted)):
            self._unread.append(info)
            rank = info.get("multipv", 1)
            if rank == len(self._lines) + 1:
                self._lines.append(InfoDict())
            if 1 <= rank <= len(self._lines):
                self._lines[rank - 1].update(info)

    def _catch_up(self) -> None:
        if self._listening.acquire(blocking=False):
            try:
                while self._best is None and self._process.has_line():
                    self._listen()
            finally:
                self._listening.release()

    @property
    def multipv(self) -> list[InfoDict]:
        """The latest that is known of each line, best first."""
        self._catch_up()
        return [line.copy() for line in self._lines]

    @property
    def info(self) -> InfoDict:
        """The latest that is known of the best line."""
        return self.multipv[0]

    def stop(self) -> None:
        """Asks the engine to end the search."""
        if self._best is None and self._process.end.alive:
            self._process.send("stop")
            self._deadline = self._process.deadline()

    def _finish(self) -> str:
        with self._listening:
            while self._best is None:
                self._listen()
            return self._best

    def wait(self) -> BestMove:
        """Waits for the search to end, and gives its move."""
        return _uci_text.read_best_move(self._finish(), self._board)

    def empty(self) -> bool:
        """Whether all `info` so far has been taken."""
        self._catch_up()
        return not self._unread

    def would_block(self) -> bool:
        """Whether `get` would have to wait."""
        return self.empty() and self._best is None

    def next(self) -> InfoDict | None:
        """The next `info`, or `None` after the last."""
        with self._listening:
            while not self._unread and self._best is None:
                self._listen()
            return self._unread.popleft() if self._unread else None

    def get(self) -> InfoDict:
        """As `next`, but it raises `AnalysisComplete` after the last."""
        info = self.next()
        if info is None:
            raise AnalysisComplete
        return info

    def __iter__(self) -> Iterator[InfoDict]:
        return self

    def __next__(self) -> InfoDict:
        info = self.next()
        if info is None:
            raise StopIteration
        return info

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
