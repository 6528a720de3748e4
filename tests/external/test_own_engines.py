"""What an engine's author meets: the starter engine, `check-engine`, `rate`, and a first match."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from referee import replay_game

STARTER = [sys.executable, "-I", "-S", str(Path(__file__).parents[2] / "contrib" / "starter_engine.py")]
FLAWED = [sys.executable, "-I", "-S", str(Path(__file__).with_name("flawed_engine.py"))]


@pytest.fixture
def check(pentachess):
    def run_check(variant, command):
        words = [pentachess, "check-engine", "--variant", variant, "--", *command]
        return subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)

    return run_check


def test_the_starter_engine_passes_the_check(check):
    done = check("gardner", STARTER)
    assert done.returncode == 0 and done.stdout.endswith("No problems found.\n"), done.stdout


def test_the_starter_engine_rates_above_the_random_mover(run, tmp_path):
    rating = json.loads(run("rate", "--variant", "gardner", "--format", "json", "--pgn", "games.pgn", "--", *STARTER))
    low, high = rating["interval"]
    assert 0 < low < rating["elo"] < high < 900 and high - low <= 100 and rating["forfeits"] == 0
    games = ["[Event " + game for game in (tmp_path / "games.pgn").read_text().split("[Event ")[1:]]
    assert len(games) == rating["games"]
    for game in [game for game in games if '[Termination "normal"]' in game][:10]:
        assert f'[Result "{replay_game(game).result_by_the_rules()}"]' in game


@pytest.mark.parametrize(
    ("variant", "command"),
    [("gardner", ["fairy-stockfish"]), ("chess", [*FLAWED, "chess", "perft"])],
)
def test_a_sound_engine_passes(check, variant, command):
    done = check(variant, command)
    assert done.returncode == 0 and "ok    perft" in done.stdout, done.stdout


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        ("gardner greedy double-step", "no double step"),
        ("gardner greedy black-cannot-take-and-promote", "a capture that promotes"),
        ("gardner greedy reads-all-as-queens", "illegal move"),
        ("gardner perft queens-only", "missing the move"),
        ("gardner dies-when-mated", "IndexError"),
        ("gardner bad-pv", "in its pv the illegal move"),
        ("gardner reads-white-clock", "loses on time"),
        ("gardner ignores-stop", "of stop"),
        ("gardner no-fen", "position fen"),
        ("chess greedy no-en-passant", "en passant"),
        ("chess greedy fen-drops-en-passant", "en passant"),
        ("nthu greedy plays-for-mate", "leaves the king to be taken"),
        ("chess perft castling-leaves-rook", "how it makes the move"),
    ],
)
def test_a_mistake_is_found(check, engine, words):
    done = check(engine.split()[0], [*FLAWED, *engine.split()])
    assert done.returncode == 1 and words in done.stdout.partition("\n1. ")[2], done.stdout


def test_an_engine_of_the_nthu_course_plays_as_it_is(run):
    engine = ["-engine", f"cmd={FLAWED[0]}", *(f"arg={word}" for word in [*FLAWED[1:], "nthu", "no-letter", "no-fen"])]
    output = run("match", "-variant", "nthu", *engine, *engine, "-each", "st=10", "-games", "20")
    assert output.count("Finished game") == 20 and "illegal" not in output


def test_the_commands_of_a_finding_repeat_it(check):
    engine = [*FLAWED, "gardner", "greedy", "kings-may-touch"]
    finding = check("gardner", engine).stdout.partition("\n1. ")[2].partition("\n\n")[0]
    move, commands = finding.partition("illegal move ")[2].split()[0], finding.partition("send:\n")[2]
    assert f"bestmove {move}" in subprocess.check_output(engine, input=commands, text=True, timeout=60)
