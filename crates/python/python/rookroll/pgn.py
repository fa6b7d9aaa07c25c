"""Reading and writing games, under the names of `chess.pgn`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, Any, TypeVar, overload

from rookroll._builders import BoardBuilder as BoardBuilder
from rookroll._builders import GameBuilder as GameBuilder
from rookroll._builders import HeadersBuilder as HeadersBuilder
from rookroll._builders import SkipVisitor as SkipVisitor
from rookroll._excerpts import take
from rookroll._exporters import FileExporter as FileExporter
from rookroll._exporters import StringExporter as StringExporter
from rookroll._headers import TAG_ROSTER as TAG_ROSTER
from rookroll._headers import Headers as Headers
from rookroll._headers import _OwnTags
from rookroll._nags import *  # noqa: F403
from rookroll._native import ChildNode as ChildNode
from rookroll._native import Excerpt, GameFeed
from rookroll._native import Game as Game
from rookroll._native import GameNode as GameNode
from rookroll._nodes import Mainline as Mainline
from rookroll._query import Options, Request, Stream
from rookroll._sources import Source
from rookroll._time_control import TimeControl as TimeControl
from rookroll._time_control import TimeControlPart as TimeControlPart
from rookroll._time_control import TimeControlType as TimeControlType
from rookroll._time_control import parse_time_control as parse_time_control
from rookroll._visitors import SKIP as SKIP
from rookroll._visitors import BaseVisitor as BaseVisitor
from rookroll._visitors import SkipType as SkipType
from rookroll._visitors import visit_game
from rookroll.errors import PgnWarning

if TYPE_CHECKING:
    from typing_extensions import Unpack

_R = TypeVar("_R")


def read_games(source: Source, **options: Unpack[Options]) -> Iterator[Game]:
    """Reads games one by one, in order and in bounded memory.

    `source` is a path, bytes, an open file, or a list of those. It may hold PGN, JSON or positions, plain or as
    `.zst`, `.gz`, `.bz2` or `.zip`. In place of a path it may be `"library:"`, `"library:NAME"`, `"lichess:USER"`,
    `"chesscom:USER"` or `"lichess:study/ID"`. The keywords are the options and filters that `Options` lists.

    A faulty game raises `PgnError`, after which the iterator can go on. With `errors="warn"` or `"skip"` it is left
    out, and with `"keep"` it comes with its moves up to the fault, which is in its `errors`.
    """
    return games_of(Request(source, options))


def games_of(request: Request) -> Iterator[Game]:
    """As `read_games`, for a request that has been checked."""
    return Stream(_games, request)


def _games(request: Request) -> Iterator[Game]:
    return GameFeed(request.sources(), request.query())


@overload
def read_game(handle: IO[Any]) -> Game | None: ...
@overload
def read_game(handle: IO[Any], *, Visitor: Callable[[], BaseVisitor[_R]]) -> _R | None: ...
def read_game(handle: IO[Any], *, Visitor: Callable[[], BaseVisitor[object]] = GameBuilder) -> object:
    """Reads the next game of an open PGN file, or gives `None` at its end. With a `Visitor`, it gives its result.

    As in python-chess, a fault ends its variation or the main line, and is in the game's `errors`. It also warns.
    Only `read_games` unpacks archives, takes filters and reads on all cores.
    """
    game = take(handle, lambda excerpt: excerpt.game(has_roster=Visitor is GameBuilder))
    if game is None:
        return None
    if Visitor is not GameBuilder:
        return visit_game(Visitor(), game._written_tags(), game, game.errors)
    for error in game.errors:
        warnings.warn(PgnWarning(*error.args), stacklevel=2)
    return game


def read_headers(handle: IO[Any]) -> Headers | None:
    """Reads the tags of the next game and passes over its moves, or gives `None` at the file's end."""
    tags = take(handle, Excerpt.tags)
    return None if tags is None else Headers._of(_OwnTags(tags))


def skip_game(handle: IO[Any]) -> bool:
    """Passes over the next game, and says whether there was one."""
    return take(handle, Excerpt.tags) is not None
