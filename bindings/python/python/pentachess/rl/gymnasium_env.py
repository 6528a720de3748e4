"""One agent against a rung of the ladder, for Gymnasium. Importing this registers `pentachess/Gardner-v0`."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._checks import side, whole
from .._native import MAX_ELO
from ..board import Board
from ..engine import Engine
from ..pieces import Color
from . import _single
from .arrays import NUM_ACTIONS
from .batch import Batch
from .encoding import move_to_action
from .openings import Opening, boards_of


class GymnasiumEnv(gymnasium.Env[NDArray[np.float32], int | np.integer]):
    """A game against the engine at `elo`, from 0 (the random mover) to `MAX_ELO`.

    The agent has `color`, or one by chance. Observations and actions are pgx's, and the legal ones are in
    `info["action_mask"]` and `action_masks()`. The reward is 1, 0 or -1 at the end; an illegal action loses.
    Each game starts from one of `openings`, by chance.
    """

    metadata: dict[str, Any] = {"render_modes": _single.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        elo: int = 0,
        *,
        color: Color | None = None,
        variant: str = "gardner",
        openings: Iterable[Opening] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.observation_space = _single.observation_box()
        self.action_space = gymnasium.spaces.Discrete(NUM_ACTIONS)
        self.render_mode = _single.checked_render_mode(render_mode)
        self._engine, self._color = Engine(elo=whole("elo", elo, 0, MAX_ELO)), None if color is None else side(color)
        self._openings = tuple(boards_of(openings, variant))
        self._game, self._player, self._owed = Batch(1, 0, openings=self._openings), 0, 0.0

    @property
    def board(self) -> Board:
        """A copy of the game so far."""
        return self._game.board(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib looks for."""
        return self._game.legal_actions().reshape(-1)

    def _reply(self) -> None:
        if not self._game.terminated[0] and self._game.current_player[0] != self._player:
            board = self.board
            move = self._engine.play(board).move
            assert move is not None
            self._game = _single.after(self._game, move_to_action(board, move))

    def _view(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        # Discrete.sample takes a mask only as int8.
        return self._game.observe(self._player)[0], {"action_mask": self.action_masks().astype(np.int8)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Starts a game, with the engine's move if that comes first. If that ends it, the first step says so."""
        super().reset(seed=_single.checked_seed(seed))
        with _single.all_or_nothing(self):
            self._engine.configure({"Seed": int(self.np_random.integers(1, 2**31))})
            self._game = _single.new_game(self._openings, self.np_random)
            is_white = bool(self.np_random.integers(2)) if self._color is None else self._color
            self._player = int(self._game.white_player[0]) ^ (not is_white)
            self._reply()
            self._owed = float(self._game.rewards[0, self._player])
            return self._view()

    def step(self, action: int | np.integer) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Plays an action and the engine's reply."""
        with _single.all_or_nothing(self):
            self._game = _single.after(self._game, action)
            self._reply()
            reward, self._owed = self._owed + float(self._game.rewards[0, self._player]), 0.0
            observation, info = self._view()
            return observation, reward, bool(self._game.terminated[0]), False, info

    def render(self) -> Any:
        """The board as text for `ansi`, printed for `human`, or as `uint8[320, 320, 3]` for `rgb_array`."""
        return _single.render(self.board, self.render_mode)

    def close(self) -> None:
        """Frees the engine's memory."""
        self._engine.close()


gymnasium.register("pentachess/Gardner-v0", entry_point=f"{__name__}:GymnasiumEnv")
