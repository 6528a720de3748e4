"""Positions and games that several tests use."""

import random
from collections.abc import Iterator

import numpy as np

from pentachess import Board, rl

MATE_IN_ONE = "k4/5/1K3/5/4R w - - 0 1"
MATE_IN_TWO = "k4/5/2K2/5/4R w - - 0 1"
MATED = "k3R/5/1K3/5/5 b - - 0 1"
STALEMATED = "k4/2Q2/1K3/5/5 b - - 0 1"
PROMOTION = "r1r1k/1P3/5/5/1K3 w - - 0 1"
KNIGHT_DANCE = ["b1a3", "b5c3", "a3b1", "c3b5"]
PGX_ARRAYS = ["observation", "legal_action_mask", "rewards", "terminated", "truncated", "current_player"]


def played(moves, variant="gardner", fen=None) -> Board:
    board = Board(variant, fen)
    for move in moves:
        board.push_san(move)
    return board


def random_game(variant: str, seed: int) -> Iterator[Board]:
    """The same board at the start and after each move."""
    board, rng = Board(variant), random.Random(seed)
    yield board
    while not board.is_game_over():
        board.push(rng.choice(sorted(board.legal_moves, key=str)))
        yield board


def stepped(size: int, plies: int, seed: int = 0, **options) -> rl.Batch:
    games = rl.Batch(size, seed, **options)
    for _ in range(plies):
        games.step(games.random_actions())
    return games


def assert_same_arrays(ours, theirs, note="") -> None:
    for name in PGX_ARRAYS:
        one, other = getattr(ours, name), np.asarray(getattr(theirs, name))
        assert one.dtype == other.dtype and np.array_equal(one, other), f"{name} {note}"
