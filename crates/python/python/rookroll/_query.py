"""What the readers share: their options and filters, and the iterator that they give."""

from __future__ import annotations

import contextlib
import copy
import datetime
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, TypeAlias, TypedDict, TypeVar

from rookroll import _native
from rookroll._sources import Folder, Kept, OpenFile, checked, opened
from rookroll.errors import ArgumentError, BytesWanted, PgnError, PgnWarning

_T = TypeVar("_T")

# A table of an `io.BytesIO` that version 0.1.0 pickled names the class so.
_File = OpenFile

Rule: TypeAlias = Literal["pass", "reroll", "pawn", "two", "three"]
Roll: TypeAlias = int | Sequence[int] | None
"""A face, the throws of a turn, or `None` where no roll is due."""
_Value: TypeAlias = str | int | datetime.date
_Range: TypeAlias = _Value | tuple[_Value | None, _Value | None] | range
_Text: TypeAlias = str | list[str]


class Options(TypedDict, total=False):
    """The keywords that every reader takes: first how to read, then the filters that a game must all pass."""

    errors: Literal["raise", "warn", "skip", "keep"]
    dice: Rule | None
    encoding: str | None
    letters: str | None
    strict: bool
    threads: int | None
    data: Folder | None

    player: _Text | None
    white: _Text | None
    black: _Text | None
    color: str | bool | None
    result: str | None
    elo: _Range | None
    date: _Range | None
    eco: _Range | None
    opening: _Text | None
    speed: str | None
    tag: _Text | Mapping[str, str] | None
    games: _Range | None
    plies: _Range | None
    ending: str | None
    position: str | _native.Board | list[str | _native.Board] | None
    pattern: _Text | None
    material: _Text | None


# In the order in which the native query takes them.
_READING = {"errors": "raise", "dice": None, "encoding": None, "letters": None, "strict": False, "threads": None}


def _texts(value: object) -> list[str]:
    """A filter's value as the command line would get it, once for each condition."""
    match value:
        case None:
            return []
        case list():
            return [text for item in value for text in _texts(item)]
        case Mapping():
            return [f"{name}={text}" for name, text in value.items()]
        case range(step=1):
            return [f"{value.start}..{value.stop - 1}"]
        case tuple((low, high)):
            return ["..".join("".join(_texts(end)) for end in (low, high))]
        case bool():
            return ["white" if value else "black"]
        case _native.Board():
            return [value.fen()]
        case datetime.date():
            return [value.strftime("%Y-%m-%d")]
        case _:
            return [str(value)]


class Request:
    """Sources and options that have been checked, and can be read any number of times."""

    def __init__(self, source: Any, options: Options) -> None:
        for name in options.keys() - Options.__annotations__:
            raise ArgumentError(
                f"there is no such option or filter; there are {', '.join(Options.__annotations__)}", name
            )
        self._reading: list[Any] = [options.get(name, default) for name, default in _READING.items()]
        filters = {name: value for name, value in options.items() if name not in (*_READING, "data")}
        self._filters = [(name, text) for name, value in filters.items() for text in _texts(value)]
        self.query()
        is_many = isinstance(source, Iterable) and not isinstance(source, str | bytes | bytearray | memoryview)
        sources = source if is_many and not hasattr(source, "read") else [source]
        self._sources = [checked(each, options.get("encoding"), options.get("data")) for each in sources]

    def query(self) -> _native.Query:
        """The options and filters."""
        return _native.Query(self._filters, *self._reading)

    def filter_values(self, name: str) -> list[str]:
        """What a filter was given."""
        return [text for own, text in self._filters if own == name]

    def account_players(self) -> list[str]:
        """The users whose accounts are read."""
        return [source.player for source in self._sources if isinstance(source, Kept) and source.player]

    def only_file(self) -> str | None:
        """The full path of the source, if that is a single file."""
        match self._sources:
            case [str(path)] if os.path.isfile(path):
                return os.path.realpath(path)
        return None

    def by_source(self) -> Iterator[tuple[str | None, Request]]:
        """A request for each source alone, with that one's name if there are several."""
        for source in self._sources:
            part = copy.copy(self)
            part._sources = [source]
            yield opened(source)[0] if len(self._sources) > 1 else None, part

    def sources(self) -> list[tuple[str | None, Any]]:
        """The sources, ready for one reading."""
        return [opened(source) for source in self._sources]


def _next_item(items: Iterator[_T]) -> _T:
    """The next item of a native reader, which raises whatever needs Python code to run."""
    while True:
        try:
            return next(items)
        except (BytesWanted, PgnWarning) as raised:
            request = raised.with_traceback(None)
        if isinstance(request, PgnWarning):
            warnings.warn(request, stacklevel=3)
        else:
            serve, reply = request.args
            serve(reply)


class Stream(Generic[_T]):
    """An iterator over what is read. It goes on after a `PgnError`, and a pickle of it goes on where it stood.

    Threads may share it, and each item goes to one of them.
    """

    def __init__(self, start: Callable[[Request], Iterator[_T]], request: Request, taken: int = 0) -> None:
        self._start = start
        self._request = request
        self._items: Iterator[_T] | None = None
        self._taken = taken
        self._lock = threading.Lock()
        self._process: int | None = None

    def __iter__(self) -> Stream[_T]:
        return self

    def __next__(self) -> _T:
        # A fork copies neither the thread that reads nor one that holds the lock.
        if self._lock.locked() and self._process not in (None, os.getpid()):
            raise ArgumentError("this reader was started in another process; make one here, or pickle it")
        with self._lock:
            if self._items is None:
                self._process = os.getpid()
                self._items = self._start(self._request)
                self._skip(self._items)
            try:
                item = _next_item(self._items)
            except PgnError as error:
                self._taken += 1
                if error.game is not None:
                    error.__notes__ = [_native.HOW_TO_PASS_OVER]
                raise
            self._taken += 1
            return item

    def _skip(self, items: Iterator[_T]) -> None:
        for _ in range(self._taken):
            with contextlib.suppress(PgnError):
                _next_item(items)

    def __reduce__(self) -> tuple[Any, ...]:
        if any(isinstance(source, OpenFile) for source in self._request._sources):
            raise TypeError("a reader of an open file cannot be pickled; give it a path or bytes")
        return Stream, (self._start, self._request, self._taken)
