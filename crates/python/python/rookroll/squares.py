"""Squares, colours and piece types. They are numbers, with the values that python-chess gives them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from typing import SupportsIndex, TypeAlias

from rookroll.errors import ArgumentError

Color: TypeAlias = bool
PieceType: TypeAlias = int
Square: TypeAlias = int

WHITE = True
BLACK = False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

# They are also the faces of the die.
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
PIECE_TYPES = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING]
PIECE_SYMBOLS = [None, *"pnbrqk"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]

A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)
SQUARES = list(range(64))
BB_SQUARES = [1 << square for square in SQUARES]

FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"

_ALL = (1 << 64) - 1
_MASKS: dict[object, int] = dict(enumerate(BB_SQUARES))


def piece_symbol(piece_type: PieceType) -> str:
    """A piece type's letter, in lower case."""
    return str(PIECE_SYMBOLS[piece_type])


def piece_name(piece_type: PieceType) -> str:
    """A piece type's English name."""
    return str(PIECE_NAMES[piece_type])


def square(file_index: int, rank_index: int) -> Square:
    """The square on a file and a rank, both from 0."""
    return 8 * rank_index + file_index


def parse_square(name: str) -> Square:
    """The square with a name such as `e4`."""
    if name not in SQUARE_NAMES:
        raise ArgumentError("a square is a letter from a to h and a digit from 1 to 8", str(name))
    return SQUARE_NAMES.index(name)


def square_name(square: Square) -> str:
    """A square's name, such as `e4`."""
    return SQUARE_NAMES[square]


def square_file(square: Square) -> int:
    """A square's file, from 0."""
    return square % 8


def square_rank(square: Square) -> int:
    """A square's rank, from 0."""
    return square // 8


def square_distance(a: Square, b: Square) -> int:
    """How many moves a king needs between two squares."""
    return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8))


def square_mirror(square: Square) -> Square:
    """The square on the same file and the opposite rank."""
    return square ^ A8


class SquareSet(AbstractSet[Square]):
    """A set of squares that cannot be changed, made of squares or of a `mask` in which a1 is the lowest bit."""

    __slots__ = ("mask",)

    def __init__(self, squares: SupportsIndex | Iterable[Square] = 0) -> None:
        if hasattr(squares, "__index__"):
            self.mask: int = squares.__index__() & _ALL
        else:
            self.mask = sum({BB_SQUARES[square] for square in squares})

    def __contains__(self, square: object) -> bool:
        return bool(self.mask & _MASKS.get(square, 0))

    def __iter__(self) -> Iterator[Square]:
        left = self.mask
        while left:
            yield (left & -left).bit_length() - 1
            left &= left - 1

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __index__(self) -> int:
        return self.mask

    def __and__(self, other: SupportsIndex | Iterable[Square]) -> SquareSet:
        return SquareSet(self.mask & SquareSet(other).mask)

    def __or__(self, other: SupportsIndex | Iterable[Square]) -> SquareSet:  # type: ignore[override]
        return SquareSet(self.mask | SquareSet(other).mask)

    def __xor__(self, other: SupportsIndex | Iterable[Square]) -> SquareSet:  # type: ignore[override]
        return SquareSet(self.mask ^ SquareSet(other).mask)

    def __sub__(self, other: SupportsIndex | Iterable[Square]) -> SquareSet:
        return SquareSet(self.mask & ~SquareSet(other).mask)

    def __invert__(self) -> SquareSet:
        return SquareSet(~self.mask)

    def __eq__(self, other: object) -> bool:
        return self.mask == other if isinstance(other, int) else super().__eq__(other)

    def __repr__(self) -> str:
        return f"SquareSet({self.mask:#018x})"

    def __str__(self) -> str:
        rows = (("1" if square(file, rank) in self else "." for file in range(8)) for rank in reversed(range(8)))
        return "\n".join(" ".join(row) for row in rows)

    def __reduce__(self) -> tuple[type[SquareSet], tuple[int]]:
        return SquareSet, (self.mask,)

    def tolist(self) -> list[bool]:
        """For each of the 64 squares, whether the set holds it."""
        return [square in self for square in SQUARES]
