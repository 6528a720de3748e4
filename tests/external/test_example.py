"""The Python example, with pyffish as its referee."""

import subprocess
import sys
from pathlib import Path

from referee import replay_game

EXAMPLE = Path(__file__).parents[2] / "contrib" / "play_game.py"
TAGS = '[Variant "hpmini"]\n[FEN "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1"]\n'


def test_it_plays_a_whole_game_with_only_the_standard_library(pentachess):
    without_packages = [sys.executable, "-I", "-S"]
    output = subprocess.check_output([*without_packages, EXAMPLE, pentachess], text=True, timeout=120)
    *moves, ending = output.splitlines()
    result = ending.split()[0]
    sans = " ".join(line.split()[1] for line in moves)
    assert replay_game(f'{TAGS}[Result "{result}"]\n{sans} {result}').result_by_the_rules() == result
