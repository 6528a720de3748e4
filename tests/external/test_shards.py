"""A match split with GNU parallel, as docs/matches.md describes it."""

import os
import re
import subprocess
from pathlib import Path

PENTACHESS = str(Path(os.environ["PENTACHESS"]).resolve())
BOOK = """\
rnbqk/ppppp/P4/1PPPP/RNBQK b - - 0 1
rnbqk/ppppp/1P3/P1PPP/RNBQK b - - 0 1
rnbqk/ppppp/2P2/PP1PP/RNBQK b - - 0 1
rnbqk/ppppp/3P1/PPP1P/RNBQK b - - 0 1
rnbqk/ppppp/4P/PPPP1/RNBQK b - - 0 1
rnbqk/ppppp/N4/PPPPP/R1BQK b - - 1 1
rnbqk/ppppp/2N2/PPPPP/R1BQK b - - 1 1
"""
# With no clock the games do not depend on the machine's load.
MATCH = [
    *(PENTACHESS, "match", "-variant", "gardner"),
    *("-engine", "name=New one", "nodes=2000", "-engine", "name=Old", "nodes=300"),
    *("-each", f"cmd={PENTACHESS}", "-rounds", "14", "-repeat"),
    *("-openings", "file=book.epd", "order=random"),
]


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def game_numbers(path):
    return [int(n) for n in re.findall(r'\[GameNumber "(\d+)"\]', path.read_text())]


def test_shards_run_by_parallel_merge_into_the_whole_match(tmp_path):
    (tmp_path / "book.epd").write_text(BOOK)
    share = ["-shard", "{}/3", "-pgnout", "shard-{}.pgn", "-resume"]
    # The second run finds every game played.
    for _ in range(2):
        run(tmp_path, "parallel", "--quote", *MATCH, *share, ":::", "1", "2", "3")
    shards = sorted(tmp_path.glob("shard-*.pgn"))
    assert [game_numbers(shard) for shard in shards] == [
        [1, 2, 7, 8, 13, 14],
        [3, 4, 9, 10],
        [5, 6, 11, 12],
    ]

    whole = run(tmp_path, *MATCH, "-srand", "0")
    merged = run(tmp_path, PENTACHESS, "report", *shards)
    assert merged.startswith("Score of New one vs Old: ")
    assert whole.endswith(merged + "Finished match\n")
