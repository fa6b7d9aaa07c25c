"""The visitors that write PGN."""

from __future__ import annotations

import abc
import io
from typing import IO, TypeVar

from rookroll._native import Board, Game, Move
from rookroll._visitors import SKIP, BaseVisitor, SkipType

_T = TypeVar("_T")


class _Exporter(BaseVisitor[_T]):
    def __init__(
        self, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True
    ) -> None:
        self.columns = columns
        self.headers = headers
        self.comments = comments
        self.variations = variations
        self.variation_depth = 0
        self.force_movenumber = True
        self.current_line = ""
        self._opens_line = True
        self._has_tags = False

    @abc.abstractmethod
    def _write(self, text: str) -> None: ...

    def flush_current_line(self) -> None:
        """Ends the line of moves, if one has begun."""
        if self.current_line:
            self._write(self.current_line.rstrip() + "\n")
        self.current_line = ""

    def write_token(self, token: str) -> None:
        """Writes a text that ends in its space, on a new line if it does not fit."""
        if self.columns is not None and len(self.current_line) + len(token) > self.columns:
            self.flush_current_line()
        self.current_line += token

    def write_line(self, line: str = "") -> None:
        """Writes a line of its own."""
        self.flush_current_line()
        self._write(line.rstrip() + "\n")

    def begin_game(self) -> SkipType | None:
        self.force_movenumber = True
        self._opens_line = True
        self._has_tags = False
        return None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            self._has_tags = True
            self.write_line(Game._tag_line(tagname, tagvalue))

    def end_headers(self) -> SkipType | None:
        if self._has_tags:
            self.write_line()
        return None

    def _is_shown(self) -> bool:
        return self.variations or not self.variation_depth

    def _interrupt(self, token: str) -> None:
        self.write_token(token + " ")
        self.force_movenumber = True

    def visit_move(self, board: Board, move: Move) -> None:
        if self._is_shown():
            # A turn of three dice has one number, whoever makes it.
            is_due = len(board.unspent) == 3 if board.dice == "three" else board.turn or self.force_movenumber
            if is_due or self._opens_line:
                self.write_token(f"{board.fullmove_number}{'.' if board.turn else '...'} ")
            self.write_token(board.san(move) + " ")
            self.force_movenumber = False
            self._opens_line = False

    def visit_comment(self, comment: str) -> None:
        if not self.comments and comment.startswith("[%roll "):
            # The rolls are a part of the game, not a remark on it.
            comment = comment[: comment.find("]") + 1]
        elif not self.comments:
            return
        if self._is_shown():
            token = Game._comment_token(comment)
            self._interrupt(token.rstrip())
            if token.endswith("\n"):
                self.flush_current_line()

    def visit_nag(self, nag: int) -> None:
        if self.comments and self._is_shown():
            self.write_token(f"${nag} ")

    def begin_variation(self) -> SkipType | None:
        self.variation_depth += 1
        if not self.variations:
            return SKIP
        self._interrupt("(")
        self._opens_line = True
        return None

    def end_variation(self) -> None:
        self.variation_depth -= 1
        if self.variations:
            self._interrupt(")")

    def visit_result(self, result: str) -> None:
        self.write_token(result + " ")

    def end_game(self) -> None:
        self.write_line()


class StringExporter(_Exporter[str]):
    """Makes PGN of all that it is told, in lines of up to so many `columns`, and perhaps without some of its parts."""

    def __init__(
        self, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self._text = io.StringIO()

    def _write(self, text: str) -> None:
        self._text.write(text)

    def result(self) -> str:
        """The text so far."""
        return (self._text.getvalue() + self.current_line).rstrip()

    def __str__(self) -> str:
        return self.result()


class FileExporter(_Exporter[int]):
    """As `StringExporter`, but it writes to an open file, with a blank line after each game."""

    def __init__(
        self,
        handle: IO[str],
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle = handle
        self.written = 0

    def _write(self, text: str) -> None:
        self.handle.write(text)
        self.written += len(text)

    def begin_game(self) -> SkipType | None:
        """Starts to count anew."""
        self.written = 0
        return super().begin_game()

    def result(self) -> int:
        """How many characters the last game took."""
        return self.written
