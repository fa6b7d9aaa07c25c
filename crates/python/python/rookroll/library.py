"""The library of games that Python shares with the program and its server."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rookroll import _accounts
from rookroll._accounts import Fetched as Fetched
from rookroll._native import DataFolder, Game, ImportFeed
from rookroll._query import Options, Request, Stream
from rookroll._sources import Folder, Source
from rookroll.reviews import Review, _review

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Imported:
    """How many games were new, gave a kept one more moves or notes, or held nothing new."""

    added: int
    updated: int
    skipped: int


@dataclass(frozen=True)
class Listed:
    """A kept game as a list shows it. What its tags do not say is `None`."""

    id: str
    """It never changes."""
    white: str | None
    black: str | None
    white_elo: int | None
    black_elo: int | None
    result: str
    date: str | None
    event: str | None
    variant: str | None
    eco: str | None
    opening: str | None
    is_played: bool
    """Whether it was played in Rookroll."""
    has_notes: bool


class Library:
    """The games in a folder, which by default is `ROOKROLL_DATA` or else the program's own. The first write makes it.

    Each change is committed when its call returns. Other threads and programs may use the library at the same time.
    To read its games, give `"library:"` or `"library:NAME"` to `read_games`, `read_table` or `read_positions`.
    """

    def __init__(self, folder: Folder | None = None) -> None:
        self._folder = DataFolder(folder)

    @property
    def folder(self) -> Path:
        """Where it is kept."""
        return Path(self._folder.path)

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (str(self.folder),)

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})"

    def import_games(self, source: Source, into: str | None = None, **options: Unpack[Options]) -> Imported:
        """Keeps games in a collection, each only once. The source and the keywords are those of `read_games`.

        If it raises, the games before the fault are kept, and another call adds only the rest.
        """
        options.setdefault("data", self.folder)
        request = Request(source, options)
        batches = list(Stream(lambda _: ImportFeed(request.sources(), request.query(), self._folder, into), request))
        return Imported(*map(sum, zip((0, 0, 0), *batches, strict=True)))

    def fetch(self, account: str, progress: Callable[[Fetched], object] | None = None) -> Fetched:
        """Brings the new games of `lichess:USER` or `chesscom:USER` into the collection of that name.

        `progress` is called as games arrive. After an error or Ctrl-C they stay, and the next call goes on from there.
        """
        return _accounts.fetch(self._folder, account, progress)

    def add(self, game: Game, collection: str = "Imported") -> str:
        """Keeps one game, and gives its id. If a copy is kept already, that gains its moves and notes."""
        return self._folder.add(game, collection)

    def search(self, query: str = "", *, collection: str | None = None, limit: int | None = None) -> list[Listed]:
        """The games that fit words and filters such as `reti player:smith elo:2000..`, newest first."""
        found = self._folder.search(query, collection, sys.maxsize if limit is None else max(limit, 0))
        rows = [
            json.loads(row) | {"id": id, "is_played": played, "has_notes": noted} for id, row, played, noted in found
        ]
        return [Listed(**{each.name: row.get(each.name) for each in fields(Listed)}) for row in rows]

    def game(self, id: str) -> Game:
        """A kept game with its notes. Edit it, and give it to `save_notes`."""
        return self._folder.game(id)

    def save_notes(self, game: Game) -> None:
        """Keeps the edits of a game that `game` has given, beside the game as it was played.

        They are merged with what others have saved since, so nobody's notes are wiped.
        """
        self._folder.save_notes(game)

    def review(self, game: Game, *, nodes: int | None = None, threads: int | None = None) -> Review:
        """The kept review of any game. It is made and kept first if there is none, or only one with fewer `nodes`."""
        return _review(*self._folder.review(game, nodes, threads))

    def delete(self, id: str) -> None:
        """Deletes a game with its notes and its review."""
        self._folder.delete(id)

    def collections(self) -> dict[str, int]:
        """The name of each collection, with the number of its games."""
        return dict(self._folder.collections())

    def rename_collection(self, old: str, new: str) -> None:
        """Gives a collection another name."""
        self._folder.rename_collection(old, new)

    def delete_collection(self, name: str) -> int:
        """Deletes a collection and those of its games that are in no other, and gives their number."""
        return self._folder.delete_collection(name)
