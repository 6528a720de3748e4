"""A second checker, with pyffish's rules, for the strategies that `pentachess check --list` prints."""

import json

import pyffish
import pytest


def play_out(strategy, fen, side, judge):
    """Returns the results for `side` at the ends of its strategy, and whether any line comes back to a position."""
    results, finished, path = set(), set(), set()

    def has_cycle(fen):
        board, mover = key = tuple(fen.split()[:2])
        if key in path or key in finished:
            return key in path
        moves = pyffish.legal_moves("gardner", fen, [])
        if not moves:
            results.add((-1 if mover == side else 1) * pyffish.gives_check("gardner", fen, []))
        elif all(pyffish.has_insufficient_material("gardner", fen, [])):
            results.add(0)
        elif sum(map(str.isalpha, board)) <= 4:
            results.add(judge(f"{board} {mover}") * (1 if mover == side else -1))
        else:
            assert mover != side or strategy[key] in moves
            path.add(key)
            chosen = [strategy[key]] if mover == side else moves
            cycles = [has_cycle(pyffish.get_fen("gardner", fen, [move])) for move in chosen]
            path.remove(key)
            finished.add(key)
            return any(cycles)
        finished.add(key)
        return False

    return results, has_cycle(fen)


@pytest.fixture
def prove(run):
    def judge(fen):
        verdict = run("tables", "probe", fen).splitlines()[0]
        return 1 if "mate in" in verdict else -1 if "mated in" in verdict else 0

    def prove_and_play_out(fen, side):
        value = json.loads(run("solve", fen, "--variant", "gardner", "--threads", "1", "-o", "proof"))["value"]
        lines = (line.split("\t") for line in run("check", "proof", "--list").splitlines())
        return value, *play_out({tuple(fen.split()[:2]): move for fen, move in lines}, fen, side, judge)

    return prove_and_play_out


def test_a_win_has_no_cycle_and_only_won_ends(prove):
    assert prove("k1r2/p4/5/4P/1QR1K w - - 0 1", "w") == ("win", {1}, False)


@pytest.mark.parametrize("side", "wb")
def test_neither_side_of_a_draw_can_lose(prove, side):
    value, results, has_cycle = prove("k4/p1p2/P1P2/5/K4 w - - 0 1", side)
    assert value == "draw" and -1 not in results and has_cycle
