"""The solver and the checker."""

import pytest

import pentachess as pc
from helpers import MATE_IN_ONE, MATED

LOCKED = "k4/p1p1p/P1P1P/5/K4 w - - 0 1"


@pytest.mark.parametrize(("fen", "value"), [(LOCKED, "draw"), (MATE_IN_ONE, "win"), (MATED, "loss")])
def test_a_value_comes_with_a_certificate_that_passes(fen, value):
    solution = pc.solve(fen, threads=2)
    assert (solution.fen, solution.value, solution.checkpoint) == (fen, value, None)
    assert (solution.move in pc.Board(fen).legal_moves) if value != "loss" else solution.move is None
    assert pc.check(solution.certificate) == solution
    with pytest.raises(ValueError, match="truncated or damaged"):
        pc.check(solution.certificate[:-1])


def test_an_unfinished_proof_can_be_resumed():
    board = pc.Board("gardner")
    first = pc.solve(board, seconds=0.3)
    assert (first.value, first.certificate, first.positions) == ("unknown", None, None)
    kept, fresh = (len(pc.solve(board, seconds=0, resume=resume).checkpoint) for resume in (first.checkpoint, None))
    assert kept > fresh
    with pytest.raises(ValueError, match="another position"):
        pc.solve(LOCKED, resume=first.checkpoint)


def test_a_draw_that_only_the_clock_makes_is_unknown_with_a_warning():
    with pytest.warns(RuntimeWarning, match="fifty-move rule"):
        assert pc.solve("k4/5/2K2/5/4R w - - 98 70").value == "unknown"


def test_another_variant_is_solved_under_its_own_rules():
    solution = pc.solve(pc.Board("silverman4x4"))
    assert solution.value == "win"
    assert pc.check(solution.certificate) == solution


@pytest.mark.parametrize(
    ("position", "options", "cause"),
    [
        (pc.Board("chess"), {}, "5x5"),
        (3, {}, "a FEN"),
        (LOCKED, {"seconds": -1}, "seconds"),
        (LOCKED, {"memory": 1}, "memory"),
        (LOCKED, {"resume": b"text"}, "another kind of file"),
    ],
)
def test_a_bad_argument_is_named(position, options, cause):
    with pytest.raises(ValueError, match=cause):
        pc.solve(position, **options)
