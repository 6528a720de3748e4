import io
import pickle

import pytest

import pentachess as pc
from helpers import MATE_IN_TWO, played, random_game
from pentachess import Board, pgn

TEXT = """[White "Zoë"]
[Variant "gardner"]

{Before} 1. d3?! {Early} (1. Nc3 bxc3) 1... exd3 1/2-1/2

[Variant "gardner"]

1. d9 *

[Variant "losalamos"]

1. a3 *
"""


@pytest.mark.parametrize("variant", pc.VARIANTS)
def test_a_game_comes_back(variant):
    *_, board = random_game(variant, 2)
    game = pgn.read_game(board.pgn())
    assert (game.end_board(), game.mainline_moves()) == (board, board.move_stack)
    assert game.board() == Board(variant) and game.headers["Result"] == board.result()


def test_a_game_from_a_position_comes_back():
    board = played(["Kb3"], fen=MATE_IN_TWO)
    assert Board.from_pgn(board.pgn()).root().fen() == MATE_IN_TWO


@pytest.mark.parametrize("again", [lambda game: game, lambda game: pickle.loads(pickle.dumps(game))])
def test_notes_are_kept(again):
    game = again(pgn.read_game(TEXT))
    assert (game.headers["White"], game.headers["Result"]) == ("Zoë", "1/2-1/2")
    assert (game.comment, game.comments, game.nags(0), game.nags(1)) == ("Before", ["Early", ""], {6}, set())
    assert [line.mainline_moves() for line in game.variations(0)] == [played(["Nc3", "bxc3"]).move_stack]


def test_names_and_comments_stay_text():
    game = pgn.Game.from_board(played(["d3"]))
    game.headers["Black"], game.comments[0] = 'a "b"] \\', "} 1... exd3 {"
    read = pgn.read_game(str(game))
    assert read.headers["Black"] == 'a "b"] \\' and len(read.mainline_moves()) == 1


def test_a_bad_game_does_not_lose_the_next():
    file = io.StringIO(TEXT)
    assert pgn.read_game(file).headers["White"] == "Zoë"
    with pytest.raises(pc.InvalidPgnError, match="line 8.*d9"):
        pgn.read_game(file)
    assert pgn.read_game(file).board().variant == "losalamos"
    assert pgn.read_game(file) is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_like_a_clean_one(tmp_path, encoding):
    file = tmp_path / "games.pgn"
    file.write_text(TEXT, encoding=encoding, newline="\r\n")
    for source in (file, io.BytesIO(file.read_bytes())):
        assert str(next(pgn.read_games(source))) == str(pgn.read_game(TEXT))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board.from_pgn(""), "no game"),
        (lambda: pgn.read_game("games.pgn"), r"Path\('games.pgn'\)"),
        (lambda: Board().pgn("White"), "dict"),
        (lambda: pgn.read_game(None), "Path"),
        (lambda: pgn.read_game(TEXT, "shogi"), "shogi"),
        (lambda: Board().pgn({"Two words": "x"}), "Two words"),
        (lambda: Board().pgn({"Result": "won"}), "won"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
