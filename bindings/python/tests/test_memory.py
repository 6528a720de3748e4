"""Under a limit on memory, work that does not fit raises an exception and the interpreter goes on."""

import subprocess
import sys

import pytest

# The room grows in steps, so that the limit strikes at one allocation after another.
CAPPED = """
import pickle, resource
import numpy as np
import pentachess as pc
from pentachess import rl

board, games, refusals = pc.Board("chess"), rl.Batch(10_000, 0), 0
{prepare}
for mib in {rooms}:
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + mib * 2**20, resource.RLIM_INFINITY))
    try:
        {call}
    except MemoryError:
        refusals += 1
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
print(refusals > 0, rl.Batch(2).step_count, pc.Engine().play(board, depth=3).info.depth)
"""
SMALL, WIDE = [0, 1, 2, 4, 8], [0, 2, 8, 24, 48, 72, 110, 140, 220, 260, 330]
LONG_GAME = "for move in 40_000 * ['g1f3', 'g8f6', 'f3g1', 'f6g8']: board.push_uci(move)"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("prepare", "call", "rooms"),
    [
        ("", "rl.Batch(2**20)", WIDE),
        ("", "games.copy(np.zeros(2**20, int))", WIDE),
        ("", "[games.step(games.random_actions()) for _ in range(20)]", SMALL),
        ("games.step(games.random_actions())", "[games.boards() for _ in range(20)]", SMALL),
        ("stored = pickle.dumps(games)", "pickle.loads(stored)", [*SMALL, 16]),
        ("seen = np.repeat(rl.Batch(1).observation, 10_000, 0)", "rl.decode(seen)", SMALL),
        ("boards = 10**6 * [pc.Board()]", "rl.encode(boards)", [*SMALL, 16, 48]),
        ("boards = 10**6 * [board]", "pc.label(boards, threads=1)", [*SMALL, 16, 260]),
        (LONG_GAME, "[board.copy() for _ in range(1000)]", SMALL),
        ("", "pc.Engine().play(board, depth=5)", WIDE),
        ("", "pc.Engine().review(board, depth=5)", WIDE),
        ("", "pc.label(4 * [board], threads=2)", WIDE),
        ("", "pc.solve('k4/4p/2K1p/5/3R1 w', threads=1)", WIDE),
    ],
)
def test_running_out_of_memory_is_a_memory_error(prepare, call, rooms):
    code = CAPPED.format(prepare=prepare, call=call, rooms=rooms)
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120, check=False)
    assert (result.stderr, result.stdout, result.returncode) == ("", "True [0 0] 3\n", 0)
