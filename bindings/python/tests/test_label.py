import numpy as np
import pytest

import pentachess as pc
from helpers import KNIGHT_DANCE, MATE_IN_TWO, MATED, STALEMATED, played, stepped
from pentachess import Board, label, rl

FIELDS = ["action", "value", "wdl", "exact", "score", "mate", "nodes"]


def test_labels_depend_on_neither_threads_nor_order():
    fens = stepped(200, 12).fens()
    one, many, backwards = label(fens, threads=1), label(fens, "gardner", threads=3), label(reversed(fens), threads=2)
    for name in FIELDS:
        assert np.array_equal(getattr(one, name), getattr(many, name)), name
        assert np.array_equal(getattr(one, name), getattr(backwards, name)[::-1]), name


def test_the_fields_agree():
    games = stepped(100, 9)
    labels, going = label(games.boards()), ~games.terminated
    assert games.legal_action_mask[np.arange(100), labels.action].all()
    assert np.array_equal(games.to_actions(labels.move)[going], labels.action[going])
    assert np.allclose(labels.wdl.sum(axis=1), 1) and np.allclose(labels.wdl @ [1, 0, -1], labels.value, atol=1e-6)
    assert labels.value.min() < -0.5 and labels.value.max() > 0.5 and labels.nodes.max() == 1000


def test_exact_values():
    labels = label([MATE_IN_TWO, MATED, STALEMATED, played(2 * KNIGHT_DANCE), Board()])
    assert labels.exact.tolist() == [True, True, True, True, False]
    assert labels.value[:4].tolist() == [1, -1, 0, 0] and labels.mate[0] == 2
    assert labels.action[1:3].tolist() == [-1, -1] and labels.move[1] is None
    assert str(rl.action_to_move(Board(MATE_IN_TWO), labels.action[0])) == "c3b3"


def test_a_label_is_what_a_new_engine_finds():
    board = played(["d3"])
    labels, result = label([board], depth=7), pc.Engine().play(board, depth=7)
    assert (labels.move[0], labels.score[0]) == (result.move, result.info.score.score())


def test_larger_boards_have_moves_but_no_actions():
    labels = label([Board("chess").fen(), Board("losalamos")], nodes=100)
    assert labels.move[0] in Board("chess").legal_moves
    with pytest.raises(ValueError, match="5x5"):
        _ = labels.action


def test_no_positions():
    assert label([]).wdl.shape == (0, 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: label(MATED), "brackets"),
        (lambda: label([MATED, "junk"]), "position 1: invalid FEN"),
        (lambda: label([None]), "neither a FEN nor a Board"),
        (lambda: label([MATED], "chess"), "5x5"),
        (lambda: label([MATED], 1000), "variant"),
        (lambda: label([MATED], threads=0), "threads"),
        (lambda: label([MATED], nodes="many"), "nodes"),
        (lambda: label([MATED], hash=2**20), "MiB|from 1 to"),
        (lambda: label([MATED], eval_file="missing.nnue"), "missing.nnue"),
        (lambda: label([MATED], tablebase="folder"), "Tablebase"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
