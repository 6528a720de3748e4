"""`pentachess match` with other people's engines, and with the commands in its peers' manuals."""

import json
import os
import re
import struct

import chess
import chess.polyglot
import pytest

from referee import replay

# Depth ends each search long before the clock does, so no result depends on the machine's load.
LIMITS = ["-each", "depth=2", "tscale=10"]


def fair_games(path, count):
    """The games of a match, all of which must have ended by the rules or at the move limit."""
    games = replay(path)
    assert len(games) == count
    for game in games:
        if game.tags["Termination"] == "normal":
            assert game.tags["Result"] == game.result_by_the_rules(), game.text
        else:
            assert game.tags["TerminationDetails"] == "Draw by adjudication: maximal game length", game.text
    return games


@pytest.mark.parametrize(
    ("engine", "variant", "settings"),
    [
        ("sjaakii", "standard", "tc=40/600"),
        ("sjaakii", "losalamos", "tc=inf ponder"),
        ("fairy-stockfish", "standard", "st=600"),
        ("fairy-stockfish", "gardner", "tc=600+0.5 option.Hash=1"),
        ("fairy-stockfish", "losalamos", "tc=inf"),
        # It has no setboard, so its openings are set up with edit.
        ("fairymax", "standard", "tc=600"),
    ],
)
def test_xboard_engines_play_whole_games(pentachess, run, tmp_path, engine, variant, settings):
    run("openings", "--variant", variant, "--count", "2", "--plies", "3", "--nodes", "200", "--output", "book.epd")
    other = ["-engine", f"cmd={engine}", "proto=xboard", *settings.split()]
    flags = f"-variant {variant} -rounds 4 -repeat -maxmoves 60 -openings file=book.epd -pgnout games.pgn"
    run("match", *other, "-engine", f"cmd={pentachess}", *LIMITS, *flags.split())
    for game in fair_games(tmp_path / "games.pgn", 4):
        assert engine[:5] in (game.tags["White"] + game.tags["Black"]).lower()
        assert "{ " not in game.text


def test_fairy_max_is_given_rights_that_edit_cannot_express(pentachess, run, tmp_path):
    book = [
        # Black's only move is en passant.
        "8/8/2Q5/k7/1Pp5/K7/8/8 b - b3",
        # Both sides would like to castle.
        "r3k2r/pppq1ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPPQ1PPP/R3K2R w - -",
        # Neither White's king nor its rook can have moved.
        "4k3/8/8/8/8/8/2PPPPPP/3BKBBR w - -",
    ]
    (tmp_path / "book.epd").write_text("\n".join(book))
    engines = ["-engine", "cmd=fairymax", "proto=xboard", "-engine", f"cmd={pentachess}"]
    flags = "tc=600 -rounds 3 -games 2 -repeat -maxmoves 3 -openings file=book.epd -pgnout games.pgn"
    run("match", *engines, *LIMITS, *flags.split())
    games = fair_games(tmp_path / "games.pgn", 6)
    assert [game.moves[0] for game in games[:2]] == ["c4b3"] * 2
    assert games[4].fens[0] == games[0].fens[0], "the third opening is left out"


def test_a_node_limit_reaches_an_xboard_engine(pentachess, run, tmp_path):
    engines = ["-engine", "cmd=sjaakii", "proto=xboard", "nodes=2000", "-engine", f"cmd={pentachess}", "nodes=100"]
    run("match", *engines, "-each", "tscale=10", "-maxmoves", "4", "-pgnout", "file=games.pgn", "nodes=true")
    counts = [int(count) for count in re.findall(r", n=(\d+)", (tmp_path / "games.pgn").read_text())]
    # Sjaak II overshoots by some thousands.
    assert len(counts) == 8
    assert max(counts) < 20_000


def write_polyglot_book(path, lines):
    entries = set()
    for line in lines:
        board = chess.Board()
        for san in line.split():
            move = board.parse_san(san)
            target = chess.Move.from_uci(board.uci(move, chess960=True)).to_square
            entries.add((chess.polyglot.zobrist_hash(board), move.from_square << 6 | target))
            board.push(move)
    path.write_bytes(b"".join(struct.pack(">QHHI", key, move, 1, 0) for key, move in sorted(entries)))


def test_the_examples_in_cutechess_clis_manual_run(run, tmp_path, monkeypatch):
    """Debian's engines stand in for the manual's, under its names. The games are cut short."""
    (tmp_path / "atak").mkdir()
    for name, program in [("sloppy", "sjaakii"), ("atak/Atak32.exe", "fairymax"), ("glaurung", "fairy-stockfish")]:
        (tmp_path / name).symlink_to(f"/usr/games/{program}")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def play(flags, games, moves):
        (tmp_path / "games.pgn").unlink(missing_ok=True)
        run("match", *flags.split(), *LIMITS, "-maxmoves", str(moves), "-pgnout", "games.pgn")
        return fair_games(tmp_path / "games.pgn", games)

    play("-engine cmd=sloppy -engine cmd=sloppy -each proto=xboard tc=40/60 -rounds 10", 10, 2)
    atak = "-engine name=Atak cmd=Atak32.exe dir=atak proto=xboard"
    play(f"{atak} -engine cmd=glaurung proto=uci option.Threads=1 -each tc=40/1:30+1", 1, 9)

    programs = {"Fruit": "glaurung", "Crafty": "fairymax", "Stockfish": "glaurung", "Sloppy": "sloppy"}
    engines = [
        {"name": name, "command": program, "protocol": "uci" if program == "glaurung" else "xboard"}
        for name, program in programs.items()
    ]
    (tmp_path / "engines.json").write_text(json.dumps(engines))
    # Castling and en passant are where a book's keys and moves are special.
    lines = ["e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O", "e4 e6 e5 d5 exd6 Bxd6 d4 Nf6"]
    write_polyglot_book(tmp_path / "book.bin", lines)
    players = " ".join(f"-engine conf={name}" for name in programs)
    games = play(f"{players} -each tc=400 book=book.bin -games 2 -rounds 1 -repeat -srand 1", 12, 6)
    assert all(game.text.count("{book}") == 8 for game in games)
    openings = [tuple(game.moves[:8]) for game in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == len(lines)
