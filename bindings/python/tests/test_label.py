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


def test_every_move_has_the_value_of_the_position_after_it():
    games = stepped(30, 14)
    boards = [board for board in games.boards() if not board.is_game_over()]
    labels = label(boards, nodes=200, all_moves=True, threads=3)
    assert np.array_equal(~np.isnan(labels.action_values), rl.encode(boards)[1])
    assert np.array_equal(np.nanmax(labels.action_values, axis=1), labels.value)
    assert np.array_equal(labels.action_values[np.arange(len(boards)), labels.action], labels.value)
    for board, values, row in zip(boards, labels.move_values, labels.action_values, strict=True):
        children = [played(map(str, [*board.move_stack, move])) for move in values]
        assert [*values.values()] == (-label(children, nodes=200, threads=1).value).tolist()
        assert [*values.values()] == [row[rl.move_to_action(board, move)] for move in values]


def test_the_values_of_moves_know_the_tables_and_the_end_of_the_game():
    labels = label([MATE_IN_TWO, MATED, played(2 * KNIGHT_DANCE), played((2 * KNIGHT_DANCE)[:-1])], all_moves=True)
    values = [{str(move): value for move, value in found.items()} for found in labels.move_values]
    assert (values[0]["c3b3"], values[0]["e1b1"], values[1], values[2], values[3]["c3b5"]) == (1, 1, {}, {}, 0)
    assert (labels.mate[0], labels.value[:3].tolist()) == (2, [1, -1, 0])
    assert labels.exact.tolist() == [True, True, True, False]
    assert len(label([Board("chess")], nodes=10, all_moves=True).move_values[0]) == 20


def test_no_positions():
    assert label([]).wdl.shape == (0, 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: label(MATED), "brackets"),
        (lambda: label([MATED]).action_values, "all_moves=True"),
        (lambda: label([Board("chess")], nodes=1, all_moves=True).action_values, "move_values"),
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
