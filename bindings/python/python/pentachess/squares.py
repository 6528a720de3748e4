"""Squares. They have python-chess's numbers on every board: 8 times the rank plus the file, so C3 is 18."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Iterator, MutableSet
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from ._checks import listed, shown, whole

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = [  # noqa: RUF022
    "A1", "B1", "C1", "D1", "E1", "F1", "G1", "H1",
    "A2", "B2", "C2", "D2", "E2", "F2", "G2", "H2",
    "A3", "B3", "C3", "D3", "E3", "F3", "G3", "H3",
    "A4", "B4", "C4", "D4", "E4", "F4", "G4", "H4",
    "A5", "B5", "C5", "D5", "E5", "F5", "G5", "H5",
    "A6", "B6", "C6", "D6", "E6", "F6", "G6", "H6",
    "A7", "B7", "C7", "D7", "E7", "F7", "G7", "H7",
    "A8", "B8", "C8", "D8", "E8", "F8", "G8", "H8",
    "FILE_NAMES", "RANK_NAMES", "SQUARES", "SQUARE_NAMES", "Square", "SquareSet",
    "parse_square", "square", "square_distance", "square_file", "square_name", "square_rank",
]  # fmt: skip

Square: TypeAlias = int

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)

SQUARES = list(range(64))
"""Those of the 8x8 board; `Board.squares` has a board's own."""
FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]


_ALL = 2**64 - 1


def _checked(square: object) -> Square:
    return whole("a square", square, 0, 63)


def square(file_index: int, rank_index: int) -> Square:
    """The square on a file and a rank, both from 0."""
    return 8 * whole("a rank", rank_index, 0, 7) + whole("a file", file_index, 0, 7)


def square_file(square: Square) -> int:
    """From 0 for the a-file."""
    return _checked(square) & 7


def square_rank(square: Square) -> int:
    """From 0 for White's first rank."""
    return _checked(square) >> 3


def square_distance(a: Square, b: Square) -> int:
    """The steps that a king takes from one to the other."""
    return max(abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b)))


def square_name(square: Square) -> str:
    """A name such as `c3`."""
    return SQUARE_NAMES[_checked(square)]


def parse_square(name: str) -> Square:
    """The square with a name such as `c3`."""
    if not isinstance(name, str) or name not in SQUARE_NAMES:
        raise ValueError(f"{shown(name)} is not the name of a square, such as 'c3'")
    return SQUARE_NAMES.index(name)


IntoSquareSet: TypeAlias = SupportsIndex | Iterable[Square]


def mask_of(squares: Any) -> int:
    """The bitboard of some squares, which may be one already."""
    try:
        return operator.index(squares) & _ALL
    except TypeError:
        return sum({1 << _checked(square) for square in listed(squares, "squares")})


