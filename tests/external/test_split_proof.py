"""A proof split with GNU parallel, by the very loop that docs/proofs.md shows."""

import json
import os
import re
import subprocess
from pathlib import Path

PENTACHESS = Path(os.environ["PENTACHESS"]).resolve()
MANUAL = Path(__file__).parents[2] / "docs/proofs.md"
DRAW = "3k1/p1p2/P1P2/3K1/2B2 b - - 0 1"


def test_the_loop_ends_with_a_checked_draw(tmp_path):
    loop = re.search(r"```sh\n(while .*?)```", MANUAL.read_text(), re.DOTALL)[1]
    env = {**os.environ, "FEN": DRAW, "PATH": f"{PENTACHESS.parent}:{os.environ['PATH']}", "PENTACHESS_TABLES": ""}
    done = subprocess.run(
        ["sh", "-c", loop], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr
    *jobs, checked = map(json.loads, done.stdout.splitlines())
    assert (checked["value"], checked["fen"]) == ("draw", DRAW)
    assert len(jobs) >= 4
