"""Reinforcement learning on the 5x5 board, with the arrays of pgx's `gardner_chess`.

`GymnasiumEnv` and `PettingZooEnv` need the extras `pentachess[gymnasium]` and `pentachess[pettingzoo]`.
"""

import importlib
from typing import TYPE_CHECKING

from .._native import MAX_ELO as MAX_ELO
from .agents import Agent as Agent
from .agents import EngineAgent as EngineAgent
from .agents import RandomAgent as RandomAgent
from .arrays import NUM_ACTIONS as NUM_ACTIONS
from .arrays import OBSERVATION_SHAPE as OBSERVATION_SHAPE
from .batch import Batch as Batch
from .encoding import action_to_move as action_to_move
from .encoding import decode as decode
from .encoding import encode as encode
from .encoding import move_to_action as move_to_action
from .openings import book as book
from .rating import Rating as Rating
from .rating import RungResult as RungResult
from .rating import rate as rate
from .uci import run_uci as run_uci

if TYPE_CHECKING:
    from .gymnasium_env import GymnasiumEnv as GymnasiumEnv
    from .pettingzoo_env import PettingZooEnv as PettingZooEnv
else:

    def __getattr__(name):
        if name not in ("GymnasiumEnv", "PettingZooEnv"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        extra = name.removesuffix("Env").lower()
        try:
            return getattr(importlib.import_module(f".{extra}_env", __name__), name)
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(f"{name} needs the extra pentachess[{extra}]: pip install {extra}") from error
