"""Wherever Ctrl-C strikes in a call that changes something, the call has happened whole or not at all."""

import itertools
import linecache
import sys
from pathlib import Path

import pytest

import pentachess as pc
from helpers import PGX_ARRAYS, stepped
from pentachess import rl

PACKAGE = str(Path(pc.__file__).parent)


def interrupted(call, subject, count):
    """Raises `KeyboardInterrupt` at the start of the package's line number `count`. Says whether it got so far."""
    lines = itertools.count()

    def trace(frame, event, _):
        # Python takes no signal between the end of a `with` block and its exit, where a trace function could.
        is_leaving_with = (frame, frame.f_lineno) in entered
        if event == "line" and "with self._lock" in line_of(frame):
            entered.add((frame, frame.f_lineno))
        if event == "line" and not is_leaving_with and next(lines) == count:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename.startswith(PACKAGE) else None

    entered = set()
    sys.settrace(trace)
    try:
        call(subject)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


def line_of(frame):
    return linecache.getline(frame.f_code.co_filename, frame.f_lineno)


def seen_in_batch(games):
    return games.fens(), [getattr(games, name).tobytes() for name in PGX_ARRAYS]


def new_gymnasium():
    env = rl.GymnasiumEnv(color=pc.WHITE)
    env.reset(seed=0)
    return env


def seen_in_gymnasium(env):
    return env.board.fen(), env.action_masks().tobytes()


def seen_in_pettingzoo(env):
    return env.board.fen(), env.agent_selection, repr([env.agents, env.rewards, env.terminations])


def ended_pettingzoo():
    env = rl.PettingZooEnv()
    env.step(0)
    return env


CASES = {
    "Batch.step": (lambda: stepped(2, 0), lambda games: games.step([62, 293]), seen_in_batch),
    "Batch.reset": (lambda: stepped(2, 3), lambda games: games.reset(seed=1), seen_in_batch),
    "Batch.observation": (lambda: stepped(2, 3), lambda games: games.observation, seen_in_batch),
    "GymnasiumEnv.step": (new_gymnasium, lambda env: env.step(62), seen_in_gymnasium),
    "PettingZooEnv.step": (rl.PettingZooEnv, lambda env: env.step(0), seen_in_pettingzoo),
    "PettingZooEnv.step at the end": (ended_pettingzoo, lambda env: env.step(None), seen_in_pettingzoo),
    "PettingZooEnv.reset": (ended_pettingzoo, lambda env: env.reset(seed=1), seen_in_pettingzoo),
    "Board.set_piece_at": (pc.Board, lambda board: board.set_piece_at(pc.A2, None), repr),
}


@pytest.mark.parametrize("name", CASES)
def test_a_call_happens_whole_or_not_at_all(name):
    make, call, seen = CASES[name]
    subject = make()
    before, _, after = seen(subject), call(subject), seen(subject)
    for count in itertools.count():
        subject = make()
        assert seen(subject) == before
        if not interrupted(call, subject, count):
            break
        assert seen(subject) in (before, after), count
    assert count > 0


def test_an_engine_has_the_options_that_it_shows():
    for count in itertools.count():
        engine = pc.Engine({"Hash": 1})
        if not interrupted(lambda one: one.configure({"UCI_LimitStrength": True, "UCI_Elo": 0}), engine, count):
            break
        is_weak = "uci_elo" in repr(engine)
        assert (engine.play(pc.Board(), depth=6).info.depth < 6) == is_weak, count
    assert count > 0


def test_the_result_of_a_search_outlives_an_interrupted_wait():
    engine = pc.Engine({"Hash": 1})
    for count in itertools.count():
        analysis = engine.analysis(pc.Board(), pc.Limit(depth=2))
        if not interrupted(lambda one: (list(one), one.wait()), analysis, count):
            break
        assert analysis.wait().move in pc.Board().legal_moves
    assert count > 0
