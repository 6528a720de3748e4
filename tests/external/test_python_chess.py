"""python-chess as the client, on the one board that it knows."""

import io

import chess
import chess.engine
import chess.pgn
import pytest


@pytest.fixture
def engine(pentachess):
    with chess.engine.SimpleEngine.popen_uci(pentachess, timeout=60) as engine:
        yield engine


def test_a_whole_game_with_pondering(engine, pentachess):
    board = chess.Board()
    # The opponent is another process, so that it cannot read the first one's hash table.
    with chess.engine.SimpleEngine.popen_uci(pentachess, timeout=60) as beginner:
        beginner.configure({"Skill Level": 0})
        while not board.is_game_over(claim_draw=True):
            player = engine if board.turn == chess.WHITE else beginner
            move = player.play(board, chess.engine.Limit(nodes=5000), ponder=True).move
            assert move in board.legal_moves
            board.push(move)
    assert board.result(claim_draw=True) != "0-1"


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
