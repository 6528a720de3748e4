"""Whole games in XBoard, on a virtual display."""

import json
import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import takewhile

import pyffish
import pytest

from referee import RULES, replay

QUIET = "-xanimate -popupExitMessage false -saveSettingsOnExit false -soundMove '' -debug -nameOfDebugFile xboard.log"
# The depth ends each search, so that a busy machine cannot lose on time.
MATCH = "-mg 2 -depth 4 -matchPause 1000 -defaultHashSize 1 -sgf games.pgn"
DEADLINE = 120
START_RANKS = {"hpmini": "KQBNR", "gardner": "RNBQK", "losalamos": "RNQKNR", "normal": "RNBQKBNR"}
SMALL = ["hpmini", "gardner", "losalamos"]


@pytest.fixture(scope="module", autouse=True)
def display():
    """One virtual display for all the tests of a worker. Xvfb chooses a free number, and prints it when it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()


@contextmanager
def xboard(folder, flags):
    command = ["xboard", *shlex.split(f"{QUIET} {flags}")]
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True) as process:
        try:
            yield process
        finally:
            # XBoard's handler of SIGTERM can deadlock.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def play(pentachess, run, tmp_path):
    """Has XBoard play two games, checks them, and returns them."""

    def play_match(flags, first="./pentachess", second="./pentachess", clock="-tc 5 -inc 0 -xponder"):
        (tmp_path / "pentachess").symlink_to(pentachess)
        with xboard(tmp_path, f"{MATCH} {clock} {flags} -fcp '{first}' -scp '{second}'") as process:
            process.wait(DEADLINE)
        ours = "|".join(seat for seat, command in [("first ", first), ("second", second)] if command == "./pentachess")
        assert re.findall(rf"(?m)^\d+ <(?:{ours}): (?:Illegal|Error|tellusererror).*", log_of(tmp_path)) == []
        games = replay(tmp_path / "games.pgn")
        assert len(games) == 2
        for game in games:
            assert game.result_by_the_rules() == game.tags["Result"], game.text
        verdicts = [json.loads(line) for line in run("analyse", "--depth", "1", "games.pgn").splitlines()]
        played = [verdict["played"]["move"] for verdict in verdicts if "played" in verdict]
        assert played == [move for game in games for move in game.moves]
        return games

    return play_match


def log_of(folder):
    return (folder / "xboard.log").read_text(errors="replace")


def board_and_side(fen):
    return fen.split()[:2]


@pytest.mark.parametrize(
    ("variant", "clock"),
    [("hpmini", "-tc 5 -mps 4 -ponder"), ("gardner", "-st 30 -ponder"), ("losalamos", "-tc 5 -inc 1"), ("normal", "")],
)
def test_whole_games_from_the_start_under_each_kind_of_clock(play, variant, clock):
    for game in play(f"-variant {variant}", clock=clock):
        assert game.tags.get("Variant", "normal") == variant
        assert game.fens[0].split()[0].endswith(f"/{START_RANKS[variant]}")


@pytest.mark.parametrize("variant", ["5x6chess", "microchess"])
def test_whole_games_on_a_board_that_is_not_square(play, variant):
    for game in play(f"-variant {variant}"):
        assert game.tags["Variant"] == variant
        assert board_and_side(game.fens[0]) == board_and_side(pyffish.start_fen(variant))


@pytest.mark.parametrize(
    ("variant", "plies", "flags"),
    [
        ("hpmini", [3, 4], "-variant hpmini"),
        ("gardner", [4, 3], "-variant gardner"),
        ("losalamos", [4, 4], "-variant losalamos"),
        ("chess", [3, 4], "-variant normal"),
        ("hpmini", [3, 4], "-variant fairy -boardWidth 5 -boardHeight 5"),
    ],
)
def test_whole_games_from_a_file_of_positions_with_either_side_to_move(play, book, tmp_path, variant, plies, flags):
    lines = [book(variant, 1, count, seed).read_text() for seed, count in enumerate(plies)]
    (tmp_path / "both.epd").write_text("".join(lines))
    games = play(f"{flags} -lpf both.epd -lpi -1")
    assert [board_and_side(game.fens[0]) for game in games] == [board_and_side(line) for line in lines]


@pytest.mark.parametrize("variant", START_RANKS)
def test_whole_games_from_a_file_of_games(play, book, tmp_path, variant):
    name = variant.replace("normal", "chess")
    black_to_move = " ".join(book(name, 1, 3).read_text().split()[:4])
    rank = START_RANKS[variant]
    start = (
        pyffish.start_fen(RULES.get(name, name)).replace("rnbqk/", f"{rank.lower()}/").replace("/RNBQK ", f"/{rank} ")
    )
    moves = f"1. a3 b{len(rank) - 2} 2. e3"
    tags = f'[Event "?"]\n[Result "*"]\n[Variant "{variant}"]\n[SetUp "1"]\n'
    text = f'{tags}[FEN "{start}"]\n\n{moves} *\n\n{tags}[FEN "{black_to_move} 0 1"]\n\n*\n'
    (tmp_path / "book.pgn").write_text(text)
    with_moves, without = play(f"-variant {variant} -lgf book.pgn -lgi -1")
    assert with_moves.fens[:4] == replay(tmp_path / "book.pgn")[0].fens
    assert board_and_side(without.fens[0]) == board_and_side(black_to_move)


@pytest.mark.parametrize("variant", ["gardner", "losalamos"])
def test_a_match_against_fairy_stockfish(play, book, variant):
    book(variant, 1)
    for game in play(f"-variant {variant} -lpf book.epd", second="fairy-stockfish"):
        assert sorted(game.tags[side].lower().split()[0] for side in ["White", "Black"]) == [
            "fairy-stockfish",
            "pentachess",
        ]


def test_a_match_against_fairy_stockfish_with_black_to_move(play, book):
    book("gardner", 1, 3)
    flags = "-variant gardner -lpf book.epd -firstFeatures ping=0 -secondFeatures ping=0"
    assert [game.fens[0].split()[1] for game in play(flags, second="fairy-stockfish")] == ["b", "b"]


def test_a_match_of_hpmini_against_fairy_stockfish(play, variants_ini):
    for game in play("-variant hpmini", second=f"fairy-stockfish load {variants_ini}"):
        assert game.fens[0].startswith("kqbnr/")


@pytest.mark.parametrize("flags", ["-variant hpmini", "-variant fairy -boardWidth 5 -boardHeight 5 -lpf book.epd"])
def test_whole_games_through_uci2wb(play, book, flags):
    book("gardner", 1, 3)
    play(flags, first="uci2wb ./pentachess", second="uci2wb ./pentachess")


def test_uci2wb_reaches_a_depth_limit_with_no_clock(pentachess):
    with subprocess.Popen(["uci2wb", pentachess], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as adapter:

        def ask(commands, last):
            print(commands, file=adapter.stdin, flush=True)
            return list(takewhile(lambda line: last not in line, adapter.stdout))

        ask("xboard\nprotover 2", "done=1")
        thinking = ask("new\npost\nsd 8\ngo", "move ")
        print("quit", file=adapter.stdin, flush=True)
    assert thinking[-1].split()[0] == "8"


@pytest.mark.parametrize("variant", [*SMALL, "chess"])
def test_it_loads_the_pgn_of_a_match(match_pgn, tmp_path, variant):
    game = replay(match_pgn(variant, 2))[1]
    (tmp_path / "xboard.log").touch()
    with xboard(tmp_path, "-ncp -lgf match.pgn -lgi 2 -td 0"):
        deadline = time.monotonic() + DEADLINE
        while "LoadGame(): on exit" not in log_of(tmp_path) and time.monotonic() < deadline:
            time.sleep(0.1)
    assert re.findall(r"(?m)^Parsed \S+ into (\S+)", log_of(tmp_path)) == game.moves
    results = re.findall(r"Parsed game end: (?:\{[^}]*\}\s*)?(1-0|0-1|1/2)", log_of(tmp_path))
    assert results == [game.tags["Result"].removesuffix("-1/2")]
