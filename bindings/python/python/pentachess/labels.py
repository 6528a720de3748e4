"""Labels for training: many short searches on all cores."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._checks import expect, listed, threads_or_all_cores, whole
from ._native import LabellerCore, Move, require_memory
from .board import Board
from .limit import Limit
from .tables import Tablebase

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    # For each legal move of each position: the position's index, the move, its action and its value.
    _MoveColumns = tuple[NDArray[np.intp], list[Move], NDArray[np.uint16] | None, NDArray[np.float32]]


@dataclass(frozen=True, eq=False)
class Labels:
    """What the engine says of each position, for the side to move."""

    value: NDArray[np.float32]
    """Wins less losses, from -1 to 1."""
    wdl: NDArray[np.float32]
    """The chances of a win, a draw and a loss, in rows that add up to 1."""
    exact: NDArray[np.bool_]
    """Whether the value is certain, because it comes from the endgame tables or from the end of the game."""
    score: NDArray[np.int32]
    """Centipawns; 32,000 or -32,000 for a mate."""
    mate: NDArray[np.int32]
    """Moves to mate, negative when being mated, and otherwise 0."""
    nodes: NDArray[np.int64]
    """The nodes that were searched."""
    move: list[Move | None] = field(repr=False)
    """The best move; None where there is no legal one."""
    _action: NDArray[np.int32] | None = field(repr=False)
    _all_moves: _MoveColumns | None = field(default=None, repr=False)

    @property
    def action(self) -> NDArray[np.int32]:
        """The best move as pgx's action; -1 where there is no legal one. Only Gardner's rules have actions."""
        if self._action is None:
            raise ValueError("actions are for the 5x5 board with Gardner's rules; elsewhere, use `move`")
        return self._action

    def _columns(self) -> _MoveColumns:
        if self._all_moves is None:
            raise ValueError("only the best moves were labelled; call label with all_moves=True")
        return self._all_moves

    @functools.cached_property
    def action_values(self) -> NDArray[np.float32]:
        """With `all_moves`, `float32[n, 1225]`: each legal action's value for the side that plays it; NaN elsewhere."""
        from .rl.arrays import NUM_ACTIONS, new_array

        rows, _, actions, values = self._columns()
        if actions is None:
            raise ValueError("actions are for the 5x5 board with Gardner's rules; elsewhere, use `move_values`")
        table = new_array((len(self), NUM_ACTIONS), values.dtype.type)
        table.fill(float("nan"))
        table[rows, actions] = values
        return table

    @functools.cached_property
    def move_values(self) -> list[dict[Move, float]]:
        """With `all_moves`, the value of each legal move for the side that plays it. A finished game has none."""
        rows, moves, _, values = self._columns()
        # As Python's objects, a position or a move takes less than this.
        require_memory(256 * (len(self) + len(moves)))
        found: list[dict[Move, float]] = [{} for _ in range(len(self))]
        for row, move, value in zip(rows.tolist(), moves, values.tolist(), strict=True):
            found[row][move] = value
        return found

    def __len__(self) -> int:
        return len(self.move)


def label(
    positions: Iterable[str | Board],
    variant: str | None = None,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    all_moves: bool = False,
    threads: int | None = None,
    hash: int | None = None,
    tablebase: Tablebase | None = None,
    eval_file: str | os.PathLike[str] | None = None,
) -> Labels:
    """Searches each FEN or board by itself, to `nodes` or `depth` (by default 1,000 nodes).

    With `all_moves`, each legal move gets such a search of its own, for `action_values` and `move_values`.
    The other fields are then those of the move with the highest value.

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
    threads = min(threads_or_all_cores(threads), max(len(positions), 1) * (16 if all_moves else 1))
    labeller = LabellerCore(threads, megabytes, tablebase._core if tablebase else None, eval_file)
    fields = labeller.label(positions, variant, limit, bool(all_moves))
    if tablebase:
        tablebase._warn()
    return Labels(wdl=fields.pop("wdl").reshape(-1, 3), **fields)
