"""What games are read from: paths, bytes, open files, the library and the sites."""

from __future__ import annotations

import contextlib
import io
import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from rookroll import _accounts, _native
from rookroll.errors import ArgumentError, PgnError, UnreachableError

# How much is asked of a Python file at once.
_STREAM_BYTES = 256 << 10


class Readable(Protocol):
    """An open file, of bytes or of text."""

    def read(self, size: int, /) -> bytes | str:
        """Reads up to so much."""


Folder: TypeAlias = str | os.PathLike[str]
OneSource: TypeAlias = str | os.PathLike[str] | bytes | Readable
Source: TypeAlias = OneSource | Iterable[OneSource]


@dataclass(frozen=True)
class Kept:
    """All games of a library, or those of one collection. An account's have its `player`."""

    name: str
    folder: str
    collection: str | None
    player: str | None = None


class OpenFile:
    """A caller's open file. It is read once, so a second reading is refused rather than found empty."""

    def __init__(self, file: Readable) -> None:
        self.file = file
        self.reader: object = None


Checked: TypeAlias = str | bytes | OpenFile | Kept


class _Reading:
    def __init__(self, source: OpenFile) -> None:
        self._source = source
        self._token = object()

    def serve(self, reply: _native.Reply) -> None:
        """Gives a native reader the next bytes, or the reason why there are none."""
        try:
            reply.give(self._read())
        except BaseException as error:
            reply.fail(str(error) or type(error).__name__)
            raise

    def _read(self) -> bytes:
        if self._source.reader not in (None, self._token):
            raise ArgumentError("an open file can be read only once; give its path to read it again")
        self._source.reader = self._token
        try:
            data = self._source.file.read(_STREAM_BYTES)
        except UnicodeDecodeError as error:
            raise PgnError(f"{error}; give the path or open the file as bytes, and any encoding is read") from error
        return data.encode("utf-8", "surrogateescape") if isinstance(data, str) else bytes(data)


def serve_quietly(serve: Callable[[_native.Reply], None], reply: _native.Reply) -> None:
    """For Arrow's stream, which reads on a thread of its own and gets a failure through the reply."""
    with contextlib.suppress(Exception):
        serve(reply)


def _fetched(account: str, collection: str, player: str, folder: _native.DataFolder) -> Checked:
    """An account's games, brought up to date. If the site fails, those that are kept will do."""
    try:
        _accounts.fetch(folder, account)
    except UnreachableError as error:
        if not any(games for name, games in folder.collections() if name.lower() == collection):
            raise
        warnings.warn(f"{error}; reading the games kept so far", RuntimeWarning, stacklevel=2)
    has_games = any(name.lower() == collection for name, _ in folder.collections())
    return Kept(account, os.fspath(folder.path), collection, player) if has_games else b""


def _named(text: str, data: Folder | None) -> Checked | None:
    """The games that a text names, unless it is a path."""
    if text.startswith("library:"):
        folder = _native.DataFolder(data)
        collection = text.removeprefix("library:").strip() or None
        if collection:
            folder.count(collection)
        return Kept(text, os.fspath(folder.path), collection)
    match _native.site_source(text):
        case ("study", _, _):
            return _native.fetch_study(text)
        case ("account", collection, player):
            return _fetched(text, collection, player, _native.DataFolder(data))
    return None


def checked(source: Any, encoding: object, data: Folder | None) -> Checked:
    """One source in a form that can be read again. A site is asked now, and only now."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, str) and source.isprintable() and (named := _named(source, data)) is not None:
        return named
    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        if "\n" in path and not os.path.exists(path):
            raise ArgumentError("a str is a path; to read a text, give its bytes or an io.StringIO", path)
        os.stat(path)
        return path
    if not hasattr(source, "read"):
        raise TypeError(f"a source is a path, bytes, an open file or a list of those, not {type(source).__name__}")
    if encoding is not None and isinstance(source, io.TextIOBase):
        raise ArgumentError("a file that is open as text has been decoded already, so it takes no encoding")
    return OpenFile(source)


def opened(source: Checked) -> tuple[str | None, Any]:
    """A source's name, and its path, its place in a library, or the function that serves its bytes."""
    if isinstance(source, Kept):
        return source.name, (source.folder, source.collection)
    if isinstance(source, bytes):
        return None, _Reading(OpenFile(io.BytesIO(source))).serve
    name = source if isinstance(source, str) else getattr(source.file, "name", None)
    shown = os.fsencode(name).decode(errors="replace") if isinstance(name, str) else None
    return shown, source if isinstance(source, str) else _Reading(source).serve
