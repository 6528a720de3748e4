"""Tests of the binary against outside programs. PENTACHESS holds its path."""

import os
import subprocess
from pathlib import Path

import pytest

# Debian installs XBoard, uci2wb and Fairy-Stockfish here.
os.environ["PATH"] += os.pathsep + "/usr/games"


@pytest.fixture(autouse=True)
def own_data_folders(monkeypatch, tmp_path):
    """Keeps the program away from the user's tables and games."""
    monkeypatch.setenv("PENTACHESS_TABLES", str(tmp_path / "tables"))
    monkeypatch.setenv("PENTACHESS_GAMES", str(tmp_path / "games"))


@pytest.fixture(scope="session")
def pentachess():
    """The absolute path of the binary, as text."""
    path = Path(os.environ.get("PENTACHESS", ""))
    if not path.is_file():
        pytest.fail("set PENTACHESS to the path of the pentachess binary")
    return str(path.resolve())


@pytest.fixture
def run(pentachess, tmp_path):
    """Runs a pentachess command in the test's folder, and returns its standard output."""

    def run_command(*arguments):
        done = subprocess.run(
            [pentachess, *arguments], cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run_command


@pytest.fixture(scope="session")
def variants_ini():
    """The file from which Fairy-Stockfish learns hpmini."""
    return Path(__file__).resolve().parents[2] / "contrib" / "fairy-stockfish" / "variants.ini"


@pytest.fixture
def book(run, tmp_path):
    """Writes book.epd, and returns its path."""

    def write(variant, count, plies=4, seed=1):
        flags = f"--variant {variant} --count {count} --plies {plies}-{plies} --seed {seed} --nodes 500"
        run("openings", *flags.split(), "--output", "book.epd")
        return tmp_path / "book.epd"

    return write


@pytest.fixture
def match_pgn(pentachess, book, run, tmp_path):
    """Plays a short match from a fresh book, with a weaker second player, and returns the path of its PGN."""

    def play(variant, games):
        book(variant, games)
        strong = ["-engine", f"cmd={pentachess}", 'name=The "deep" one', "nodes=3000"]
        weak = ["-engine", f"cmd={pentachess}", "name=shallow", "depth=2"]
        flags = f"-each proto=uci tc=inf -variant {variant} -rounds {games} -openings file=book.epd format=epd"
        run("match", *strong, *weak, *flags.split(), "-pgnout", "match.pgn")
        return tmp_path / "match.pgn"

    return play
