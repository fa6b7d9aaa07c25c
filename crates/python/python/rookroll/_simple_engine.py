"""`SimpleEngine`: any UCI engine, under the names of `chess.engine`."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, overload

from rookroll import _uci_text
from rookroll._analysis import SimpleAnalysisResult
from rookroll._native import Board, Move
from rookroll._uci_process import Command, Process
from rookroll._uci_types import (
    ConfigValue,
    EngineError,
    Info,
    InfoDict,
    Limit,
    PlayResult,
)
from rookroll.errors import ArgumentError, PositionError
from rookroll.status import Status

if TYPE_CHECKING:
    from typing_extensions import Self

# Engines crash on such boards.
_UNPLAYABLE = (
    Status.NO_WHITE_KING | Status.NO_BLACK_KING | Status.TOO_MANY_KINGS | Status.PAWNS_ON_BACKRANK
) | Status.OPPOSITE_CHECK

# What an engine does that lacks these options.
_PLAIN: dict[str, ConfigValue] = {"UCI_Chess960": False, "MultiPV": 1}

_Options = Mapping[str, ConfigValue] | None


class SimpleEngine:
    """An engine in a process of its own. Start one with `popen_uci`, and end it with `quit` or by leaving `with`.

    Threads may share it, and take turns. A new request stops an `analysis` that is under way.
    """

    def __init__(self, process: Process) -> None:
        self._process = process
        self.id: Mapping[str, str] = process.id
        self.options = process.options
        self._configured: dict[str, ConfigValue] = {}
        self._borrowed: list[str] = []
        self._game: object = object()
        self._search: SimpleAnalysisResult | None = None
        self._turn = threading.RLock()

    @classmethod
    def popen_uci(
        cls, command: Command, *, timeout: float | None = 10, setpgrp: bool = False, **popen_args: Any
    ) -> SimpleEngine:
        """Starts a program, given as a path or as a list with its arguments. No shell is run.

        One that takes `timeout` seconds too long is ended, with a `TimeoutError`. `setpgrp` keeps Ctrl-C from reaching
        it. Other keywords go to `subprocess.Popen`.
        """
        return cls(Process(command, timeout, {"start_new_session": setpgrp, **popen_args}))

    @contextlib.contextmanager
    def _idle(self) -> Iterator[None]:
        self._process.check_usable()
        with self._turn:
            if self._search:
                self._search.stop()
                self._search._finish()
                self._search = None
            yield

    def _unmanaged(self, options: _Options) -> dict[str, ConfigValue]:
        values = self._process.checked(options or {})
        for name in values:
            if self.options[name].is_managed():
                raise EngineError(f"each search sets the option {name} by itself")
        return values

    def configure(self, options: Mapping[str, ConfigValue]) -> None:
        """Sets options for all later searches. It raises `EngineError` for one that the engine does not take."""
        with self._idle():
            values = self._unmanaged(options)
            self._process.set_options(values)
            self._configured |= {name: value for name, value in values.items() if value is not None}

    def ping(self) -> None:
        """Waits until the engine has caught up."""
        with self._idle():
            self._process.ping()

    def _prepare(self, board: Board, lines: int, game: object, options: _Options, *, is_analysis: bool) -> None:
        if board.dice:
            raise ArgumentError("a SimpleEngine plays chess; for Dice Chess there is rookroll.Engine")
        if board.status() & _UNPLAYABLE:
            raise PositionError(f"no engine can play on this board: {board.status()!r}", board.fen())
        needed: dict[str, ConfigValue] = {"UCI_Chess960": board.chess960, "MultiPV": lines}
        needed = {name: value for name, value in needed.items() if name in self.options or value != _PLAIN[name]}
        if "UCI_AnalyseMode" in self.options:
            needed["UCI_AnalyseMode"] = is_analysis
        own = self._unmanaged(options)
        defaults = {name: self.options[name].default for name in self._borrowed}
        self._process.set_options(defaults | self._process.checked(needed) | self._configured | own)
        self._borrowed = [name for name, value in own.items() if value is not None]
        if game != self._game:
            self._game = game
            self._process.send("ucinewgame")
            self._process.ping()

    def _start(
        self, board: Board, limit: Limit | None, info: Info, root_moves: Iterable[Move] | None
    ) -> SimpleAnalysisResult:
        self._process.send(_uci_text.position(board))
        self._process.send(_uci_text.go(limit, root_moves))
        deadline = None if limit is None or limit.time is None else self._process.deadline(limit.time)
        self._search = SimpleAnalysisResult(self._process, board.copy(stack=False), info, deadline)
        return self._search

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: _Options = None,
    ) -> SimpleAnalysisResult:
        """Starts a search, which without a limit goes on until it is stopped.

        It looks for the best `multipv` lines, among `root_moves` if those are given. `options` hold for this search
        alone. The engine is told of a new game whenever `game` changes.
        """
        with self._idle():
            self._prepare(board, multipv or 1, game, options, is_analysis=True)
            return self._start(board, limit, info, root_moves)

    @overload
    def analyse(self, board: Board, limit: Limit, *, multipv: None = None, **keywords: Any) -> InfoDict: ...
    @overload
    def analyse(self, board: Board, limit: Limit, *, multipv: int, **keywords: Any) -> list[InfoDict]: ...
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, **keywords: Any
    ) -> InfoDict | list[InfoDict]:
        """Waits for an `analysis` to end. It gives the best line, or with `multipv` a list of lines."""
        with self._idle(), self.analysis(board, limit, multipv=multipv, **keywords) as search:
            search.wait()
            return search.info if multipv is None else search.multipv

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = Info.NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[Move] | None = None,
        options: _Options = None,
    ) -> PlayResult:
        """Asks for a move, with the keywords of `analysis`.

        The engine never ponders, and UCI cannot tell it of an offer, so `ponder` and `draw_offered` change nothing.
        """
        with self._idle():
            self._prepare(board, 1, game, options, is_analysis=False)
            with self._start(board, limit, info, root_moves) as search:
                best = search.wait()
            return PlayResult(best.move, best.ponder, search.info)

    def quit(self) -> None:
        """Asks the engine to end, and waits for that."""
        with self._idle():
            self._process.send("quit")
            self._process.wait()

    def close(self) -> None:
        """Ends the engine at once."""
        self._process.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<SimpleEngine {self.id.get('name', '?')!r}>"
