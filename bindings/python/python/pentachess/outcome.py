"""How the rules end a game."""

import enum
from dataclasses import dataclass

from .pieces import Color


class Termination(enum.Enum):
    """The rule that ends a game. The first seven have python-chess's values."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7
    KING_CAPTURED = 11
    NO_MOVE = 12
    """Stalemate, in a variant where that loses."""
    NO_PROGRESS = 13
    """A variant's own form of the fifty-move rule."""
    REPETITION = 14
    """A variant's own count of repetitions."""
    PLY_LIMIT = 15
    """The game's greatest length. If the variant counts material, there may be a winner."""


@dataclass(frozen=True)
class Outcome:
    """The end of a game. `winner` is None for a draw."""

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"
