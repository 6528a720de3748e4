"""Look-up in the endgame tables."""

import functools
import os
import warnings
from typing import Any, NamedTuple

from ._checks import expect
from ._native import BoardCore, TablesCore
from .errors import MissingTableError


class TableValue(NamedTuple):
    """The result of best play for the side to move, were there no fifty-move rule."""

    wdl: int
    """1 for a win, 0 for a draw, -1 for a loss."""
    dtm: int
    """Plies to mate: positive for a win, negative for a loss, and 0 for a draw or if mated already."""


class Tablebase:
    """The built-in tables (four pieces on 5x5, three on the larger boards), and those in `folder`.

    The default is the folder that `pentachess tables generate` fills. A file that cannot be used gives a warning.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        expect(folder, str | os.PathLike | None, "the path of a folder")
        if folder is not None and not os.path.isdir(folder):
            raise ValueError(f"{os.fspath(folder)} is not a folder")
        self._folder = None if folder is None else os.path.abspath(os.fsdecode(folder))
        self._cores: dict[int, TablesCore] = {}
        self._warn()

    @property
    def _core(self) -> TablesCore:
        # A child opens the files again, as a thread that did not come through the fork may have been opening one.
        return self._cores.get(os.getpid()) or self._cores.setdefault(os.getpid(), TablesCore(self._folder))

    def _warn(self) -> None:
        for problem in self._core.take_problems():
            warnings.warn(problem, RuntimeWarning, stacklevel=3)

    def probe(self, board: BoardCore) -> TableValue | None:
        """The value of a position, or None if no table covers it."""
        expect(board, BoardCore, "a pentachess.Board")
        found = self._core.probe(board)
        self._warn()
        return None if found is None else TableValue(found[0], found[0] * found[1])

    def _require(self, board: BoardCore) -> TableValue:
        value = self.probe(board)
        if value is None:
            raise MissingTableError(f"no table covers {board.fen()}")
        return value

    def probe_wdl(self, board: BoardCore) -> int:
        """`TableValue.wdl`. Raises `MissingTableError` if no table covers the position."""
        return self._require(board).wdl

    def probe_dtm(self, board: BoardCore) -> int:
        """`TableValue.dtm`. Raises `MissingTableError` if no table covers the position."""
        return self._require(board).dtm

    def get_wdl(self, board: BoardCore, default: int | None = None) -> int | None:
        """`TableValue.wdl`, or `default`."""
        value = self.probe(board)
        return default if value is None else value.wdl

    def get_dtm(self, board: BoardCore, default: int | None = None) -> int | None:
        """`TableValue.dtm`, or `default`."""
        value = self.probe(board)
        return default if value is None else value.dtm

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._folder,)


@functools.cache
def installed() -> Tablebase:
    """The tables of the default folder, opened once."""
    return Tablebase()
