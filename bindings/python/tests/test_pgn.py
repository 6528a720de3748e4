import gzip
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_file_from_windows_reads_like_a_clean_one(tmp_path, encoding):
    file = tmp_path / "games.pgn"
    file.write_text(TEXT, encoding=encoding, newline="\r\n")
    for source in (file, file.read_bytes(), io.BytesIO(file.read_bytes())):
        assert str(next(pgn.read_games(source))) == str(pgn.read_game(TEXT))


def test_null_moves_and_what_follows_a_bad_move_are_kept():
    text = (
        '[Site "?"] [Annotator "a"] [Annotator "b"] 1. e4 e5 (1... -- 2. Qh5! {threat}) (1... e4 {typo} 2. d4) * {last}'
    )
    with pytest.warns(pgn.PgnWarning, match="'e4' is illegal"):
        game = pgn.read_game(text)
    (line,) = game.variations(1)
    assert [move and move.uci() for move in line.line_moves()] == [None, "d1h5"]
    assert (line.comments, line.nags(-1)) == (["", "threat"], {1})
    assert game.comments[1] == "'e4' is illegal: 1... e4 (typo) 2. d4 last"
    assert str(game).count("Annotator") == 2


def test_joined_files_and_pasted_commands_are_read():
    text = "\ufeff1. e4 *\r\n\ufeff1. d4 *\r\nposition startpos moves c2c4\r\n\x1a"
    for source in (text, text.encode()):
        assert [game.mainline_moves()[0].uci() for game in pgn.read_games(source)] == ["e2e4", "d2d4", "c2c4"]


def test_the_file_as_a_whole_gives_the_variant():
    assert {game.board().variant for game in pgn.read_games("1. d3 exd3 *\n1. Ne3 *")} == {"hpmini"}
    with pytest.warns(pgn.PgnWarning, match="could be hpmini.*variant="):
        assert Board.from_pgn("1. d3 exd3").root() == Board()


GAMES = "1. Ne3 {Zoë 0} *\n\n" + "".join(f"1. d3 {{Zoë {n}}} *" + ["\n\n", " ", "\n"][n % 3] for n in range(1, 900))


def number(game):
    assert game.board().variant == "hpmini"
    return int(game.comments[0].removeprefix("Zoë "))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file_stands_at_the_next_game(tmp_path, encoding, mode):
    path = tmp_path / "games.pgn"
    path.write_text(GAMES, encoding=encoding, newline="\r\n")
    options = {"mode": mode, "encoding": encoding if mode == "r" else None}
    with path.open(**options) as file:
        assert number(pgn.read_game(file)) == 0
        places = {number(game) + 1: file.tell() for game in pgn.read_games(file)}
        assert list(places) == list(range(2, 901))
        for wanted in (899, 2, 3, 500, 4):
            file.seek(places[wanted])
            assert number(pgn.read_game(file)) == wanted
    with path.open(**options) as file:
        file.seek(places[897])
        assert [number(game) for game in pgn.read_games(file)] == [897, 898, 899]


def test_a_packed_file_is_read_once():
    class Forward(io.BytesIO):
        def seek(self, *_):
            raise AssertionError("it went back")

    file = gzip.GzipFile(fileobj=Forward(gzip.compress(GAMES.encode())))
    assert [number(game) for game in (pgn.read_game(file), *pgn.read_games(file))] == list(range(900))


def test_one_game_reads_only_the_start_of_a_large_file():
    class Counted(io.BytesIO):
        total = 0

        def read(self, size=-1):
            self.total += len(block := super().read(size))
            return block

    file = Counted(TEXT.encode() * 40_000)
    assert pgn.read_game(file).headers["White"] == "Zoë" and file.total < 300_000


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board.from_pgn(""), "no game"),
        (lambda: pgn.read_game("games.pgn"), r"Path\('games.pgn'\)"),
        (lambda: Board().pgn("White"), "dict"),
        (lambda: pgn.read_game(None), "Path"),
        (lambda: pgn.read_game(TEXT, "shogi"), "shogi"),
        (lambda: Board().pgn({"Two words": "x"}), "Two words"),
        (lambda: Board().pgn({1: 2}), "name of a header"),
        (lambda: pgn.read_game(gzip.compress(TEXT.encode())), "not a text file"),
        (lambda: Board().pgn({"Result": "won"}), "won"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
