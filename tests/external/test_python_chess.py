"""python-chess as the client, on the one board that it knows."""

import io
import re
from contextlib import suppress
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import pytest

GUIS = Path(__file__).parents[2] / "docs" / "guis.md"


@pytest.fixture(params=["popen_uci", "popen_xboard"])
def engine(pentachess, request):
    with getattr(chess.engine.SimpleEngine, request.param)(pentachess, timeout=60) as engine:
        yield engine


def test_a_whole_game_with_pondering(engine, pentachess):
    board = chess.Board()
    # The opponent is another process, so that it cannot read the first one's transposition table.
    with chess.engine.SimpleEngine.popen_uci(pentachess, timeout=60) as beginner:
        beginner.configure({"Skill Level": 0})
        while not board.is_game_over(claim_draw=True):
            player = engine if board.turn == chess.WHITE else beginner
            move = player.play(board, chess.engine.Limit(depth=5), ponder=True).move
            assert move in board.legal_moves
            board.push(move)
    assert board.result(claim_draw=True) != "0-1"


def test_a_node_limit_and_analysis_of_chosen_moves(engine):
    board = chess.Board()
    assert engine.play(board, chess.engine.Limit(nodes=3000), info=chess.engine.INFO_ALL).info["nodes"] == 3000
    chosen = [chess.Move.from_uci(move) for move in ["a2a3", "h2h4"]]
    assert engine.analyse(board, chess.engine.Limit(depth=6), root_moves=chosen)["pv"][0] in chosen
    assert engine.play(board, chess.engine.Limit(depth=6)).move not in chosen


def test_analysis_returns_where_there_is_little_to_search(engine):
    positions = [
        ("8/8/8/5k2/8/8/1Q6/K7 w", chess.engine.Mate(10)),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", chess.engine.Mate(1)),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", chess.engine.Mate(0)),
        ("k7/2Q5/1K6/8/8/8/8/8 b", chess.engine.Cp(0)),
    ]
    for fen, score in positions:
        for limit in [chess.engine.Limit(depth=200), chess.engine.Limit(nodes=10**10)]:
            assert engine.analyse(chess.Board(fen), limit)["score"].relative == score


def test_an_impossible_position_gets_no_move(engine):
    board = chess.Board("8/8/8/8/8/8/4P3/4K3 w")
    assert not engine.analyse(board, chess.engine.Limit(depth=3)).get("pv")
    with suppress(chess.engine.EngineError):
        assert engine.play(board, chess.engine.Limit(depth=1)).move is None


@pytest.mark.parametrize("engine", ["popen_uci"], indirect=True)
def test_the_settings_that_the_docs_give_for_lichess_bot(engine):
    block = GUIS.read_text().split("uci_options:")[1].split("```")[0]
    options = {name: value == "true" or int(value) for name, value in re.findall(r"(?m)^ +(.+): (.+)$", block)}
    assert len(options) == 4
    engine.configure(options)
    limit = chess.engine.Limit(white_clock=60, black_clock=60, white_inc=0, black_inc=0, depth=6)
    assert engine.play(chess.Board(), limit, info=chess.engine.INFO_ALL).info["wdl"].white().total() == 1000


@pytest.mark.parametrize("engine", ["popen_uci"], indirect=True)
def test_analysis_of_several_lines(engine):
    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
    lines = engine.analyse(board, chess.engine.Limit(depth=5), multipv=3)
    assert lines[0]["score"].white() == chess.engine.Mate(1)
    assert board.san(lines[0]["pv"][0]) == "Ra8#"
    assert len({line["pv"][0] for line in lines}) == 3


def test_it_reads_the_pgn_of_a_match(match_pgn):
    game = chess.pgn.read_game(io.StringIO(match_pgn("chess", 1).read_text()))
    assert not game.errors
    assert game.end().board().result(claim_draw=True) == game.headers["Result"]
