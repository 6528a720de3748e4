"""What bad input raises. Each is a `ValueError`."""

__all__ = [
    "AmbiguousMoveError",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidMoveError",
    "InvalidPgnError",
    "MissingTableError",
]


class InvalidFenError(ValueError):
    """A FEN that cannot be read, is for another board, or shows no valid position."""


class InvalidMoveError(ValueError):
    """Something that is not a move, or not written like one."""


class IllegalMoveError(ValueError):
    """A move that the rules forbid in this position."""


class AmbiguousMoveError(ValueError):
    """A move in SAN that more than one piece can make."""


class InvalidPgnError(ValueError):
    """A game in PGN that cannot be read."""


class MissingTableError(ValueError, KeyError):
    """A position that no endgame table covers. As in python-chess, it is also a `KeyError`."""
