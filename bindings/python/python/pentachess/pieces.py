"""Colours and pieces, with python-chess's values."""

from dataclasses import dataclass
from typing import TypeAlias

from ._checks import shown, side, whole

__all__ = [
    "BISHOP",
    "BLACK",
    "COLORS",
    "COLOR_NAMES",
    "KING",
    "KNIGHT",
    "PAWN",
    "PIECE_TYPES",
    "QUEEN",
    "ROOK",
    "WHITE",
    "Color",
    "Piece",
    "PieceType",
    "piece_name",
    "piece_symbol",
]

Color: TypeAlias = bool
WHITE, BLACK = True, False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

PieceType: TypeAlias = int
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
PIECE_TYPES = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING]


def piece_symbol(piece_type: PieceType) -> str:
    """The letter, in lower case."""
    return "pnbrqk"[whole("a piece type", piece_type, PAWN, KING) - 1]


def piece_name(piece_type: PieceType) -> str:
    """The English name, in lower case."""
    return ("pawn", "knight", "bishop", "rook", "queen", "king")[whole("a piece type", piece_type, PAWN, KING) - 1]


@dataclass(frozen=True, repr=False)
class Piece:
    """A piece of one side."""

    piece_type: PieceType
    color: Color

    def __post_init__(self) -> None:
        object.__setattr__(self, "piece_type", whole("a piece type", self.piece_type, PAWN, KING))
        object.__setattr__(self, "color", side(self.color))

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        """The piece with this letter of a FEN."""
        if not isinstance(symbol, str) or symbol not in list("PNBRQKpnbrqk"):
            raise ValueError(f"{shown(symbol)} is not a piece; use one of PNBRQK and pnbrqk")
        return cls("pnbrqk".index(symbol.lower()) + 1, symbol.isupper())

    def symbol(self) -> str:
        """Its letter in a FEN: upper case for White."""
        letter = piece_symbol(self.piece_type)
        return letter.upper() if self.color else letter

    def unicode_symbol(self, *, invert_color: bool = False) -> str:
        """Its figurine."""
        return ("♙♘♗♖♕♔" if self.color != bool(invert_color) else "♟♞♝♜♛♚")[self.piece_type - 1]

    def __str__(self) -> str:
        return self.symbol()

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"
