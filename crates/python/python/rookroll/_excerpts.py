"""Taking one game at a time from an open file, so that `tell` and `seek` work between games."""

from __future__ import annotations

import io
import re
import threading
import weakref
from collections.abc import Callable
from typing import IO, Any, TypeVar

from rookroll._native import Excerpt, count_games

_T = TypeVar("_T")

_COMMENT = re.compile(rb"\{[^}]*\}|;.*")
_TAG_VALUE_OR_COMMENT = re.compile(rb'"(?:[^"\\]|\\.)*"|' + _COMMENT.pattern)
_FIRST_MOVE = re.compile(rb"1\s*\.")
_TAG_ENDS = (b'"]\n', b'"]\r\n')
_RESULTS = (b"1-0", b"0-1", b"1/2-1/2", b"*")


def _without_comments(line: bytes, in_comment: bool) -> tuple[bytes, bool]:
    """A line without the comments that it ends in, and whether the last of those is still open."""
    if in_comment:
        line = b"{" + line
    elif line.startswith(b"%"):
        return b"", False
    elif b";" not in line and line.rfind(b"{") <= line.rfind(b"}") and not line.rstrip().endswith(b"}"):
        return line.strip(), False
    pattern = _TAG_VALUE_OR_COMMENT if line.startswith(b"[") else _COMMENT
    plain, brace, _ = pattern.sub(b" ", line).partition(b"{")
    return plain.strip(), bool(brace)


def _tell(handle: IO[Any]) -> int | None:
    try:
        return handle.tell()
    except (OSError, AttributeError):
        return None


def _seeks_cheaply(handle: IO[Any]) -> bool:
    """An archive would be unpacked from its start for each step back."""
    binary = getattr(handle, "buffer", handle)
    return isinstance(getattr(binary, "raw", binary), io.FileIO | io.BytesIO | io.StringIO)


class _Cursor:
    """What has been taken from a file."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.offset: int | None = None
        self.restart(is_at_start=True)

    def restart(self, *, is_at_start: bool) -> None:
        self.excerpt: Excerpt | None = None
        self.lines = 0
        self.games: int | None = 0 if is_at_start else None
        # The first line of the next game, if the file could not go back to it.
        self.ahead: list[bytes] = []

    def take(self, handle: IO[Any], read: Callable[[Excerpt], _T | None]) -> _T | None:
        offset = _tell(handle)
        if offset is not None and offset != self.offset:
            self.restart(is_at_start=offset == 0)
        self.offset = offset
        while self.excerpt is None or (item := read(self.excerpt)) is None:
            lines = self._lines_of_game(handle)
            self.offset = _tell(handle)
            if not lines:
                return None
            self.excerpt = Excerpt(b"".join(lines), self.games, self.lines)
            self.lines += len(lines)
        if self.games is not None:
            self.games += 1
        return item

    def _lines_of_game(self, handle: IO[Any]) -> list[bytes]:
        """Reads through the first blank line after a result, or else up to the line that starts another game."""
        lines: list[bytes] = []
        in_tags = True
        in_comment = False
        has_moves = False
        last = b""
        while line := self.ahead.pop() if self.ahead else handle.readline():
            text = line.encode("utf-8", "surrogateescape") if isinstance(line, str) else line
            if in_tags and text.endswith(_TAG_ENDS) and text.startswith(b"["):
                lines.append(text)
                last = text
                continue
            in_tags = False
            if text.isspace() and not in_comment and last.endswith(_RESULTS):
                return [*lines, text]
            plain, in_comment = _without_comments(text.removeprefix(b"\xef\xbb\xbf"), in_comment)
            is_tag = plain.startswith(b"[")
            may_start_game = (is_tag and last and (has_moves or lines[-1].isspace())) or (
                has_moves and _FIRST_MOVE.match(plain)
            )
            if may_start_game and count_games(b"".join([*lines, text])) > count_games(b"".join(lines)) > 0:
                self._go_back(handle, text, len(lines))
                break
            lines.append(text)
            has_moves = has_moves or bool(plain and not (is_tag and plain.endswith(b"]")))
            last = plain or last
        return lines

    def _go_back(self, handle: IO[Any], line: bytes, lines_before: int) -> None:
        if self.offset is None or not _seeks_cheaply(handle):
            self.ahead.append(line)
            return
        handle.seek(self.offset)
        for _ in range(lines_before):
            handle.readline()


_cursors: weakref.WeakKeyDictionary[IO[Any], _Cursor] = weakref.WeakKeyDictionary()


def take(handle: IO[Any], read: Callable[[Excerpt], _T | None]) -> _T | None:
    """What `read` makes of the file's next game, or `None` at its end."""
    if not hasattr(handle, "readline"):
        raise TypeError(f"an open file is needed, not {type(handle).__name__}; read_games takes a path or bytes")
    cursor = _cursors.get(handle) or _cursors.setdefault(handle, _Cursor())
    with cursor.lock:
        return cursor.take(handle, read)
