"""`SquareSet`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableSet
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias

from rookroll import bitboards
from rookroll.bitboards import BB_ALL, BB_SQUARES

if TYPE_CHECKING:
    from typing_extensions import Self

IntoSquareSet: TypeAlias = SupportsIndex | Iterable[int]

_MASKS: dict[object, int] = dict(enumerate(BB_SQUARES))


def _mask(squares: IntoSquareSet) -> int:
    if hasattr(squares, "__index__"):
        return squares.__index__() & BB_ALL
    return sum({BB_SQUARES[square] for square in squares})


class SquareSet(MutableSet[int]):
    """A set of squares, made of squares or of a `mask` in which a1 is the lowest bit. Its operators take either."""

    __slots__ = ("mask",)

    def __init__(self, squares: IntoSquareSet = 0) -> None:
        self.mask = squares & BB_ALL if type(squares) is int else _mask(squares)

    @classmethod
    def from_square(cls, square: int) -> SquareSet:
        """The set of one square."""
        return cls(BB_SQUARES[square])

    @classmethod
    def ray(cls, a: int, b: int) -> SquareSet:
        """The whole rank, file or diagonal through two squares."""
        return cls(bitboards.ray(a, b))

    @classmethod
    def between(cls, a: int, b: int) -> SquareSet:
        """The squares of that line that lie between the two."""
        return cls(bitboards.between(a, b))

    def __contains__(self, square: object) -> bool:
        return bool(self.mask & _MASKS.get(square, 0))

    def __iter__(self) -> Iterator[int]:
        return bitboards.scan_forward(self.mask)

    def __reversed__(self) -> Iterator[int]:
        return bitboards.scan_reversed(self.mask)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __index__(self) -> int:
        return self.mask

    def __eq__(self, other: object) -> bool:
        try:
            return self.mask == _mask(other)  # type: ignore[arg-type]
        except (TypeError, IndexError):
            return NotImplemented

    def union(self, other: IntoSquareSet) -> SquareSet:
        """The squares of either."""
        return SquareSet(self.mask | _mask(other))

    def intersection(self, other: IntoSquareSet) -> SquareSet:
        """The squares of both."""
        return SquareSet(self.mask & _mask(other))

    def difference(self, other: IntoSquareSet) -> SquareSet:
        """Its squares that the other lacks."""
        return SquareSet(self.mask & ~_mask(other))

    def symmetric_difference(self, other: IntoSquareSet) -> SquareSet:
        """The squares of just one of the two."""
        return SquareSet(self.mask ^ _mask(other))

    __or__ = __ror__ = union  # type: ignore[assignment]
    __and__ = __rand__ = intersection
    __sub__ = difference
    __xor__ = __rxor__ = symmetric_difference  # type: ignore[assignment]

    def __invert__(self) -> SquareSet:
        return SquareSet(~self.mask)

    def __lshift__(self, shift: int) -> SquareSet:
        return SquareSet(self.mask << shift)

    def __rshift__(self, shift: int) -> SquareSet:
        return SquareSet(self.mask >> shift)

    def isdisjoint(self, other: IntoSquareSet) -> bool:
        """Whether the two share no square."""
        return not self.mask & _mask(other)

    def issubset(self, other: IntoSquareSet) -> bool:
        """Whether the other has all of its squares."""
        return not self.mask & ~_mask(other)

    def issuperset(self, other: IntoSquareSet) -> bool:
        """Whether it has all of the other's squares."""
        return not _mask(other) & ~self.mask

    def add(self, square: int) -> None:
        """Adds a square."""
        self.mask |= BB_SQUARES[square]

    def discard(self, square: int) -> None:
        """Removes a square if it is there."""
        self.mask &= ~BB_SQUARES[square]

    def update(self, *others: IntoSquareSet) -> None:
        """Adds the squares of the others."""
        for other in others:
            self.mask |= _mask(other)

    def intersection_update(self, *others: IntoSquareSet) -> None:
        """Keeps only the squares that all others have."""
        for other in others:
            self.mask &= _mask(other)

    def difference_update(self, other: IntoSquareSet) -> None:
        """Removes the other's squares."""
        self.mask &= ~_mask(other)

    def symmetric_difference_update(self, other: IntoSquareSet) -> None:
        """Removes the other's squares that it has, and adds the rest."""
        self.mask ^= _mask(other)

    def __ior__(self, other: IntoSquareSet) -> Self:  # type: ignore[misc, override]
        self.update(other)
        return self

    def __iand__(self, other: IntoSquareSet) -> Self:  # type: ignore[misc]
        self.intersection_update(other)
        return self

    def __isub__(self, other: IntoSquareSet) -> Self:  # type: ignore[misc]
        self.difference_update(other)
        return self

    def __ixor__(self, other: IntoSquareSet) -> Self:  # type: ignore[misc, override]
        self.symmetric_difference_update(other)
        return self

    def copy(self) -> SquareSet:
        """A set of its own with the same squares."""
        return SquareSet(self.mask)

    def mirror(self) -> SquareSet:
        """A new set with the ranks flipped."""
        return SquareSet(bitboards.flip_vertical(self.mask))

    def carry_rippler(self) -> Iterator[int]:
        """The masks of all its subsets, from the empty one up."""
        subset = 0
        yield subset
        while subset != self.mask:
            subset = (subset - self.mask) & self.mask
            yield subset

    def tolist(self) -> list[bool]:
        """For each of the 64 squares, whether the set holds it."""
        return [bool(self.mask & mask) for mask in BB_SQUARES]

    def __repr__(self) -> str:
        return f"SquareSet(0x{self.mask:019_x})"

    def __str__(self) -> str:
        signs = ["1" if is_there else "." for is_there in self.tolist()]
        return "\n".join(" ".join(signs[first : first + 8]) for first in range(56, -1, -8))

    def _repr_svg_(self) -> str:
        from rookroll import svg

        return svg.board(squares=self, size=400)

    def __reduce__(self) -> tuple[type[SquareSet], tuple[int]]:
        return SquareSet, (self.mask,)
