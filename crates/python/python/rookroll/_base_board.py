# mypy: disable-error-code="misc"
"""The methods of `BaseBoard` that are written in Python."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from rookroll import _native
from rookroll._extending import extends
from rookroll._square_set import IntoSquareSet, SquareSet
from rookroll.bitboards import scan_forward
from rookroll.squares import FILE_NAMES, RANK_NAMES, STARTING_BOARD_FEN, Color, PieceType, Square, square

if TYPE_CHECKING:
    from rookroll._native import BaseBoard

_B = TypeVar("_B", bound="BaseBoard")


@extends(_native.BaseBoard)
class BaseBoardMethods:
    @classmethod
    def empty(cls: type[_B]) -> _B:
        """A board with no pieces, to be filled by `set_piece_at`."""
        return cls(None)

    @classmethod
    def from_chess960_pos(cls: type[_B], scharnagl: int) -> _B:
        """The Chess960 start with this number, from 0 to 959."""
        board = cls(None)
        board.set_chess960_pos(scharnagl)
        return board

    def reset_board(self: BaseBoard) -> None:
        """Puts the pieces on their usual starting squares."""
        self.set_board_fen(STARTING_BOARD_FEN)

    def clear_board(self: BaseBoard) -> None:
        """Removes all pieces."""
        self.set_piece_map({})

    def pieces(self: BaseBoard, piece_type: PieceType, color: Color) -> SquareSet:
        """The squares of one side's pieces of one type."""
        return SquareSet(self.pieces_mask(piece_type, color))

    def attacks(self: BaseBoard, square: Square) -> SquareSet:
        """The squares that the piece on a square attacks, pinned or not."""
        return SquareSet(self.attacks_mask(square))

    def attackers(self: BaseBoard, color: Color, square: Square, occupied: IntoSquareSet | None = None) -> SquareSet:
        """That side's pieces that attack a square, pinned or not. Only the `occupied` squares block, if given."""
        return SquareSet(self.attackers_mask(color, square, occupied))

    def pin(self: BaseBoard, color: Color, square: Square) -> SquareSet:
        """The line along which a square is pinned to that side's king, or all squares if it is not."""
        return SquareSet(self.pin_mask(color, square))

    def apply_transform(self: BaseBoard, f: Callable[[int], int]) -> None:
        """Moves the pieces as a function such as `flip_horizontal` moves the squares of a mask."""
        pieces = self.piece_map().items()
        self.set_piece_map({target: piece for origin, piece in pieces for target in scan_forward(f(1 << origin))})

    def transform(self: _B, f: Callable[[int], int]) -> _B:
        """A new board on which `apply_transform` has been done."""
        board = self.copy()
        board.apply_transform(f)
        return board

    def mirror(self: _B) -> _B:
        """A new board with the ranks flipped and the colours swapped."""
        board = self.copy()
        board.apply_mirror()
        return board

    def copy(self: _B) -> _B:
        """A board of its own with the same pieces."""
        board = type(self)(None)
        board._copy_from(self)
        return board

    def __copy__(self: _B) -> _B:
        return self.copy()

    def __deepcopy__(self: _B, memo: object) -> _B:
        return self.copy()

    def __reduce__(self: BaseBoard) -> tuple[Any, ...]:
        state = {"stretches": self._stored(), "attributes": getattr(self, "__dict__", {})}
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self: BaseBoard, state: Any) -> None:
        # Version 0.1.0 stored a single stretch of moves, as a tuple.
        if isinstance(state, tuple):
            state = {"stretches": [state], "attributes": {}}
        self._restore(state["stretches"])
        for name, value in state["attributes"].items():
            setattr(self, name, value)

    def unicode(
        self: BaseBoard,
        *,
        invert_color: bool = False,
        borders: bool = False,
        empty_square: str = "⭘",
        orientation: Color = True,
    ) -> str:
        """The pieces as figurines, with that side at the bottom. `borders` adds a grid and the coordinates."""
        files = range(8) if orientation else range(7, -1, -1)
        rows = {}
        for rank in reversed(files):
            pieces = [self.piece_at(square(file, rank)) for file in files]
            rows[rank] = [
                piece.unicode_symbol(invert_color=invert_color) if piece else empty_square for piece in pieces
            ]
        if not borders:
            return "\n".join(" ".join(row) for row in rows.values())
        rule = "  " + "-" * 17 + "\n"
        grid = "".join(f"{RANK_NAMES[rank]} |{'|'.join(row)}|\n{rule}" for rank, row in rows.items())
        return f"{rule}{grid}   {' '.join(FILE_NAMES[file] for file in files)}"

    def __str__(self: BaseBoard) -> str:
        rows = self.board_fen().translate({ord(str(gap)): "." * gap for gap in range(1, 9)}).split("/")
        return "\n".join(" ".join(row) for row in rows)

    def __repr__(self: BaseBoard) -> str:
        return f"{type(self).__name__}({self.board_fen()!r})"

    def _repr_svg_(self: BaseBoard) -> str:
        return self.svg()
