"""The Python package, installed by pip into a clean environment from a wheel, a source package or a git URL."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

GAME = """
import importlib.metadata
import pentachess

board = pentachess.Board()
with pentachess.Engine() as engine:
    while not board.is_game_over():
        board.push(engine.play(board, pentachess.Limit(depth=2)).move)
print(board.result(), *(file.name for file in importlib.metadata.files("pentachess")))
"""


def test_it_installs_and_plays_with_no_rust_at_hand(file, tmp_path, pytestconfig):
    environment = Path(pytestconfig.getoption("environment") or tmp_path / "clean")
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    venv.create(environment, clear=True)
    is_wheel = file.endswith(".whl")
    pip = [sys.executable, "-m", "pip", "--python", environment]
    # Without this, pip would keep a wheel that it has built.
    uncached = [] if is_wheel else ["--no-cache-dir"]
    subprocess.run([*pip, "install", "--quiet", *uncached, file], check=True)

    def run(program: str, *arguments: str, typed: str = "") -> str:
        command, bare = [shutil.which(program, path=scripts), *arguments], {**os.environ, "PATH": str(scripts)}
        return subprocess.check_output(command, input=typed, cwd=tmp_path, env=bare, text=True)

    result, *files = run("python", "-c", GAME).split()
    assert result in ["1-0", "0-1", "1/2-1/2"]
    assert {"LICENSE", "py.typed", "_native.pyi"} <= set(files)
    assert "LICENSE.third-party.txt" in files or not is_wheel
    assert "Nodes searched: 53" in run("pentachess", typed="go perft 2\n")
