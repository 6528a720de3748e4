"""Agents to compare with: functions from observations and masks to actions."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._checks import seed_or_random, shown, threads_or_all_cores, whole
from .._native import MAX_ELO, Games, LabellerCore
from .arrays import checked_actions
from .encoding import decode

Agent: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
"""Takes `float32[n, 5, 5, 115]` and `bool[n, 1225]`, for any n, and returns n actions."""


def checked_agent(agent: Agent) -> Agent:
    if not callable(agent):
        raise ValueError(f"the agent must be a function of observations and masks, not {shown(agent)}")
    return agent


def answer_of(agent: Agent, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.uint16]:
    answer = agent(observations, masks.copy())
    try:
        return checked_actions(answer, len(masks))
    except ValueError as error:
        raise ValueError(f"the agent's answer is refused: {error}") from None


def ladder(threads: int) -> LabellerCore:
    """Plays the rungs. They have hash tables of their own, so the engines' are as small as can be."""
    return LabellerCore(threads, hash=1)


class RandomAgent:
    """Plays any legal action, by chance. It is the 0 of the scale."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed_or_random(seed))

    def __call__(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int32]:
        masks = np.asarray(masks)
        if masks.ndim != 2 or masks.dtype.kind not in "biuf" or not masks.any(axis=1).all():
            raise ValueError("masks must have one row for each game, with at least one legal action")
        counts = np.count_nonzero(masks, axis=1)
        chosen = np.cumsum(counts) - counts + self._random.integers(counts)
        return np.asarray(np.flatnonzero(masks)[chosen] % masks.shape[1], np.int32)


class EngineAgent:
    """A rung of the ladder, from 0 to `MAX_ELO`, on `threads` cores. It sees only what any agent sees."""

    def __init__(self, elo: int, seed: int | None = None, *, threads: int | None = None) -> None:
        self.elo = whole("elo", elo, 0, MAX_ELO)
        self._random = np.random.default_rng(seed_or_random(seed))
        self._threads = threads_or_all_cores(threads)

    def __call__(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int32]:
        boards = decode(observations)
        actions = np.zeros(len(boards), np.int32)
        if boards:
            # Threads that outlived the call would be lost in a fork.
            labeller, seed = ladder(min(self._threads, len(boards))), int(self._random.integers(2**63))
            actions[:] = labeller.rung_actions(Games(len(boards), boards, 0), list(range(len(boards))), self.elo, seed)
        return np.maximum(actions, 0)
