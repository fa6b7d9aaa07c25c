"""A game's tags as a mapping."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping

from rookroll._native import Board, Game
from rookroll.errors import ArgumentError

TAG_ROSTER = list(Game()._tag_names())


class _OwnTags:
    """Keeps tags that belong to no game, with the methods by which a `Game` keeps its own."""

    def __init__(self, tags: Iterable[tuple[str, str]]) -> None:
        self._tags = dict(tags)

    def _spelling(self, name: str) -> str:
        return name if name in self._tags else next((own for own in self._tags if own.lower() == name.lower()), name)

    def _tag(self, name: str) -> str | None:
        return self._tags.get(self._spelling(name))

    def _tag_names(self) -> list[str]:
        roster = [name for name in TAG_ROSTER if name in self._tags]
        return list(dict.fromkeys([*roster, *self._tags]))

    def _set_tag(self, name: str, value: str) -> None:
        self._tags[self._spelling(name)] = value

    def _remove_tag(self, name: str) -> bool:
        return self._tags.pop(self._spelling(name), None) is not None


def _checked(name: str, value: object) -> tuple[str, str]:
    text = str(value)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_+#=:-]*", name):
        raise ArgumentError("a tag's name is one word of letters, digits and _+#=:-", name)
    if "\n" in text or "\r" in text:
        raise ArgumentError("a tag's value is one line", text)
    return name, text


class Headers(MutableMapping[str, str]):
    """Tags, with those of the roster first. A name is found in any case, and a value that is set becomes text.

    Those of a game are a view: a change to them changes the game. Without `data`, new ones have the roster.
    """

    _game: Game | _OwnTags

    def __init__(self, data: Mapping[str, str] | Iterable[tuple[str, str]] | None = None, **more: str) -> None:
        self._game = _OwnTags([])
        self.update(Game().headers if data is None else data, **more)

    @classmethod
    def _of(cls, tags: Game | _OwnTags) -> Headers:
        headers = cls.__new__(cls)
        headers._game = tags
        return headers

    def __getitem__(self, name: str) -> str:
        value = self._game._tag(name) if isinstance(name, str) else None
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: object) -> None:
        self._game._set_tag(*_checked(name, value))

    def __delitem__(self, name: str) -> None:
        if not self._game._remove_tag(name):
            raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._game._tag_names())

    def __len__(self) -> int:
        return len(self._game._tag_names())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"

    def copy(self) -> Headers:
        """The same tags, apart from any game."""
        return self._of(_OwnTags(self.items()))

    __copy__ = copy

    def _replace(self, headers: Mapping[str, str]) -> None:
        new = [_checked(name, value) for name, value in dict(headers).items()]
        self.clear()
        self.update(new)

    def board(self) -> Board:
        """The position from which a game with these tags starts."""
        return (self._game if isinstance(self._game, Game) else Game(self)).board()

    def is_chess960(self) -> bool:
        """Whether the `Variant` tag says Chess960, in one of its spellings."""
        try:
            return Game({"Variant": self.get("Variant", "Standard")}).board().chess960
        except ArgumentError:
            return False

    def is_wild(self) -> bool:
        """Whether the `Variant` tag names one of the chess servers' `wild` set-ups that keep the usual rules."""
        return bool(re.fullmatch(r"wild/([0-7]|8a?)", self.get("Variant", "").lower()))
