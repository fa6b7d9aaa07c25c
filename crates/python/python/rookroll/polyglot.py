"""Polyglot opening books, under the names of `chess.polyglot`."""

from __future__ import annotations

import bisect
import mmap
import os
import random as _random
import struct
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, NamedTuple, Protocol

from rookroll._native import Board, Move

if TYPE_CHECKING:
    from typing_extensions import Self

_ENTRY = struct.Struct(">QHHI")


class _Random(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


def zobrist_hash(board: Board) -> int:
    """The key by which books know a position."""
    return board.zobrist_hash()


class Entry(NamedTuple):
    """A move of a book. Its `weight` says how often to play it, against the position's other moves."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader:
    """A book as a sequence of its entries, in the order of their keys. Only the parts in use are read."""

    def __init__(self, filename: str | os.PathLike[str]) -> None:
        with open(filename, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size % _ENTRY.size:
                raise OSError(f"{os.fspath(filename)} is cut off, compressed, or not a Polyglot book")
            # An empty file cannot be mapped.
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""

    def close(self) -> None:
        """Closes the file."""
        if isinstance(self._bytes, mmap.mmap):
            self._bytes.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._bytes) // _ENTRY.size

    def __getitem__(self, index: int) -> Entry:
        key, bits, weight, learn = _ENTRY.unpack_from(self._bytes, range(len(self))[index] * _ENTRY.size)
        promotion = bits >> 12 & 7
        return Entry(
            key, bits, weight, learn, Move(bits >> 6 & 63, bits & 63, promotion + 1 if 0 < promotion < 6 else None)
        )

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=entry.weight)

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry with this key or a greater one."""
        offsets = range(0, len(self._bytes), _ENTRY.size)
        return bisect.bisect_left(offsets, key, key=lambda offset: _ENTRY.unpack_from(self._bytes, offset)[0])

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries for a key, or those that are legal on a board, with castling as that writes it."""
        key = board.zobrist_hash() if isinstance(board, Board) else board
        for index in range(self.bisect_key_left(key), self.bisect_key_left(key + 1)):
            entry = self[index]
            if isinstance(board, Board):
                if not board.is_legal(entry.move):
                    continue
                entry = entry._replace(move=board.parse_uci(entry.move.uci()))
            if entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def _some(self, board: Board | int, minimum_weight: int, exclude_moves: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves))
        if not entries:
            raise IndexError("the book has no such move for this position")
        return entries

    def find(self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()) -> Entry:
        """The heaviest entry. It raises `IndexError` if there is none."""
        return max(self._some(board, minimum_weight, exclude_moves), key=lambda entry: entry.weight)

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """As `find`, but it gives `default` if there is none."""
        entries = self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        return max(entries, key=lambda entry: entry.weight, default=default)

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _Random | None = None,
    ) -> Entry:
        """One of the entries, all equally likely. It raises `IndexError` if there is none."""
        chosen, *others = self._some(board, minimum_weight, exclude_moves)
        # One draw for each entry, so that a seeded script picks what it picks with python-chess.
        for earlier, entry in enumerate(others, 1):
            if (random or _random).randint(0, earlier) == earlier:
                chosen = entry
        return chosen

    def weighted_choice(
        self, board: Board | int, *, exclude_moves: Container[Move] = (), random: _Random | None = None
    ) -> Entry:
        """One of the entries, each as likely as its weight says. It raises `IndexError` if there is none."""
        entries = self._some(board, 1, exclude_moves)
        ticket = (random or _random).randint(0, sum(entry.weight for entry in entries) - 1)
        for entry in entries:
            ticket -= entry.weight
            if ticket < 0:
                break
        return entry


def open_reader(path: str | os.PathLike[str]) -> MemoryMappedReader:
    """Opens a book."""
    return MemoryMappedReader(path)
