"""Squares. They have python-chess's numbers on every board: 8 times the rank plus the file, so C3 is 18."""

from collections.abc import Iterator
from typing import TypeAlias

from ._checks import whole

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


def square(file_index: int, rank_index: int) -> Square:
    """The square on a file and a rank, both from 0."""
    return 8 * whole("a rank", rank_index, 0, 7) + whole("a file", file_index, 0, 7)


def square_file(square: Square) -> int:
    """From 0 for the a-file."""
    return square & 7


def square_rank(square: Square) -> int:
    """From 0 for White's first rank."""
    return square >> 3


def square_distance(a: Square, b: Square) -> int:
    """The steps that a king takes from one to the other."""
    return max(abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b)))


def square_name(square: Square) -> str:
    """A name such as `c3`."""
    return SQUARE_NAMES[whole("a square", square, 0, 63)]


def parse_square(name: str) -> Square:
    """The square with a name such as `c3`."""
    if name not in SQUARE_NAMES:
        raise ValueError(f"{name!r} is not the name of a square, such as 'c3'")
    return SQUARE_NAMES.index(name)


class SquareSet(frozenset[Square]):
    """A set of squares, which iterates from a1 along the ranks. `int()` gives its bitboard."""

    def __iter__(self) -> Iterator[Square]:
        return iter(sorted(super().__iter__()))

    def __int__(self) -> int:
        return sum(1 << square for square in self)

    def __repr__(self) -> str:
        return f"SquareSet([{', '.join(square_name(square).upper() for square in self)}])"
