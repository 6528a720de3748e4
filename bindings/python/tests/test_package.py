"""What an installation holds: the command, the types and the docstrings."""

import inspect
import signal
import subprocess
import sys
import sysconfig
from importlib import metadata, resources
from pathlib import Path

import pytest

import pentachess as pc
from pentachess import rl

COMMAND = [str(Path(sysconfig.get_path("scripts")) / "pentachess")]
MODULE = [sys.executable, "-m", "pentachess"]


def run(command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=60, check=False)


def test_the_command_is_the_same_engine():
    output = run([*COMMAND, "--variant", "gardner"], "position startpos\ngo depth 9\n").stdout.splitlines()
    result = pc.Engine().play(pc.Board("gardner"), depth=9)
    assert output[-1].split()[:2] == ["bestmove", str(result.move)] and f" nodes {result.info.nodes} " in output[-2]


def test_the_version_and_exit_codes():
    assert run([*COMMAND, "--version"]).stdout.split() == ["pentachess", pc.__version__]
    assert metadata.version("pentachess") == pc.__version__
    assert [run([*COMMAND, *words]).returncode for words in (["--nonsense"], ["analyse", "missing.epd"])] == [2, 1]


@pytest.mark.parametrize("command", [COMMAND, MODULE])
def test_a_match_starts_the_command_as_its_engines(command, tmp_path):
    file = tmp_path / "games.pgn"
    result = run([*command, "match", "-each", "nodes=200", "-rounds", "1", "-games", "2", "-pgnout", f"file={file}"])
    assert result.returncode == 0, result.stderr
    assert [game.headers["Result"] != "*" for game in pc.pgn.read_games(file)] == [True, True]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_ctrl_c_ends_the_command():
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipe = subprocess.PIPE
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, preexec_fn=as_in_a_terminal) as process:  # noqa: PLW1509
        process.stdin.write(b"isready\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"readyok\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT


def test_a_board_needs_no_numpy_and_rl_no_extras():
    code = (
        "import sys, pentachess as p; print('numpy' in sys.modules); p.rl.Batch(1); print('gymnasium' in sys.modules)"
    )
    assert run([sys.executable, "-c", code]).stdout.split() == ["False", "False"]


def test_types_are_shipped():
    assert all((resources.files(pc) / name).is_file() for name in ("py.typed", "_native.pyi"))


def test_everything_public_has_a_docstring():
    def public(holder):
        members, exported = inspect.getmembers(holder), getattr(holder, "__all__", dir(holder))
        return [(name, member) for name, member in members if not name.startswith("_") and name in exported]

    found = [*public(pc), *public(pc.pgn), *public(rl), ("gym", rl.GymnasiumEnv), ("zoo", rl.PettingZooEnv)]
    ours = [(name, item) for name, item in found if getattr(item, "__module__", "").startswith("pentachess")]
    methods = [pair for _, item in ours if inspect.isclass(item) for pair in public(item) if inspect.isroutine(pair[1])]
    assert len(methods) > 100 and [name for name, item in ours + methods if not inspect.getdoc(item)] == []
