"""The positions that games start from."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from .. import errors
from .._checks import listed, shown
from .._native import Move, RaterCore
from ..board import Board
from ..pgn import Game
from .encoding import action_to_move

Opening: TypeAlias = Board | Game | str | Iterable[Move | str | int]
"""A board, a PGN game, a FEN, or moves from the start: as PGN text, or as a list of moves, texts or actions."""


def _board(opening: Opening, variant: str) -> Board:
    if isinstance(opening, Board):
        return opening.copy()
    if isinstance(opening, Game):
        return opening.end_board()
    if isinstance(opening, str):
        if not opening.strip():
            return Board(variant)
        return Board(variant, opening) if "/" in opening.split()[0] else Board.from_pgn(opening, variant)
    if not isinstance(opening, Iterable):
        raise ValueError(f"{shown(opening)} is not a board, a game, a FEN or a list of moves")
    board = Board(variant)
    for move in listed(opening, "moves"):
        if isinstance(move, str):
            board.push_san(move)
        else:
            board.push(action_to_move(board, move) if isinstance(move, int | np.integer) else move)
    return board


def boards_of(openings: Iterable[Opening] | None, variant: str) -> list[Board]:
    start = Board(variant)
    if openings is None:
        return [start]
    boards = []
    for index, opening in enumerate(listed(openings, "openings")):
        try:
            board = _board(opening, variant)
        except ValueError as error:
            # Of the ValueErrors, only our own are known to take a message alone.
            kind = type(error) if type(error).__module__ == errors.__name__ else ValueError
            raise kind(f"opening {index}: {error}") from None
        if board.is_game_over() or board._plies() >= 256:
            raise ValueError(f"opening {index}: the game is over already in {board.fen()}")
        boards.append(board)
    return boards


def book() -> list[Board]:
    """400 openings of `gardner`, each a few plies long and slightly better for one side. `rate` plays these."""
    return [Board._of(core) for core in RaterCore.openings()]
