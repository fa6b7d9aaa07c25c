# mypy: disable-error-code="misc"
"""The methods of `Board` that are written in Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal, TypeVar

from rookroll import _epd, _native
from rookroll._base_board import BaseBoardMethods
from rookroll._extending import extends
from rookroll._square_set import IntoSquareSet, SquareSet
from rookroll.bitboards import BB_ALL, msb
from rookroll.errors import ArgumentError
from rookroll.outcome import Outcome, Termination
from rookroll.squares import PAWN, STARTING_FEN, piece_symbol, square_name
from rookroll.status import Status

if TYPE_CHECKING:
    from rookroll._native import Board, Move
    from rookroll._query import Rule

_B = TypeVar("_B", bound="Board")
EnPassant = Literal["legal", "fen", "xfen"]


def _of_same_class(model: _B, content: Board) -> _B:
    board = type(model)(None)
    board._copy_from(content)
    return board


class PseudoLegalMoveGenerator:
    """The moves that go the way the pieces do, even if they leave the king in check."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def count(self) -> int:
        """How many there are."""
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(self)

    def __iter__(self) -> Iterator[Move]:
        return self.board.generate_pseudo_legal_moves()

    def __contains__(self, move: Move) -> bool:
        return self.board.is_pseudo_legal(move)

    def __repr__(self) -> str:
        texts = (self.board.san(move) if self.board.is_legal(move) else move.uci() for move in self)
        return f"<PseudoLegalMoveGenerator ({', '.join(texts)})>"


@extends(_native.Board)
class MoveMethods:
    """Listing and spelling moves."""

    @property
    def pseudo_legal_moves(self: Board) -> PseudoLegalMoveGenerator:
        """The `legal_moves`, and those that would leave the king in check."""
        return PseudoLegalMoveGenerator(self)

    def generate_pseudo_legal_captures(
        self: Board, from_mask: IntoSquareSet = BB_ALL, to_mask: IntoSquareSet = BB_ALL
    ) -> Iterator[Move]:
        """Those of `generate_pseudo_legal_moves` that capture."""
        return iter([move for move in self.generate_pseudo_legal_moves(from_mask, to_mask) if self.is_capture(move)])

    def generate_pseudo_legal_ep(
        self: Board, from_mask: IntoSquareSet = BB_ALL, to_mask: IntoSquareSet = BB_ALL
    ) -> Iterator[Move]:
        """Those of `generate_pseudo_legal_moves` that capture en passant."""
        return iter([move for move in self.generate_pseudo_legal_moves(from_mask, to_mask) if self.is_en_passant(move)])

    def generate_legal_ep(
        self: Board, from_mask: IntoSquareSet = BB_ALL, to_mask: IntoSquareSet = BB_ALL
    ) -> Iterator[Move]:
        """Those of `generate_legal_moves` that capture en passant."""
        return iter([move for move in self.generate_legal_moves(from_mask, to_mask) if self.is_en_passant(move)])

    def generate_castling_moves(
        self: Board, from_mask: IntoSquareSet = BB_ALL, to_mask: IntoSquareSet = BB_ALL
    ) -> Iterator[Move]:
        """Those of `generate_legal_moves` that castle."""
        return iter([move for move in self.generate_legal_moves(from_mask, to_mask) if self.is_castling(move)])

    def has_pseudo_legal_en_passant(self: Board) -> bool:
        """Whether a pawn stands ready to capture en passant, even if that would expose its king."""
        return any(self.generate_pseudo_legal_ep())

    def is_into_check(self: Board, move: Move) -> bool:
        """Whether a pseudo-legal move would leave its king in check."""
        return self.is_pseudo_legal(move) and not self.is_legal(move)

    def lan(self: Board, move: Move) -> str:
        """A move in long algebraic notation, such as `Ng1-f3`."""
        san = self.san(move)
        if not move or self.is_castling(move):
            return san
        piece_type = self.piece_type_at(move.from_square) or PAWN
        letter = "" if piece_type == PAWN else piece_symbol(piece_type).upper()
        from_target_on = san[san.rindex(square_name(move.to_square)) :]
        return f"{letter}{square_name(move.from_square)}{'x' if self.is_capture(move) else '-'}{from_target_on}"

    def variation_san(self: Board, variation: Iterable[Move]) -> str:
        """A line of legal moves from here with their numbers, such as `1. e4 e5 2. Nf3`."""
        board = self.copy(stack=False)
        words: list[str] = []
        for move in variation:
            number = f"{board.fullmove_number}. " if board.turn else f"{board.fullmove_number}..."
            if words and (board.unspent or not board.turn):
                number = ""
            words.append(number + board.san_and_push(board.parse_uci(move.uci())))
        return " ".join(words)

    def xboard(self: Board, move: Move, chess960: bool | None = None) -> str:
        """A move's text for the XBoard protocol, which has `O-O` and `O-O-O` in Chess960."""
        if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
            return "O-O" if self.is_kingside_castling(move) else "O-O-O"
        return move.xboard()

    def parse_xboard(self: Board, xboard: str) -> Move:
        """The same as `parse_san`, which reads that form too."""
        return self.parse_san(xboard)

    def push_xboard(self: Board, san: str) -> Move:
        """The same as `push_san`."""
        return self.push_san(san)


