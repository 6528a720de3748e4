"""Proofs that a 5x5 position is won, drawn or lost."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, field

from . import _native
from ._checks import expect, real, threads_or_all_cores, whole
from .board import Board
from .tables import Tablebase, installed


@dataclass(frozen=True)
class Solution:
    """What is proved of a position."""

    fen: str
    value: str
    """`"win"`, `"draw"` or `"loss"` for the side to move, or `"unknown"`."""
    move: _native.Move | None = None
    """A move that keeps a win or a draw."""
    positions: int | None = None
    """The positions in the proof's strategies."""
    certificate: bytes | None = field(default=None, repr=False)
    """The contents of a file for `pentachess check`, unless the value is unknown."""
    checkpoint: bytes | None = field(default=None, repr=False)
    """The work so far, if the value is unknown."""


def solve(
    position: str | Board,
    variant: str | None = None,
    *,
    seconds: float | None = None,
    threads: int | None = None,
    memory: int = 4096,
    tablebase: Tablebase | None = None,
    resume: bytes | None = None,
) -> Solution:
    """Proves the value of a FEN, or of a board's position without its history. The checker has passed any value.

    It gives up after `seconds`, or with a warning if the proof outgrows `memory` MiB or the memory that is free.
    Pass the `checkpoint` of such a solution as `resume` to go on. By default it uses all cores and the installed
    tables. Ctrl-C ends it.
    """
    expect(position, str | Board, "a FEN or a pentachess.Board")
    expect(tablebase, Tablebase | None, "a pentachess.Tablebase")
    expect(resume, bytes | None, "the checkpoint of an earlier solution")
    seconds = None if seconds is None else real("seconds", seconds, 0, 1e9)
    board = position if isinstance(position, Board) else Board(variant, position)
    tables = tablebase or installed()
    megabytes = whole("memory", memory, 16, 2**32 - 1)
    proof, data, obstacle = _native.solve(
        board, tables._core, seconds, threads_or_all_cores(threads), megabytes, resume
    )
    tables._warn()
    if obstacle:
        warnings.warn(obstacle, RuntimeWarning, stacklevel=2)
    return Solution(*proof, certificate=data) if proof else Solution(board.fen(), "unknown", checkpoint=data)


def check(certificate: bytes, tablebase: Tablebase | None = None) -> Solution:
    """Verifies a certificate by the rules and the tables alone. Raises `ValueError` with the fault if it fails."""
    expect(certificate, bytes, "the bytes of a certificate")
    expect(tablebase, Tablebase | None, "a pentachess.Tablebase")
    tables = tablebase or installed()
    try:
        return Solution(*_native.check(certificate, tables._core), certificate=certificate)
    finally:
        tables._warn()
