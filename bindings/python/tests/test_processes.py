"""Ctrl-C, the GIL, multiprocessing, and the end of the interpreter."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import pentachess as pc
from helpers import played, stepped
from pentachess import Board, Engine, rl

# The signal comes from a Python thread, which can only run if the GIL is free.
INTERRUPTED = """
import os, signal, threading
import pentachess as pc
from pentachess import rl

signal.signal(signal.SIGINT, signal.default_int_handler)
engine, board = pc.Engine(dict(Threads=2)), pc.Board("chess")
board.push_san("e4")
try:
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    {call}
except KeyboardInterrupt:
    print(engine.analyse(board, depth=6).depth, pc.label([board], nodes=5000).nodes[0])
"""
SHARED = Engine({"Threads": 2})


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize(
    "call",
    [
        "engine.analyse(board, nodes=10**15)",
        "engine.play(board, mate=40)",
        "engine.analysis(board).wait()",
        "engine.review(board, nodes=10**15)",
        "pc.label(1000 * [board], nodes=10**15)",
        "pc.solve(pc.Board('gardner'))",
        "rl.rate(rl.EngineAgent(pc.MAX_ELO), error=1, max_games=20_000, progress=False)",
    ],
)
def test_ctrl_c_ends_the_work_and_the_engine_goes_on(call):
    result = run(INTERRUPTED.format(call=call))
    assert (result.stdout, result.stderr, result.returncode) == ("6 5000\n", "", 0)


def test_the_interpreter_can_end_during_searches():
    result = run(
        "import threading, time, pentachess as pc\n"
        "analysis = pc.Engine().analysis(pc.Board('chess'))\n"
        "threading.Thread(target=lambda: pc.Engine().play(pc.Board('chess'), time=999), daemon=True).start()\n"
        "threading.Thread(target=lambda: pc.label([pc.Board('chess')], depth=99), daemon=True).start()\n"
        "time.sleep(0.2)"
    )
    assert (result.stderr, result.returncode) == ("", 0)


def test_a_signal_handler_that_returns_does_not_end_a_search():
    seen, before = [], signal.signal(signal.SIGUSR1, lambda *_: seen.append(True))
    engine, timer = Engine(), threading.Timer(0.02, signal.raise_signal, (signal.SIGUSR1,))
    timer.start()
    info = engine.analyse(Board("chess"), nodes=500_000)
    timer.join()
    signal.signal(signal.SIGUSR1, before)
    assert seen and info.nodes == 500_000


def work(engine, board, games):
    games.step(pc.label(games.boards(), threads=2).action)
    return engine.play(board).move, SHARED.analyse(board, depth=6).depth, games.fens(), rl.book()[0]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing(method):
    def arguments():
        return Engine(elo=900, seed=1), played(["d3"]), stepped(4, 2)

    # This also starts the shared engine's threads, which a fork does not copy.
    expected = work(*arguments())
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(work, [arguments(), arguments()]).get(60) == [expected, expected]


# Each fork comes while other threads are busy, and the first while they are loading the networks and the tables.
FORKED = """
import os, signal, threading
import pentachess as pc
from pentachess import rl

engine, games, board = pc.Engine(), rl.Batch(3000, auto_reset=True), pc.Board("chess")
done = pc.Engine().analysis(pc.Board(), pc.Limit(depth=2))
move = done.wait().move

def step():
    while True:
        games.step(games.random_actions())

threading.Thread(target=step, daemon=True).start()
threading.Thread(target=lambda: engine.play(pc.Board("losalamos"), time=999), daemon=True).start()
analysis = pc.Engine(dict(Threads=2)).analysis(board)
for _ in range(5):
    if os.fork() == 0:
        signal.alarm(30)
        refused = []
        for call in (analysis.wait, lambda: list(analysis), lambda: games.reset()):
            try:
                call()
            except RuntimeError as error:
                refused.append("fork" in str(error))
        analysis.stop()
        del analysis
        depths = [engine.play(pc.Board(variant), depth=3).info.depth for variant in pc.VARIANTS]
        os._exit(not (refused[:2] == [True, True] and all(refused) and set(depths) == {3} and done.wait().move == move))
    print(os.wait()[1])
analysis.stop()
print(analysis.wait().move in board.legal_moves)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_child_never_waits_for_its_parents_threads():
    result = run(FORKED)
    assert result.stdout.split() == [*5 * "0", "True"], result.stderr


def test_threads_share_an_analysis():
    analysis = Engine().analysis(Board("chess"), pc.Limit(depth=8))
    with ThreadPoolExecutor(6) as pool:
        waits, readers = ([pool.submit(job) for _ in range(3)] for job in (analysis.wait, lambda: list(analysis)))
    assert [one.result() for one in waits] == 3 * [analysis.wait()]
    assert {info.depth for one in readers for info in one.result()} == set(range(1, 9))


def test_threads_that_share_a_batch_take_turns():
    games = rl.Batch(500, 0)

    def reset_and_read(_):
        games.reset()
        return games.observation.sum()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(reset_and_read, range(40))) == {rl.Batch(500, 0).observation.sum()}
