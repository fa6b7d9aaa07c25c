"""Positions as NumPy arrays, for machine learning. It needs the extra `numpy`.

Everything is seen by the side to move: for Black the ranks are flipped. A position is `PLANES` planes of 8 ranks by 8
files, and a move is one of `ACTIONS` numbers, which `Board.move_to_action` and `Board.action_to_move` translate.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rookroll import _native
from rookroll._native import ACTIONS, PLANES, Board
from rookroll._query import Options, Request, Roll, Stream
from rookroll._sources import Source
from rookroll.errors import ArgumentError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Positions:
    """A batch of positions from games. Each array has a row for each."""

    planes: NDArray[np.uint8]
    """The position, in the shape (rows, PLANES, 8, 8)."""
    mask: NDArray[np.bool_]
    """Which actions are legal, or allowed by the recorded roll, in the shape (rows, ACTIONS)."""
    action: NDArray[np.int64]
    """The move that was played."""
    result: NDArray[np.float32]
    """The mover's points in the end: 1, 0.5 or 0, or NaN if the record has no result."""
    file: NDArray[np.int32]
    """The index of the source, from 0."""
    game: NDArray[np.int64]
    """The game's number in it, as in `read_table`."""
    ply: NDArray[np.int32]
    """The move's number in the game, as in `read_table`."""

    def __len__(self) -> int:
        return len(self.action)


_LAYOUT = [
    ("uint8", (PLANES, 8, 8)),
    ("bool", (ACTIONS,)),
    ("int64", ()),
    ("float32", ()),
    ("int32", ()),
    ("int64", ()),
    ("int32", ()),
]


def _arrays(buffers: Sequence[bytearray]) -> list[NDArray[Any]]:
    import numpy as np

    layout = zip(buffers, _LAYOUT, strict=False)
    return [np.frombuffer(buffer, dtype).reshape(-1, *shape) for buffer, (dtype, shape) in layout]


def encode(boards: Iterable[Board], rolls: Iterable[Roll] | None = None) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The planes and the masks of legal moves for boards, as in `Positions`. In Dice Chess each may have a roll."""
    boards = list(boards)
    rolls = [None] * len(boards) if rolls is None else list(rolls)
    if len(rolls) != len(boards):
        raise ArgumentError(f"there are {len(boards)} boards and {len(rolls)} rolls")
    planes, mask = _arrays(_native.encode(list(zip(boards, rolls, strict=True))))
    return planes, mask


def read_positions(source: Source, *, batch_size: int = 1024, **options: Unpack[Options]) -> Iterator[Positions]:
    """The position before each move of the main lines, in order, in batches of `batch_size` but for the last.

    A row takes 5.6 kB. The source and the other keywords are those of `read_games`.
    """
    return Stream(functools.partial(_batches, batch_size=batch_size), Request(source, options))


def _batches(request: Request, batch_size: int) -> Iterator[Positions]:
    feed = _native.PositionFeed(request.sources(), request.query(), batch_size)
    # Unlike a generator, a map goes on after an error.
    return map(lambda buffers: Positions(*_arrays(buffers)), feed)