class SquareSet(MutableSet[Square]):
    """A set of squares, which iterates from a1 along the ranks. `mask` and `int()` give its bitboard.

    Wherever it takes another set, it also takes a bitboard or any list of squares.
    """

    def __init__(self, squares: IntoSquareSet = 0) -> None:
        self.mask = mask_of(squares)

    @classmethod
    def from_square(cls, square: Square) -> Self:
        """The set of one square."""
        return cls([square])

    @classmethod
    def ray(cls, a: Square, b: Square) -> Self:
        """The whole rank, file or diagonal through two squares; empty if they share none."""
        files, ranks = square_file(b) - square_file(a), square_rank(b) - square_rank(a)
        if a == b or (files and ranks and abs(files) != abs(ranks)):
            return cls()
        return cls(at for at in SQUARES if (at % 8 - a % 8) * ranks == (at // 8 - a // 8) * files)

    @classmethod
    def between(cls, a: Square, b: Square) -> Self:
        """The squares of their `ray` that lie between two squares."""
        return cls([at for at in cls.ray(a, b) if min(a, b) < at < max(a, b)])

    def add(self, square: Square) -> None:
        """Puts a square in."""
        self.mask |= 1 << _checked(square)

    def discard(self, square: Square) -> None:
        """Takes a square out, if it is in."""
        self.mask &= ~(1 << _checked(square))

    def remove(self, square: Square) -> None:
        """Takes a square out. Raises `KeyError` if it is not in."""
        super().remove(_checked(square))

    def clear(self) -> None:
        """Takes all the squares out."""
        self.mask = 0

    def copy(self) -> SquareSet:
        """An independent set."""
        return SquareSet(self.mask)

    def union(self, *others: IntoSquareSet) -> SquareSet:
        """The squares that are in any of the sets."""
        return functools.reduce(operator.or_, others, self.copy())

    def intersection(self, *others: IntoSquareSet) -> SquareSet:
        """The squares that are in all the sets."""
        return functools.reduce(operator.and_, others, self.copy())

    def difference(self, *others: IntoSquareSet) -> SquareSet:
        """The squares that are in no other set."""
        return functools.reduce(operator.sub, others, self.copy())

    def symmetric_difference(self, other: IntoSquareSet) -> SquareSet:
        """The squares that are in just one of the two sets."""
        return self ^ other

    def update(self, *others: IntoSquareSet) -> None:
        """Becomes the `union`."""
        self.mask = self.union(*others).mask

    def intersection_update(self, *others: IntoSquareSet) -> None:
        """Becomes the `intersection`."""
        self.mask = self.intersection(*others).mask

    def difference_update(self, *others: IntoSquareSet) -> None:
        """Becomes the `difference`."""
        self.mask = self.difference(*others).mask

    def symmetric_difference_update(self, other: IntoSquareSet) -> None:
        """Becomes the `symmetric_difference`."""
        self.mask ^= mask_of(other)

    def isdisjoint(self, other: IntoSquareSet) -> bool:
        """Whether the two sets share no square."""
        return not self & other

    def issubset(self, other: IntoSquareSet) -> bool:
        """Whether the other set has every square of this one."""
        return not self - other

    def issuperset(self, other: IntoSquareSet) -> bool:
        """Whether this set has every square of the other."""
        return not ~self & other

    def mirror(self) -> SquareSet:
        """The set turned top to bottom on the 8x8 board."""
        return SquareSet(square ^ 56 for square in self)

    def tolist(self) -> list[bool]:
        """For each of the 64 squares, whether it is in."""
        return [square in self for square in SQUARES]

    def carry_rippler(self) -> Iterator[int]:
        """The bitboard of every subset, smallest number first."""
        subset = 0
        yield subset
        while subset := (subset - self.mask) & self.mask:
            yield subset

    def __contains__(self, square: object) -> bool:
        return square in range(64) and self.mask >> _checked(square) & 1 == 1

    def __iter__(self) -> Iterator[Square]:
        rest = self.mask
        while rest:
            yield (rest & -rest).bit_length() - 1
            rest &= rest - 1

    def __reversed__(self) -> Iterator[Square]:
        return reversed(list(self))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __index__(self) -> int:
        return self.mask

    __int__ = __index__

    def __eq__(self, other: object) -> bool:
        try:
            return self.mask == mask_of(other)
        except ValueError:
            return NotImplemented

    def __or__(self, other: Any) -> SquareSet:
        return SquareSet(self.mask | mask_of(other))

    def __and__(self, other: Any) -> SquareSet:
        return SquareSet(self.mask & mask_of(other))

    def __xor__(self, other: Any) -> SquareSet:
        return SquareSet(self.mask ^ mask_of(other))

    def __sub__(self, other: Any) -> SquareSet:
        return SquareSet(self.mask & ~mask_of(other))

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> SquareSet:
        return SquareSet(~self.mask)

    def __lshift__(self, shift: int) -> SquareSet:
        return SquareSet(self.mask << min(whole("a shift", shift, 0, _ALL), 64))

    def __rshift__(self, shift: int) -> SquareSet:
        return SquareSet(self.mask >> min(whole("a shift", shift, 0, _ALL), 64))

    def _become(self, other: SquareSet) -> Self:
        self.mask = other.mask
        return self

    def __ior__(self, other: Any) -> Self:
        return self._become(self | other)

    def __iand__(self, other: Any) -> Self:
        return self._become(self & other)

    def __ixor__(self, other: Any) -> Self:
        return self._become(self ^ other)

    def __isub__(self, other: Any) -> Self:
        return self._become(self - other)

    def __ilshift__(self, shift: int) -> Self:
        return self._become(self << shift)

    def __irshift__(self, shift: int) -> Self:
        return self._become(self >> shift)

    def __str__(self) -> str:
        return "\n".join(" ".join(".1"[8 * rank + file in self] for file in range(8)) for rank in reversed(range(8)))

    def __repr__(self) -> str:
        return f"SquareSet(0x{self.mask:019_X})"
