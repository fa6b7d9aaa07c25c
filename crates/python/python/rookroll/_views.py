"""The comments, glyphs and replies of a node as Python's containers. A change to one changes the game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MutableSequence, MutableSet
from dataclasses import dataclass
from typing import Any

from rookroll._headers import Headers as Headers  # Pickles name it here.
from rookroll._native import ChildNode, GameNode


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

    def __getattr__(self, name: str) -> Any:
        """The methods of a `set` that leave it as it is."""
        if name not in (
            "copy",
            "union",
            "intersection",
            "difference",
            "symmetric_difference",
            "issubset",
            "issuperset",
        ):
            raise AttributeError(name)
        return getattr(set(self), name)

    def __repr__(self) -> str:
        return repr(set(self))


def _written_back(change: Callable[..., Any]) -> Any:
    def changed(self: Variations, *args: Any, **keywords: Any) -> Any:
        result = change(self, *args, **keywords)
        self._node._set_variations(self)
        return result

    return changed


class Variations(list[ChildNode]):
    """A node's replies as they were when it was asked. Removing or reordering some changes the game."""

    __slots__ = ("_node",)
    _node: GameNode

    append = _written_back(list.append)
    clear = _written_back(list.clear)
    extend = _written_back(list.extend)
    insert = _written_back(list.insert)
    pop = _written_back(list.pop)
    remove = _written_back(list.remove)
    reverse = _written_back(list.reverse)
    sort = _written_back(list.sort)
    __delitem__ = _written_back(list.__delitem__)
    __iadd__ = _written_back(list.__iadd__)
    __setitem__ = _written_back(list.__setitem__)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def descend(node: GameNode, indexes: Iterable[int]) -> GameNode:
    """Finds a pickled node again."""
    for index in indexes:
        node = node.variation(index)
    return node
