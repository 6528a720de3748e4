"""Labels for training: many short searches on all cores."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._checks import expect, listed, threads_or_all_cores, whole
from ._native import LabellerCore, Move
from .board import Board
from .limit import Limit
from .tables import Tablebase

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Labels:
    """What the engine says of each position, for the side to move."""

    value: NDArray[np.float32]
    """Wins less losses, from -1 to 1."""
    wdl: NDArray[np.float32]
    """The chances of a win, a draw and a loss, in rows that add up to 1."""
    exact: NDArray[np.bool_]
    """Whether the value is certain, because the endgame tables cover the position or the game is over."""
    score: NDArray[np.int32]
    """Centipawns; 32,000 or -32,000 for a mate."""
    mate: NDArray[np.int32]
    """Moves to mate, negative when being mated, and otherwise 0."""
    nodes: NDArray[np.int64]
    """The nodes that were searched."""
    move: list[Move | None] = field(repr=False)
    """The best move; None where there is no legal one."""
    _action: NDArray[np.int32] | None = field(repr=False)

    @property
    def action(self) -> NDArray[np.int32]:
        """The best move as pgx's action; -1 where there is no legal one. Only the 5x5 board has actions."""
        if self._action is None:
            raise ValueError("actions are for the 5x5 board; on the others, use `move`")
        return self._action

    def __len__(self) -> int:
        return len(self.move)


def label(
    positions: Iterable[str | Board],
    variant: str | None = None,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    tablebase: Tablebase | None = None,
    eval_file: str | os.PathLike[str] | None = None,
) -> Labels:
    """Searches each FEN or board by itself, to `nodes` or `depth` (by default 1,000 nodes).

    A label depends neither on the other positions nor on `threads`, which is all cores by default. FENs must
    be on the board of `variant`, if that is given. `hash` is each thread's MiB. The built-in tables and network
    are used, and no file is read, unless `tablebase` or `eval_file` says otherwise. Ctrl-C ends it.
    """
    positions = listed(positions, "FENs or boards")
    expect(eval_file, str | os.PathLike | None, "the path of a network")
    expect(variant, str | None, "the name of a variant")
    expect(tablebase, Tablebase | None, "a pentachess.Tablebase")
    limit = Limit(depth=depth, nodes=1000 if nodes is None and depth is None else nodes)
    megabytes = None if hash is None else whole("hash", hash, 1, 2**20)
    # Each thread takes the time and memory for a hash table, so none is started that would have no work.
    threads = min(threads_or_all_cores(threads), max(len(positions), 1))
    labeller = LabellerCore(threads, megabytes, tablebase._core if tablebase else None, eval_file)
    fields = labeller.label(positions, variant, limit)
    if tablebase:
        tablebase._warn()
    return Labels(wdl=fields.pop("wdl").reshape(-1, 3), **fields)
