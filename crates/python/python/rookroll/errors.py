"""The package's exceptions. All are `ValueError`s that say what is wrong and, where there is one, the place."""

from __future__ import annotations


class _Finding(Exception):
    cause: str
    """What is wrong, as a sentence."""
    token: str | None
    """The text at fault."""
    line: int | None
    """Its line, from 1."""
    column: int | None
    """Its column in characters, from 1."""
    game: int | None
    """The game's place in its file, from 1."""
    file: str | None
    """The file's name."""

    def __init__(
        self,
        cause: str,
        token: str | None = None,
        line: int | None = None,
        column: int | None = None,
        game: int | None = None,
        file: str | None = None,
    ) -> None:
        super().__init__(cause, token, line, column, game, file)
        self.cause = cause
        self.token = token
        self.line = line
        self.column = column
        self.game = game
        self.file = file

    def __str__(self) -> str:
        numbers = {"game": self.game, "line": self.line, "column": self.column}
        place = [f"{name} {number}" for name, number in numbers.items() if number is not None]
        parts = [self.file, ", ".join(place), None if self.token is None else repr(self.token[:120]), self.cause]
        return ": ".join(part for part in parts if part)


class RookrollError(_Finding, ValueError):
    """The base of the package's errors. It has `cause`, and `token`, `line`, `column`, `game` and `file` or `None`."""


class ArgumentError(RookrollError):
    """An argument has no meaning, such as square 64 or an unknown filter."""


class FenError(RookrollError):
    """A text is not the FEN of a position."""


class PositionError(FenError):
    """The pieces make no position of the game, as when a king is missing."""


class MoveError(RookrollError):
    """The base of the three reasons to refuse a move."""


class InvalidMoveError(MoveError):
    """A text is not a move."""


class IllegalMoveError(MoveError):
    """A move cannot be played in this position, or with this roll."""


class AmbiguousMoveError(MoveError):
    """A text fits more than one move."""


class PgnError(RookrollError):
    """A game is faulty, or a file is of a kind that cannot be read."""


class LibraryError(RookrollError):
    """The library cannot be read or written, or lacks a game or a collection."""


class SiteError(RookrollError):
    """Lichess or Chess.com has given no games, as for an unknown user."""


class UnreachableError(SiteError):
    """The network or the site has failed, so a later try may succeed."""


class PgnWarning(_Finding, UserWarning):
    """A faulty game was passed over, or the reader forgave something. It has the fields of a `RookrollError`."""


class BytesWanted(Exception):
    """How a native reader asks for more of a Python file: with the function that reads, and where to reply.

    It never leaves the package.
    """
