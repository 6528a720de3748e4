"""Many games that step together."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._checks import expect, listed, seed_or_random, whole
from .._native import Games, Move
from ..board import Board
from .arrays import NUM_ACTIONS, OBSERVATION_SHAPE, Recycler, Which, checked_actions, checked_out, checked_rows
from .encoding import action_to_move, move_to_action
from .openings import Opening, boards_of

MAX_SIZE = 2**20

Array = TypeVar("Array")


def _once_a_step(make: Callable[["Batch"], Array]) -> Callable[["Batch"], Array]:
    """Keeps an array with the version of the games that it shows, so that a step has nothing to clear up."""

    @wraps(make)
    def read(batch: "Batch") -> Array:
        version, kept = batch._games.version, batch._arrays.get(make)
        if kept is None or kept[0] != version:
            # The old array's memory can be used again once nothing refers to it.
            kept = batch._arrays[make] = None
            kept = batch._arrays[make] = version, make(batch)
        return cast(Array, kept[1])

    return read


class Batch:
    """`size` games on the 5x5 board, with the arrays of pgx's `gardner_chess`.

    `step` moves the games in place. Each array is made when it is first read after that, and **an array that
    you keep never changes**. To have your own memory filled instead, use `observe` and `legal_actions`.

    `seed` decides which player id has White in each game, and `random_actions`. Games start from `openings`,
    which are dealt in turn, or else at the start of `variant`. With `auto_reset`, a game that ends is replaced
    in the same step, and only its `rewards` and `terminated` remain.

    Wherever a call takes `which`, that chooses games by a mask, by indices or by a slice.
    """

    def __init__(
        self,
        size: int,
        seed: int | None = None,
        *,
        variant: str = "gardner",
        auto_reset: bool = False,
        openings: Iterable[Opening] | None = None,
    ) -> None:
        size, boards = whole("size", size, 1, MAX_SIZE), boards_of(openings, variant)
        self._adopt(Games(size, boards, seed_or_random(seed)), boards, auto_reset)

    def _adopt(self, games: Games, openings: list[Board], auto_reset: bool) -> None:
        self._games, self._openings, self.auto_reset = games, openings, bool(auto_reset)
        self._observations, self._masks = Recycler(np.float32), Recycler(np.bool_)
        self._arrays: dict[object, tuple[int, object] | None] = {}

    def _sibling(self, games: Games) -> "Batch":
        batch = object.__new__(type(self))
        batch._adopt(games, self._openings, self.auto_reset)
        return batch

    def step(self, actions: ArrayLike, which: Which = None) -> None:
        """Plays one action in each game, or in each that `which` chooses.

        An illegal action loses its game, and a finished game ignores its action. An action outside 0 to 1224
        raises `ValueError`, and then no game moves. A game that is not chosen stays as it is, with its `rewards`.
        Beside a mask, `actions` may also have an entry for every game.
        """
        rows, array = checked_rows(which, len(self)), np.asarray(actions)
        if array.shape == (len(self),) and np.asarray(which).dtype == bool:
            array = array[rows]
        self._games.step(rows, checked_actions(array, len(rows)), self.auto_reset)

    def reset(self, which: Which = None, *, seed: int | None = None) -> None:
        """Restarts all the games, or those that `which` chooses. A `seed` also rewinds the openings."""
        self._games.reset(np.unique(checked_rows(which, len(self))), None if seed is None else seed_or_random(seed))

    def assign(self, which: Which, source: "Batch", source_which: Which = None) -> None:
        """Replaces the chosen games by copies of others, as `self[which] = source[source_which]` does for arrays.

        `source` may be this batch. A game brings its moves, its players' ids, `rewards` and `terminated`.
        """
        expect(source, Batch, "an rl.Batch")
        rows, others = checked_rows(which, len(self)), checked_rows(source_which, len(source))
        if len(others) not in (1, len(rows)):
            raise ValueError(f"{len(rows)} games cannot be replaced by {len(others)}; give as many, or one for all")
        self._games.assign(rows, source._games, others.repeat(len(rows)) if len(others) == 1 else others)

    @property
    @_once_a_step
    def observation(self) -> NDArray[np.float32]:
        """`float32[size, 5, 5, 115]`: the last eight positions, as the side to move sees them."""
        return self.observe()

    @property
    @_once_a_step
    def legal_action_mask(self) -> NDArray[np.bool_]:
        """`bool[size, 1225]`: the legal actions; all true once a game is over."""
        return self.legal_actions()

    @property
    @_once_a_step
    def rewards(self) -> NDArray[np.float32]:
        """`float32[size, 2]`, by player id: 1 and -1 on the step that decides a game, and otherwise 0."""
        return self._games.rewards().reshape(-1, 2)

    @property
    @_once_a_step
    def terminated(self) -> NDArray[np.bool_]:
        """`bool[size]`: whether the game is over, by the rules, an illegal action, or the draw at ply 256."""
        return self._games.terminated()

    @property
    @_once_a_step
    def truncated(self) -> NDArray[np.bool_]:
        """`bool[size]`: all false, as in pgx."""
        return np.zeros(len(self), np.bool_)

    @property
    @_once_a_step
    def current_player(self) -> NDArray[np.int32]:
        """`int32[size]`: the id, 0 or 1, of the player to move."""
        return self._games.current_player()

    @property
    @_once_a_step
    def white_player(self) -> NDArray[np.int32]:
        """`int32[size]`: the id of the player who has White."""
        return self._games.white_player()

    @property
    @_once_a_step
    def step_count(self) -> NDArray[np.int32]:
        """`int32[size]`: the plies played, with those of the opening."""
        return self._games.step_count()

    def observe(
        self, player: int | None = None, *, which: Which = None, out: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """The chosen games as one player id sees them, by default the one to move, written into any `out`."""
        rows = None if which is None else checked_rows(which, len(self))
        shape = (len(self if rows is None else rows), *OBSERVATION_SHAPE)
        out = self._observations.take(shape) if out is None else checked_out(out, shape, np.float32)
        self._games.write_observations(out.reshape(-1), rows, None if player is None else whole("player", player, 0, 1))
        return out

    def legal_actions(self, *, which: Which = None, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """The `legal_action_mask` of the chosen games, written into any `out`."""
        rows = None if which is None else checked_rows(which, len(self))
        shape = (len(self if rows is None else rows), NUM_ACTIONS)
        out = self._masks.take(shape) if out is None else checked_out(out, shape, np.bool_)
        self._games.write_masks(out.reshape(-1), rows)
        return out

    def random_actions(self) -> NDArray[np.int32]:
        """A legal action for each game, by chance."""
        return self._games.random_actions()

    def board(self, index: int) -> Board:
        """A copy of one game, with its moves."""
        return Board._of(self._games.board(whole("the index", index, -len(self), len(self) - 1) % len(self)))

    def boards(self) -> list[Board]:
        """A copy of every game, with its moves."""
        return [Board._of(self._games.board(index)) for index in range(len(self))]

    def fens(self) -> list[str]:
        """Every game's position."""
        return [self._games.board(index).fen() for index in range(len(self))]

    def to_moves(self, actions: ArrayLike) -> list[Move | None]:
        """The move that each game's legal action makes; None for a game that is over."""
        triples = zip(self.boards(), checked_actions(actions, len(self)), self._games.is_over(), strict=True)
        return [None if is_over else action_to_move(board, action) for board, action, is_over in triples]

    def to_actions(self, moves: Iterable[Move | str | None]) -> NDArray[np.int32]:
        """The action for each game's legal move, which may be text; 0 for a game that is over."""
        moves, actions = listed(moves, "moves"), np.zeros(len(self), np.int32)
        if len(moves) != len(self):
            raise ValueError(f"there must be {len(self)} moves, one for each game, not {len(moves)}")
        for index in np.flatnonzero(~self._games.is_over()).tolist():
            board, move = self.board(index), moves[index]
            actions[index] = move_to_action(board, move if isinstance(move, Move) else board.parse_san(str(move)))
        return actions

    def copy(self, which: Which = None) -> "Batch":
        """An independent batch of all the games, or of those that `which` chooses. Indices may repeat."""
        rows = checked_rows(which, len(self))
        whole("the number of games chosen", len(rows), 1, MAX_SIZE)
        return self._sibling(self._games.select(rows))

    @staticmethod
    def gather(batches: Iterable["Batch"], which: Which = None) -> "Batch":
        """A `copy` from several batches, whose games are numbered as if they were joined end to end.

        It has the openings and the `auto_reset` of the first. Only the chosen games take time.
        """
        batches = listed(batches, "batches")
        for batch in batches:
            expect(batch, Batch, "an rl.Batch")
        if not batches:
            raise ValueError("there must be at least one batch")
        cores = [batch._games for batch in batches]
        starts = np.cumsum([0, *map(len, cores)])
        rows = checked_rows(which, int(starts[-1]))
        whole("the number of games chosen", len(rows), 1, MAX_SIZE)
        sources = starts.searchsorted(rows, "right") - 1
        return batches[0]._sibling(cores[0].gather(cores, sources, rows - starts[sources]))

    def __copy__(self) -> "Batch":
        return self.copy()

    def __len__(self) -> int:
        return len(self._games)

    def __getstate__(self) -> tuple[Any, ...]:
        return 1, self._openings, self.auto_reset, self.boards(), self._games.state()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != 1:
            raise ValueError(f"this batch was pickled in version {state[0]}, by a later release of pentachess")
        _, openings, auto_reset, boards, rest = state
        self._adopt(Games(0, openings, 0).restored(boards, rest), openings, auto_reset)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} games, {self.terminated.sum()} terminated>"
