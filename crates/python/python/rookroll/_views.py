"""The tags, comments and glyphs of a game as Python's containers. A change to one changes the game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping, MutableSequence, MutableSet
from dataclasses import dataclass
from typing import Any

from rookroll._native import Game, GameNode


class Headers(MutableMapping[str, str]):
    """A game's tags. A name is found in any case, and a value that is set becomes text."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __getitem__(self, name: str) -> str:
        value = self._game._tag(name) if isinstance(name, str) else None
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: object) -> None:
        self._game._set_tag(name, str(value))

    def __delitem__(self, name: str) -> None:
        if not self._game._remove_tag(name):
            raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._game._tag_names())

    def __len__(self) -> int:
        return len(self._game._tag_names())

    def __repr__(self) -> str:
        return f"Headers({self.copy()})"

    def copy(self) -> dict[str, str]:
        """The tags in a dictionary of their own."""
        return dict(self)

    def _replace(self, headers: Mapping[str, str]) -> None:
        new = dict(headers)
        self.clear()
        self.update(new)


@dataclass(eq=False, repr=False)
class Comments(MutableSequence[str]):
    """A node's comment as a list. What is added joins the one text."""

    _node: GameNode

    def __len__(self) -> int:
        return 1 if self._node.comment else 0

    def __getitem__(self, index: Any) -> Any:
        return [self._node.comment][: len(self)][index]

    def __setitem__(self, index: Any, value: Any) -> None:
        comments = list(self)
        comments[index] = value
        self._node.comments = comments

    def __delitem__(self, index: int | slice) -> None:
        comments = list(self)
        del comments[index]
        self._node.comments = comments

    def insert(self, index: int, value: str) -> None:
        """Puts a text before or after the comment."""
        self[index:index] = [value]

    def __eq__(self, other: object) -> bool:
        return list(self) == (list(other) if isinstance(other, Comments) else other)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(eq=False, repr=False)
class Nags(MutableSet[int]):
    """The numbers of a node's annotation glyphs."""

    _node: GameNode

    @classmethod
    def _from_iterable(cls, values: Iterable[Any]) -> Any:
        return set(values)

    def __contains__(self, value: object) -> bool:
        return value in self._node._glyphs()

    def __iter__(self) -> Iterator[int]:
        return iter(dict.fromkeys(self._node._glyphs()))

    def __len__(self) -> int:
        return len(set(self._node._glyphs()))

    def add(self, value: int) -> None:
        """Adds a glyph."""
        self.update([value])

    def update(self, values: Iterable[int]) -> None:
        """Adds glyphs."""
        self._node.nags = dict.fromkeys([*self, *values])

    def discard(self, value: int) -> None:
        """Removes a glyph if it is there."""
        self._node.nags = [nag for nag in self if nag != value]

    def __repr__(self) -> str:
        return repr(set(self))


def descend(node: GameNode, indexes: Iterable[int]) -> GameNode:
    """Finds a pickled node again."""
    for index in indexes:
        node = node.variation(index)
    return node
