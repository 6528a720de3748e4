"""How the rules end a game."""

import enum
from dataclasses import dataclass

from .pieces import Color


class Termination(enum.Enum):
    """The rule that ends a game. The values are python-chess's."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7


@dataclass(frozen=True)
class Outcome:
    """The end of a game. `winner` is None for a draw."""

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"
