"""Whole games in XBoard, through uci2wb, on a virtual display."""

import json
import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

from referee import replay

QUIET = "-xanimate -popupExitMessage false -saveSettingsOnExit false -soundMove '' -debug -nameOfDebugFile xboard.log"
# The depth ends each search, so that a busy machine cannot lose on time.
MATCH = "-mg 2 -tc 5 -inc 0 -depth 5 -matchPause 100 -xponder -sgf games.pgn"
DEADLINE = 120


@contextmanager
def xboard(folder, flags):
    command = ["xvfb-run", "-a", "xboard", *shlex.split(f"{QUIET} {flags}")]
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture
def play(pentachess, run, tmp_path):
    """Has XBoard play two games, checks them, and returns them."""

    def play_match(flags):
        (tmp_path / "pentachess").symlink_to(pentachess)
        with xboard(tmp_path, f"{MATCH} {flags} -fcp 'uci2wb ./pentachess' -scp 'uci2wb ./pentachess'") as process:
            process.wait(DEADLINE)
        games = replay(tmp_path / "games.pgn")
        assert len(games) == 2
        for game in games:
            assert game.result_by_the_rules() == game.tags["Result"], game.text
        verdicts = [json.loads(line) for line in run("analyse", "--depth", "1", "games.pgn").splitlines()]
        played = [verdict["played"]["move"] for verdict in verdicts if "played" in verdict]
        assert played == [move for game in games for move in game.moves]
        return games

    return play_match


@pytest.mark.parametrize(("variant", "first_rank"), [("hpmini", "KQBNR"), ("gardner", "RNBQK")])
def test_whole_games_from_the_start(play, variant, first_rank):
    for game in play(f"-variant {variant}"):
        assert game.tags["Variant"] == variant
        assert game.fens[0].startswith(f"{first_rank.lower()}/ppppp/5/PPPPP/{first_rank} w")


def test_whole_games_from_an_opening_file(play, run, tmp_path):
    run("openings", "--variant", "gardner", "--count", "2", "--output", "book.epd")
    games = play("-variant fairy -boardWidth 5 -boardHeight 5 -lpf book.epd -lpi -1")
    book = (tmp_path / "book.epd").read_text().splitlines()
    assert [game.fens[0].split()[:2] for game in games] == [line.split()[:2] for line in book]


@pytest.mark.parametrize("variant", ["hpmini", "gardner", "losalamos", "chess"])
def test_it_loads_the_pgn_of_a_match(match_pgn, tmp_path, variant):
    game = replay(match_pgn(variant, 2))[1]
    log = tmp_path / "xboard.log"
    log.touch()
    with xboard(tmp_path, "-ncp -lgf match.pgn -lgi 2 -td 0"):
        deadline = time.monotonic() + DEADLINE
        while "LoadGame(): on exit" not in log.read_text() and time.monotonic() < deadline:
            time.sleep(0.1)
    assert re.findall(r"(?m)^Parsed \S+ into (\S+)", log.read_text()) == game.moves
    results = re.findall(r"Parsed game end: (?:\{[^}]*\}\s*)?(1-0|0-1|1/2)", log.read_text())
    assert results == [game.tags["Result"].removesuffix("-1/2")]
