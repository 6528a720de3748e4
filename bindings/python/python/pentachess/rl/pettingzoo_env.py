"""Two agents who take turns, for PettingZoo."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from .._checks import shown
from ..board import Board
from . import _single
from .arrays import NUM_ACTIONS
from .batch import Batch
from .openings import Opening, boards_of


class PettingZooEnv(AECEnv[str, dict[str, NDArray[Any]], int | None]):  # type: ignore[misc]
    """A game between `player_0`, who has White, and `player_1`.

    As in PettingZoo's own chess, an observation is a dict of `observation` and `action_mask`; both are pgx's,
    but the mask is empty for a player who is not to move. The rewards are 1 and -1 at the end, or 0 for a draw;
    an illegal action loses. Each game starts from one of `openings`, by chance.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "pentachess_v0",
        "render_modes": _single.RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self, *, variant: str = "gardner", openings: Iterable[Opening] | None = None, render_mode: str | None = None
    ) -> None:
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(NUM_ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {"observation": _single.observation_box(), "action_mask": spaces.Box(0, 1, (NUM_ACTIONS,), np.int8)}
            )
            for agent in self.possible_agents
        }
        self._openings, self._random = tuple(boards_of(openings, variant)), np.random.default_rng()
        self.render_mode: str | None = None
        self.reset()
        self.render_mode = _single.checked_render_mode(render_mode)

    @property
    def board(self) -> Board:
        """A copy of the game so far."""
        return self._game.board(0)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of `observation` and `action_mask`."""
        return self.observation_spaces[self._checked(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The 1,225 actions."""
        return self.action_spaces[self._checked(agent)]

    def _checked(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            raise ValueError(f"{shown(agent)} is not one of {self.possible_agents}")
        return agent

    def _player(self, agent: str) -> int:
        return self.possible_agents.index(self._checked(agent)) ^ int(self._game.white_player[0])

    def _begin_turn(self) -> None:
        self.agent_selection = self.possible_agents[self._game.current_player[0] ^ self._game.white_player[0]]
        self.rewards = {agent: float(self._game.rewards[0, self._player(agent)]) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(self._game.terminated[0]))
        # Only the last move of a game is rewarded, so there is never more to add up.
        self._cumulative_rewards = dict(self.rewards)
        if self.render_mode == "human":
            self.render()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game."""
        if seed is not None:
            self._random = np.random.default_rng(_single.checked_seed(seed))
        with _single.all_or_nothing(self):
            self._game: Batch = _single.new_game(self._openings, self._random)
            self.agents = list(self.possible_agents)
            self.truncations = dict.fromkeys(self.agents, False)
            self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
            self._begin_turn()

    def step(self, action: int | None) -> None:
        """Plays the action of `agent_selection`, which is None once the game is over."""
        with _single.all_or_nothing(self):
            if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
                self._was_dead_step(action)
            else:
                self._game = _single.after(self._game, action)
                self._begin_turn()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The game as either player sees it."""
        player = self._player(agent)
        may_move = player == self._game.current_player[0] and not self._game.terminated[0]
        mask = self._game.legal_action_mask[0] & may_move
        return {"observation": self._game.observe(player)[0], "action_mask": mask.astype(np.int8)}

    def render(self) -> str | NDArray[np.uint8] | None:
        """The board as text for `ansi`, printed for `human`, or as `uint8[320, 320, 3]` for `rgb_array`."""
        return _single.render(self.board, self.render_mode)

    def close(self) -> None:
        """There is nothing to free."""
