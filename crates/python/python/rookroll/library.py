"""The library of games that Python shares with the program and its server."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rookroll import _accounts
from rookroll._accounts import Fetched as Fetched
from rookroll._native import DataFolder, Drill, Game, ImportFeed, RepertoireCheck
from rookroll._query import Options, Request, Stream
from rookroll._records import build
from rookroll._sources import Folder, Source
from rookroll.coach import Findings, findings, own_names
from rookroll.errors import ArgumentError, PgnError
from rookroll.pgn import games_of
from rookroll.practice import Due, Practice
from rookroll.reviews import Review, _review

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Imported:
    """How many games were new, gave a kept one more moves, tags or notes, or held nothing new."""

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
        request = self._request(source, options)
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
        return [
            build(Listed, json.loads(row), id=id, is_played=is_played, has_notes=has_notes)
            for id, row, is_played, has_notes in found
        ]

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

    def _request(self, source: Source, options: Options) -> Request:
        return Request(source, {"data": self.folder, **options})

    def keep_repertoire(self, name: str, source: Source | Game, *, color: bool | None = None) -> int:
        """Keeps a repertoire in place of any of that name, puts its positions on the schedule, and counts them.

        It is for the side `color`, or else for the side that each chapter names or its shape suggests. One that
        comes from a single file follows later edits of that file.
        """
        if isinstance(source, Game):
            return self._folder.keep_repertoire(name, [source], color, None)
        request = self._request(source, {})
        return self._folder.keep_repertoire(name, list(games_of(request)), color, request.only_file())

    def _follow_files(self) -> None:
        """Reads each repertoire's file again. One whose file has gone, or holds none now, stays as it was."""
        for name, _, color, file in self._folder.repertoires():
            with contextlib.suppress(OSError, PgnError, ArgumentError):
                if file:
                    chapters = list(games_of(Request(Path(file), {"errors": "skip"})))
                    self._folder.keep_repertoire(name, chapters, color, file)

    def repertoires(self) -> dict[str, int]:
        """The name of each kept repertoire, with the number of its positions."""
        self._follow_files()
        return {name: positions for name, positions, _, _ in self._folder.repertoires()}

    def forget_repertoire(self, name: str) -> bool:
        """Takes a repertoire off the schedule, and says whether there was one of that name."""
        return self._folder.forget_repertoire(name)

    def check_repertoire(
        self, source: Source, me: str | Iterable[str] | None = None, **options: Unpack[Options]
    ) -> Findings:
        """Finds where games leave the kept repertoires. Those that are not by `me` show only unanswered replies."""
        request = self._request(source, options)
        self._follow_files()
        check = RepertoireCheck(self._folder.repertoire(), own_names(me, request))
        for game in games_of(request):
            check.add(game)
        return findings(check.finish())

    def due(self) -> Due:
        """How many positions are due today."""
        self._follow_files()
        return build(Due, json.loads(self._folder.due()))

    def practice(
        self, source: Source | None = None, *, color: bool | None = None, me: str | Iterable[str] | None = None
    ) -> Practice:
        """Starts on what is due today, or on a source's puzzles, repertoire of `color`, or marked mistakes of `me`."""
        if source is None:
            self._follow_files()
            return Practice(Drill.due(self._folder))
        request = self._request(source, {})
        return Practice(Drill.of_games(self._folder, list(games_of(request)), color, own_names(me, request)))

    def puzzles(
        self, *, dice: bool = False, rating: tuple[int, int] | None = None, themes: Iterable[str] = ()
    ) -> Practice:
        """Starts on the built-in puzzles of chess or of Dice Chess, near a rating that follows the solver."""
        return Practice(
            Drill.of_puzzles(self._folder, dice, rating, [themes] if isinstance(themes, str) else list(themes))
        )

    def export_cards(self) -> str:
        """The schedule, the repertoires and the solver's ratings as JSON, for another device."""
        return self._folder.export_cards()

    def import_cards(self, text: str) -> int:
        """Merges such an export into this library, and counts the cards that it took."""
        return self._folder.import_cards(text)
