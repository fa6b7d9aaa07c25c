"""Squares, colours and piece types. They are numbers, with the values that python-chess gives them."""

from __future__ import annotations

from typing import TypeAlias

from rookroll._square_set import SquareSet as SquareSet
from rookroll.bitboards import BB_KNIGHT_ATTACKS, scan_forward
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
UNICODE_PIECE_SYMBOLS = dict(zip("PNBRQKpnbrqk", "♙♘♗♖♕♔♟♞♝♜♛♚", strict=True))

A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)
SQUARES = list(range(64))
SQUARES_180 = [square ^ A8 for square in SQUARES]

FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"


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


def square_manhattan_distance(a: Square, b: Square) -> int:
    """How many files and ranks lie between two squares, added up."""
    return abs(a % 8 - b % 8) + abs(a // 8 - b // 8)


def square_knight_distance(a: Square, b: Square) -> int:
    """How many moves a knight needs between two squares."""
    reached = {SQUARES[a]}
    moves = 0
    while SQUARES[b] not in reached:
        reached = {target for origin in reached for target in scan_forward(BB_KNIGHT_ATTACKS[origin])}
        moves += 1
    return moves


def square_mirror(square: Square) -> Square:
    """The square on the same file and the opposite rank."""
    return square ^ A8
