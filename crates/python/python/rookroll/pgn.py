"""Reading games, under the names of `chess.pgn`."""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any

from rookroll._native import ChildNode, Excerpt, Game, GameFeed, GameNode
from rookroll._query import Options, Request, Source, Stream
from rookroll._views import Headers
from rookroll.errors import PgnWarning

if TYPE_CHECKING:
    from typing_extensions import Unpack

NAG_GOOD_MOVE, NAG_MISTAKE, NAG_BRILLIANT_MOVE, NAG_BLUNDER, NAG_SPECULATIVE_MOVE, NAG_DUBIOUS_MOVE = range(1, 7)

__all__ = [
    "NAG_BLUNDER",
    "NAG_BRILLIANT_MOVE",
    "NAG_DUBIOUS_MOVE",
    "NAG_GOOD_MOVE",
    "NAG_MISTAKE",
    "NAG_SPECULATIVE_MOVE",
    "ChildNode",
    "Game",
    "GameNode",
    "Headers",
    "read_game",
    "read_games",
]


def read_games(source: Source, **options: Unpack[Options]) -> Iterator[Game]:
    """Reads games one by one, in order and in bounded memory.

    `source` is a path, bytes, an open file, or a list of those. It may hold PGN, JSON or positions, plain or as
    `.zst`, `.gz`, `.bz2` or `.zip`. The keywords are the options and filters that `Options` lists.

    A faulty game raises `PgnError`, after which the iterator can go on. With `errors="warn"` or `"skip"` it is left
    out, and with `"keep"` it comes with its moves up to the fault, which is in its `errors`.
    """
    return Stream(_games, Request(source, options))


def _games(request: Request) -> Iterator[Game]:
    return GameFeed(request.sources(), request.query())


@dataclass
class _Ahead:
    """What has been taken from a file for `read_game`."""

    games: Iterator[Game] = field(default_factory=lambda: iter(()))
    lines: int = 0
    count: int = 0


_ahead: weakref.WeakKeyDictionary[IO[Any], _Ahead] = weakref.WeakKeyDictionary()


def read_game(handle: IO[Any]) -> Game | None:
    """Reads the next game of an open PGN file, or gives `None` at its end.

    As in python-chess, a faulty game comes with its moves up to the fault, which is in its `errors`. It also warns.
    Only `read_games` unpacks archives, takes filters and reads on all cores.
    """
    ahead = _ahead.setdefault(handle, _Ahead())
    while (game := next(ahead.games, None)) is None:
        lines = _paragraphs_to_result(handle)
        if not lines:
            return None
        ahead.games = Excerpt(b"".join(lines), ahead.count, ahead.lines)
        ahead.lines += len(lines)
    ahead.count += 1
    for error in game.errors:
        warnings.warn(PgnWarning(*error.args), stacklevel=2)
    return game


def _paragraphs_to_result(handle: IO[Any]) -> list[bytes]:
    """Reads up to the first blank line after a result, so that `tell` and `seek` work between games."""
    lines: list[bytes] = []
    in_comment = False
    after_result = False
    while line := handle.readline():
        text = line.encode("utf-8", "surrogateescape") if isinstance(line, str) else line
        lines.append(text)
        if after_result and text.isspace():
            break
        if b"{" in text or b"}" in text:
            in_comment = text.rfind(b"{") > text.rfind(b"}")
        is_plain = not in_comment and b";" not in text.rpartition(b"}")[2]
        after_result = is_plain and text.rstrip().endswith((b"1-0", b"0-1", b"1/2-1/2", b"*"))
    return lines
