"""Sets of squares as 64-bit masks, in which a1 is the lowest bit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeAlias

Bitboard: TypeAlias = int

BB_EMPTY = 0
BB_ALL = (1 << 64) - 1
BB_SQUARES = [1 << index for index in range(64)]

BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

BB_FILES = [sum(BB_SQUARES[file::8]) for file in range(8)]
BB_RANKS = [sum(BB_SQUARES[first : first + 8]) for first in range(0, 64, 8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS

BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_BACKRANKS & (BB_FILE_A | BB_FILE_H)
BB_CENTER = (BB_RANK_4 | BB_RANK_5) & (BB_FILE_D | BB_FILE_E)
BB_LIGHT_SQUARES = sum(BB_FILES[::2]) ^ sum(BB_RANKS[::2])
BB_DARK_SQUARES = BB_ALL - BB_LIGHT_SQUARES


def _mask(places: Iterable[tuple[int, int]]) -> Bitboard:
    """The mask of those pairs of a file and a rank that are on the board."""
    return sum(1 << (8 * rank + file) for file, rank in places if 0 <= file < 8 and 0 <= rank < 8)


def _reached_by(steps: list[tuple[int, int]]) -> list[Bitboard]:
    return [_mask((index % 8 + right, index // 8 + up) for right, up in steps) for index in range(64)]


_NEAR = [(right, up) for right in range(-2, 3) for up in range(-2, 3)]
BB_KNIGHT_ATTACKS = _reached_by([(right, up) for right, up in _NEAR if abs(right * up) == 2])
BB_KING_ATTACKS = _reached_by([(right, up) for right, up in _NEAR if max(abs(right), abs(up)) == 1])
BB_PAWN_ATTACKS = [_reached_by([(-1, up), (1, up)]) for up in (-1, 1)]


def lsb(bb: SupportsIndex) -> int:
    """The lowest square of a mask, or -1."""
    mask = bb.__index__()
    return (mask & -mask).bit_length() - 1


def msb(bb: SupportsIndex) -> int:
    """The highest square of a mask, or -1."""
    return bb.__index__().bit_length() - 1


def popcount(bb: SupportsIndex) -> int:
    """How many squares a mask has."""
    return bb.__index__().bit_count()


def scan_forward(bb: SupportsIndex) -> Iterator[int]:
    """The squares of a mask, lowest first."""
    left = bb.__index__() & BB_ALL
    while left:
        yield (left & -left).bit_length() - 1
        left &= left - 1


def scan_reversed(bb: SupportsIndex) -> Iterator[int]:
    """The squares of a mask, highest first."""
    return reversed(list(scan_forward(bb)))


def _rays() -> list[list[Bitboard]]:
    diagonals = [_mask((file, file + offset) for file in range(8)) for offset in range(-6, 7)]
    others = [_mask((file, total - file) for file in range(8)) for total in range(1, 14)]
    rays = [[BB_EMPTY] * 64 for _ in range(64)]
    for line in BB_FILES + BB_RANKS + diagonals + others:
        squares = list(scan_forward(line))
        for a in squares:
            for b in squares:
                rays[a][b] = BB_EMPTY if a == b else line
    return rays


BB_RAYS = _rays()


def ray(a: int, b: int) -> Bitboard:
    """The whole rank, file or diagonal through two different squares. It is empty if they share none."""
    return BB_RAYS[a][b]


def between(a: int, b: int) -> Bitboard:
    """The squares of that line that lie between the two."""
    return BB_RAYS[a][b] & ((1 << max(a, b)) - (2 << min(a, b)))


def flip_vertical(bb: SupportsIndex) -> Bitboard:
    """Swaps the first rank with the eighth, and so on."""
    return int.from_bytes((bb.__index__() & BB_ALL).to_bytes(8, "little"), "big")


def flip_horizontal(bb: SupportsIndex) -> Bitboard:
    """Swaps the a-file with the h-file, and so on."""
    return sum(1 << (index ^ 7) for index in scan_forward(bb))


def flip_diagonal(bb: SupportsIndex) -> Bitboard:
    """Mirrors a mask in the diagonal from a1 to h8."""
    return _mask(divmod(index, 8) for index in scan_forward(bb))


def flip_anti_diagonal(bb: SupportsIndex) -> Bitboard:
    """Mirrors a mask in the diagonal from a8 to h1."""
    return _mask(divmod(63 - index, 8) for index in scan_forward(bb))


def _shifted(bb: Bitboard, right: int, up: int) -> Bitboard:
    staying = bb & ~sum(BB_FILES[8 - right :] if right >= 0 else BB_FILES[:-right])
    step = 8 * up + right
    return (staying << step if step >= 0 else staying >> -step) & BB_ALL


def shift_up(b: Bitboard) -> Bitboard:
    """Moves all squares one rank up."""
    return _shifted(b, 0, 1)


def shift_2_up(b: Bitboard) -> Bitboard:
    """Moves all squares two ranks up."""
    return _shifted(b, 0, 2)


def shift_down(b: Bitboard) -> Bitboard:
    """Moves all squares one rank down."""
    return _shifted(b, 0, -1)


def shift_2_down(b: Bitboard) -> Bitboard:
    """Moves all squares two ranks down."""
    return _shifted(b, 0, -2)


def shift_right(b: Bitboard) -> Bitboard:
    """Moves all squares one file towards h."""
    return _shifted(b, 1, 0)


def shift_2_right(b: Bitboard) -> Bitboard:
    """Moves all squares two files towards h."""
    return _shifted(b, 2, 0)


def shift_left(b: Bitboard) -> Bitboard:
    """Moves all squares one file towards a."""
    return _shifted(b, -1, 0)


def shift_2_left(b: Bitboard) -> Bitboard:
    """Moves all squares two files towards a."""
    return _shifted(b, -2, 0)


def shift_up_right(b: Bitboard) -> Bitboard:
    """Moves all squares one step up and towards h."""
    return _shifted(b, 1, 1)


def shift_up_left(b: Bitboard) -> Bitboard:
    """Moves all squares one step up and towards a."""
    return _shifted(b, -1, 1)


def shift_down_right(b: Bitboard) -> Bitboard:
    """Moves all squares one step down and towards h."""
    return _shifted(b, 1, -1)


def shift_down_left(b: Bitboard) -> Bitboard:
    """Moves all squares one step down and towards a."""
    return _shifted(b, -1, -1)
