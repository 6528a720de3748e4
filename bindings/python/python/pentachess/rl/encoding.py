"""Between boards and moves on one side, and observations and actions on the other."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._checks import expect, listed, whole
from .._native import Move
from ..board import Board
from .arrays import NUM_ACTIONS, OBSERVATION_SHAPE, new_array


def move_to_action(board: Board, move: Move) -> int:
    """The action that makes a legal move."""
    expect(board, Board, "a pentachess.Board")
    return _native.action_of(board, move)


def action_to_move(board: Board, action: int | np.integer) -> Move:
    """The move that a legal action makes."""
    expect(board, Board, "a pentachess.Board")
    return _native.move_of(board, whole("an action", action, 0, NUM_ACTIONS - 1))


def encode(positions: Iterable[Board | str]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """The observations and masks of boards or FENs, as a `Batch` that had played their moves would give them."""
    boards = []
    for position in listed(positions, "boards or FENs"):
        expect(position, Board | str, "a board or a FEN")
        boards.append(position if isinstance(position, Board) else Board("gardner", position))
    return arrays_of(_native.Games(len(boards), boards or [Board()], 0))


def arrays_of(games: _native.Games) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    observations = new_array((len(games), *OBSERVATION_SHAPE), np.float32)
    masks = new_array((len(games), NUM_ACTIONS), np.bool_)
    games.write_observations(observations.reshape(-1), None, None)
    games.write_masks(masks.reshape(-1), None)
    return observations, masks


def decode(observations: ArrayLike, variant: str = "gardner") -> list[Board]:
    """The boards that observations show, each with its last seven moves, so that an agent can search."""
    expect(variant, str, "the name of a variant")
    array = np.asarray(observations)
    if array.shape[1:] != OBSERVATION_SHAPE or array.dtype.kind != "f":
        raise ValueError(f"observations are floats of shape (n, 5, 5, 115), not {array.dtype} of shape {array.shape}")
    floats = np.require(array, np.float32, ["C", "A"]).reshape(-1)
    return [Board._of(core) for core in _native.decode(floats, variant)]