@extends(_native.Board)
class BoardMethods(BaseBoardMethods):
    """Making, judging and writing positions."""

    @classmethod
    def empty(cls: type[_B], *, chess960: bool = False, dice: Rule | None = None) -> _B:
        """A board with no pieces, to be filled by `set_piece_at`."""
        return cls(None, chess960=chess960, dice=dice) if dice else cls(None, chess960=chess960)

    @classmethod
    def from_epd(cls: type[_B], epd: str, *, chess960: bool = False) -> tuple[_B, dict[str, _epd.Operand]]:
        """The board of a line of EPD, and its operations as `set_epd` gives them."""
        board = cls.empty(chess960=chess960)
        return board, board.set_epd(epd)

    def reset(self: Board) -> None:
        """Goes back to the usual start, and forgets the moves."""
        self.set_fen(STARTING_FEN)

    def copy(self: _B, *, stack: bool | int = True) -> _B:
        """A copy with all of the moves, none, or so many of the last."""
        copy = self._copy(None if stack is True else stack)
        return copy if type(self) is _native.Board else _of_same_class(self, copy)

    def root(self: _B) -> _B:
        """A copy as it was before the first move."""
        return _of_same_class(self, self._root())

    def apply_transform(self: Board, f: Callable[[int], int]) -> None:
        """Moves the pieces and the rights as a function such as `flip_horizontal` moves the squares of a mask."""
        BaseBoardMethods.apply_transform(self, f)
        self.castling_rights = f(self.castling_rights)
        passed = self.ep_square
        self.ep_square = None if passed is None else msb(f(1 << passed))

    def status(self: Board) -> Status:
        """All the reasons why no game leads to this position, or `STATUS_VALID`."""
        return Status(self._status())

    def is_valid(self: Board) -> bool:
        """Whether `status` finds nothing wrong."""
        return not self._status()

    def checkers(self: Board) -> SquareSet:
        """The pieces that give check. Of Dice Chess, only the game with two dice has check."""
        return SquareSet(self.checkers_mask())

    def outcome(self: Board, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, or `None`. With `claim_draw`, a draw that may be claimed ends it too."""
        ending = self._ending(claim_draw)
        return None if ending is None else Outcome(Termination(ending[0]), ending[1])

    def chess960_pos(
        self: Board, *, ignore_turn: bool = False, ignore_castling: bool = False, ignore_counters: bool = True
    ) -> int | None:
        """The number of the Chess960 start that this is, or `None`."""
        is_start = (
            self.ep_square is None
            and (ignore_turn or self.turn)
            and (ignore_castling or self.clean_castling_rights() == self.rooks)
            and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
        )
        return _native.BaseBoard.chess960_pos(self) if is_start else None

    def shredder_fen(self: Board, *, en_passant: EnPassant = "legal") -> str:
        """The FEN with the files of the rooks as its castling rights."""
        return self.fen(shredder=True, en_passant=en_passant)

    def castling_xfen(self: Board) -> str:
        """The castling rights as `fen` has them."""
        return self.fen().split()[2]

    def castling_shredder_fen(self: Board) -> str:
        """The castling rights as `shredder_fen` has them."""
        return self.shredder_fen().split()[2]

    def epd(
        self: Board,
        operations: Mapping[str, _epd.Given] | None = None,
        *,
        shredder: bool = False,
        en_passant: EnPassant = "legal",
        **more: _epd.Given,
    ) -> str:
        """The FEN without its two counters, and with operations such as `bm=move` or `id="name"`."""
        if self.unspent:
            raise ArgumentError("EPD has no place for the unspent dice of a turn that has begun; `fen` has")
        position = self.fen(shredder=shredder, en_passant=en_passant).rsplit(" ", 2)[0]
        return position + _epd.write(self, {**(operations or {}), **more}) if operations or more else position

    def set_epd(self: Board, epd: str) -> dict[str, _epd.Operand]:
        """Sets the position of a line of EPD, and gives its operations. `bm`, `am` and `pv` are lists of moves."""
        fen, operations = _epd.read(self, epd)
        self.set_fen(fen)
        return operations

    def __repr__(self: Board) -> str:
        chess960 = ", chess960=True" if self.chess960 else ""
        dice = f", dice={self.dice!r}" if self.dice else ""
        return f"{type(self).__name__}({self.fen()!r}{chess960}{dice})"
