"""Syzygy endgame tables, under the names of `chess.syzygy`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from rookroll._native import Board, Tables

if TYPE_CHECKING:
    from typing_extensions import Self


class MissingTableError(KeyError):
    """No table in the folders has a position, as when it has castling rights or too many pieces."""


class Tablebase:
    """The tables of some folders. A probe raises `MissingTableError` where they have no answer."""

    def __init__(self) -> None:
        self._folders: list[str] = []
        self._tables: Tables | None = None

    def add_directory(self, directory: str | os.PathLike[str]) -> int:
        """Opens the tables of one more folder, and counts the new files. It raises `OSError` if it has none."""
        folders = [*self._folders, os.path.abspath(directory)]
        known = self._tables.file_count() if self._tables else 0
        self._tables = Tables(os.pathsep.join(folders))
        self._folders = folders
        return self._tables.file_count() - known

    def _open_tables(self) -> Tables:
        if self._tables is None:
            raise MissingTableError("no folder of Syzygy tables is open")
        return self._tables

    def probe_wdl(self, board: Board) -> int:
        """For the side to move, 2 for a win, 0 for a draw and -2 for a loss; 1 and -1 if the 50-move rule spoils it."""
        return self._open_tables().wdl(board)

    def probe_dtz(self, board: Board) -> int:
        """The plies to the next capture or pawn move with best play: positive for a win, and 0 for a draw."""
        return self._open_tables().dtz(board)

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """As `probe_wdl`, but it gives `default` where the tables have no answer."""
        try:
            return self.probe_wdl(board)
        except MissingTableError:
            return default

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """As `probe_dtz`, but it gives `default` where the tables have no answer."""
        try:
            return self.probe_dtz(board)
        except MissingTableError:
            return default

    def close(self) -> None:
        """Closes the files."""
        self._folders = []
        self._tables = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_tablebase(directory: str | os.PathLike[str]) -> Tablebase:
    """Opens the tables of a folder."""
    tablebase = Tablebase()
    tablebase.add_directory(directory)
    return tablebase
