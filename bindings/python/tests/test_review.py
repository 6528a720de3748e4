import pickle

import pytest

import pentachess as pc
from helpers import played
from pentachess import Board, Engine, pgn

# White gives the rook away, in a position that the tables know.
THROWN_AWAY = played(["Rb4", "Kxb4"], fen="k4/5/5/3K1/1R3 w - - 0 1")


def test_a_blunder_is_found_with_the_better_line():
    review = Engine().review(THROWN_AWAY, nodes=5000)
    (blunder,) = review.mistakes
    assert (blunder.ply, str(blunder.move), blunder.judgement, blunder.turn) == (0, "b1b4", "blunder", pc.WHITE)
    assert (blunder.chances, blunder.chances_lost) == (1, pytest.approx(0.5)) and blunder.score.mate() > 0
    assert blunder.better_line[0] != blunder.move
    assert [verdict.move for verdict in review.verdicts] == [*THROWN_AWAY.move_stack, None]
    assert (review.white.blunders, review.summary(pc.BLACK).blunders, review.black.moves) == (1, 0, 1)
    assert "Rb4" in str(review) and str(review.white) in str(review)
    assert pickle.loads(pickle.dumps(review)).mistakes == review.mistakes


def test_the_annotated_game_keeps_what_was_there():
    game = pgn.Game.from_board(THROWN_AWAY)
    game.headers["White"], game.comments[0] = "Agent", "Trust me"
    before, review = str(game), Engine().review(game, nodes=5000)
    annotated = pgn.read_game(review.pgn())
    assert annotated.headers["White"] == "Agent" and "Trust me" in annotated.comments[0] and annotated.nags(0) == {4}
    assert annotated.variations(0)[0].mainline_moves() == review.mistakes[0].better_line
    assert str(game) == before


def test_a_game_with_no_moves():
    review = Engine().review(Board("losalamos"), depth=2)
    assert (len(review.verdicts), review.mistakes, review.white.moves) == (1, [], 0)
