"""What the environments of one game share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from .._checks import whole
from ..board import Board
from .arrays import NUM_ACTIONS, OBSERVATION_SHAPE
from .batch import Batch

RENDER_MODES = ["ansi", "human"]


def observation_box() -> spaces.Space[Any]:
    return spaces.Box(0, 1, OBSERVATION_SHAPE, np.float32)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
    return mode


def new_game(openings: list[Board], random: np.random.Generator) -> Batch:
    return Batch(1, 0, openings=[openings[random.integers(len(openings))]])


def play(game: Batch, action: object) -> None:
    game.step([whole("an action", action, 0, NUM_ACTIONS - 1)])


def render(board: Board, mode: str | None) -> str | None:
    if mode == "human":
        print(board, end="\n\n")
    return str(board) if mode == "ansi" else None
