"""What the environments of one game share."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._checks import shown, whole
from ..board import Board
from .arrays import NUM_ACTIONS, OBSERVATION_SHAPE
from .batch import Batch
from .picture import picture

RENDER_MODES = ["ansi", "human", "rgb_array"]


def observation_box() -> spaces.Space[Any]:
    return spaces.Box(0, 1, OBSERVATION_SHAPE, np.float32)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {shown(mode)}")
    return mode


def new_game(openings: tuple[Board, ...], random: np.random.Generator) -> Batch:
    return Batch(1, 0, openings=[openings[random.integers(len(openings))]])


def after(game: Batch, action: object) -> Batch:
    """A copy of the game with the action played."""
    game = game.copy()
    game.step([whole("an action", action, 0, NUM_ACTIONS - 1)])
    return game


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole("seed", seed, 0, 2**128)


@contextmanager
def all_or_nothing(env: object) -> Iterator[None]:
    """Puts an environment's attributes back if the block ends early, as it does at Ctrl-C."""
    before = {name: copy.copy(value) if isinstance(value, dict | list) else value for name, value in vars(env).items()}
    try:
        yield
    except (Exception, KeyboardInterrupt, SystemExit):
        vars(env).update(before)
        raise


def render(board: Board, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "human":
        print(board, end="\n\n")
    return str(board) if mode == "ansi" else picture(board) if mode == "rgb_array" else None
