"""An agent as a UCI engine."""

import numpy as np

from .._native import Move
from ..board import Board
from ..limit import Limit
from ..uci import Session
from .agents import Agent, answer_of, checked_agent
from .encoding import action_to_move, encode, move_to_action


def run_uci(agent: Agent, *, name: str | None = None, author: str | None = None) -> None:
    """Makes this program a UCI engine for the games with Gardner's rules, until `quit` or the end of the input.

    `agent(observations, masks)` gets one game at a time. It is called once before the first `readyok`, so that a
    network is compiled before its clock runs. What it prints goes to standard error. Its exceptions end the call, and
    so does an illegal action, with `IllegalMoveError`. `name` is by default that of the script.
    """
    checked_agent(agent)

    def choose(board: Board, _: Limit, moves: list[Move]) -> Move:
        observations, masks = encode([board])
        # A GUI may play on where pgx's game is over, and its mask all true.
        masks[0] = np.isin(np.arange(masks.shape[1]), [move_to_action(board, move) for move in moves])
        return action_to_move(board, answer_of(agent, observations, masks)[0])

    Session(choose, name, author, ["gardner", "hpmini", "baby", "mallett"], lambda: agent(*encode([Board()]))).run()
