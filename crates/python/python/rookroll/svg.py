"""Pictures, under the names of `chess.svg`. They have Rookroll's own pieces and colours."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass

from rookroll._native import BaseBoard, Move, Piece, draw_piece
from rookroll._square_set import IntoSquareSet, SquareSet
from rookroll.bitboards import BB_LIGHT_SQUARES
from rookroll.squares import SQUARES, Color, Square, parse_square, square_name

_COLOR_NAMES = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}
_COLOR_LETTERS = {name: letter for letter, name in _COLOR_NAMES.items()}


@dataclass
class Arrow:
    """An arrow, or a ring if `tail` is `head`. PGN knows the colours green, red, yellow and blue; a picture, any."""

    tail: Square
    head: Square
    _: KW_ONLY
    color: str = "green"

    def pgn(self) -> str:
        """Its text in `[%cal]` or `[%csl]`, such as `Ge2e4`."""
        head = "" if self.head == self.tail else square_name(self.head)
        return f"{_COLOR_LETTERS.get(self.color, 'G')}{square_name(self.tail)}{head}"

    @classmethod
    def from_pgn(cls, pgn: str) -> Arrow:
        """The reverse of `pgn`."""
        squares = pgn[1:] if pgn[:1] in _COLOR_NAMES else pgn
        color = _COLOR_NAMES.get(pgn[:1], "green")
        return cls(parse_square(squares[:2]), parse_square(squares[2:] or squares[:2]), color=color)

    def __str__(self) -> str:
        return self.pgn()


def _as_arrow(arrow: Arrow | tuple[Square, Square]) -> Arrow:
    return Arrow(*arrow) if isinstance(arrow, tuple | list) else arrow


class SvgWrapper(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return self


def piece(piece: Piece, size: int | None = None) -> str:
    """One piece, so many pixels wide."""
    return SvgWrapper(draw_piece(piece, size))


def board(
    board: BaseBoard | None = None,
    *,
    orientation: Color = True,
    lastmove: Move | None = None,
    check: Square | None = None,
    arrows: Iterable[Arrow | tuple[Square, Square]] = (),
    fill: Mapping[Square, str] | None = None,
    squares: IntoSquareSet | None = None,
    size: int | None = None,
    coordinates: bool = True,
    colors: Mapping[str, str] | None = None,
    flipped: bool = False,
    borders: bool = False,
    style: str | None = None,
) -> str:
    """A board, so many pixels wide, with `orientation`'s side at the bottom.

    `lastmove` and the square in `check` are tinted, `fill` gives squares colours of CSS, and `squares` are crossed.
    `colors` may replace "square light", "square dark", each of those with " lastmove", "margin", "coord", and
    "arrow green" and the like. `style` is a style sheet. The frame is there if `coordinates` or `borders` is true.
    """
    colors = colors or {}
    shades = {square: "square light" if BB_LIGHT_SQUARES >> square & 1 else "square dark" for square in SQUARES}
    moved = [lastmove.from_square, lastmove.to_square] if lastmove else []
    tints = [(square, colors[name]) for square in moved if (name := f"{shades[square]} lastmove") in colors]
    marks = {
        "orientation": bool(orientation) != bool(flipped),
        "lastmove": lastmove,
        "check": check,
        "arrows": [(each.tail, each.head, _paint(each, colors)) for each in map(_as_arrow, arrows)],
        "squares": [(square, colors[shade]) for square, shade in shades.items() if shade in colors],
        "fills": [*tints, *(fill or {}).items()],
        "crosses": SquareSet(squares or 0).mask,
        "size": size,
        "has_frame": bool(coordinates or borders),
        "frame": colors.get("margin"),
        "coordinates": colors.get("coord") if coordinates else "transparent",
        "css": style or "",
    }
    return SvgWrapper((board or BaseBoard(None))._styled_svg(marks))


def _paint(arrow: Arrow, colors: Mapping[str, str]) -> str:
    """A colour of CSS, or the letter of one of PGN's."""
    return colors.get(f"arrow {arrow.color}") or _COLOR_LETTERS.get(arrow.color, arrow.color)
