import pickle

import numpy as np
import pytest

from helpers import KNIGHT_DANCE, MATE_IN_ONE, MATE_IN_TWO, MATED, PGX_ARRAYS, assert_same_arrays, played, stepped
from pentachess import Board, Move, pgn, rl


@pytest.mark.parametrize("keep", [lambda array: array, lambda array: array[1:], memoryview, np.from_dlpack])
def test_an_array_that_is_kept_never_changes(keep):
    games, kept = rl.Batch(4, 0, auto_reset=True), []
    for _ in range(12):
        for name in ("observation", "legal_action_mask", "rewards", "terminated", "current_player"):
            kept.append((keep(getattr(games, name)), np.array(keep(getattr(games, name)))))
        games.step(games.random_actions())
    assert all(np.array_equal(held, snapshot) for held, snapshot in kept)


def test_scribbling_on_an_array_harms_no_later_one():
    games = rl.Batch(4, 0)
    for _ in range(6):
        games.observation[:], games.legal_action_mask[:] = 7, True
        games.step(games.random_actions())
    assert_same_arrays(games, stepped(4, 6))


def test_the_users_own_memory_is_filled():
    games, buffer = stepped(3, 5), np.full((2, 3, 5, 5, 115), 9, np.float32)
    games.observe(out=buffer[1])
    assert np.array_equal(buffer[1], games.observation) and (buffer[0] == 9).all()
    assert np.array_equal(games.legal_actions(out=np.ones((3, 1225), bool)), games.legal_action_mask)


def test_the_seed_draws_the_colours():
    first, again, other = (rl.Batch(200, seed).current_player for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other) and 60 < first.sum() < 140


def test_auto_reset_keeps_the_ending_and_shows_the_new_game():
    games = rl.Batch(2, 0, auto_reset=True, openings=[MATE_IN_ONE])
    mover, start = games.current_player, games.observation
    games.step(games.to_actions(["Re5#", "Re2"]))
    assert games.terminated.tolist() == [True, False] and games.rewards[[0, 1], mover].tolist() == [1, 0]
    assert np.array_equal(games.observation[0], start[0]) and games.step_count.tolist() == [0, 1]
    games.step(games.to_actions(["Re2", "Kb5"]))
    assert not games.terminated.any() and not games.rewards.any()


def test_chosen_games_restart():
    games = stepped(3, 2)
    games.reset([True, False, False])
    games.reset([-1])
    assert games.step_count.tolist() == [0, 2, 0]
    games.reset(seed=5)
    assert_same_arrays(games, rl.Batch(3, 5))


def test_openings_in_every_form_are_dealt_in_turn():
    board = played(["a3", "Nc3"])
    forms = [board, pgn.Game.from_board(board), "1. a3 Nc3", ["a2a3", Move.from_uci("b5c3")], np.array([62, 293])]
    games = rl.Batch(7, 0, openings=[*forms, MATE_IN_TWO])
    assert games.fens() == [*5 * [board.fen()], MATE_IN_TWO, board.fen()]
    assert (games.observation[:5] == rl.encode([board])[0]).all()


@pytest.mark.parametrize("variant", ["gardner", "hpmini"])
def test_actions_and_observations_convert_both_ways(variant):
    games = rl.Batch(30, 3, variant=variant, auto_reset=True)
    for _ in range(60):
        actions, boards = games.random_actions(), games.boards()
        assert np.array_equal(games.to_actions(games.to_moves(actions)), actions)
        assert all(map(np.array_equal, rl.encode(boards), (games.observation, games.legal_action_mask)))
        assert rl.decode(games.observation, variant) == boards
        games.step(actions)


@pytest.mark.parametrize("clone", [rl.Batch.copy, lambda games: pickle.loads(pickle.dumps(games))])
@pytest.mark.parametrize("auto_reset", [False, True])
def test_a_copy_goes_on_alike(clone, auto_reset):
    games = stepped(20, 3, auto_reset=auto_reset, openings=[KNIGHT_DANCE, "d3", MATE_IN_ONE])
    games.step(np.where(np.arange(20) == 0, 0, games.random_actions()))
    twin = clone(games)
    for _ in range(30):
        assert_same_arrays(twin, games)
        twin.step(twin.random_actions())
        games.step(games.random_actions())


def test_nothing_encodes_and_decodes():
    observations, masks = rl.encode([])
    assert (observations.shape, masks.shape, rl.decode(observations)) == ((0, 5, 5, 115), (0, 1225), [])


def test_a_copy_of_chosen_games():
    games = stepped(4, 5)
    assert np.array_equal(games.copy([2, 2, 0]).observation, games.observation[[2, 2, 0]])


@pytest.mark.parametrize("convert", [list, np.uint64, lambda a: a.astype(">i2"), lambda a: np.repeat(a, 2)[::2]])
def test_any_integers_are_actions(convert):
    games = rl.Batch(2, 0)
    games.step(convert(np.array([62, 293])))
    assert [str(board.peek()) for board in games.boards()] == ["a2a3", "b1c3"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda g: g.step([62]), r"shape \(2,\)"),
        (lambda g: g.step([[62], [62]]), "shape"),
        (lambda g: g.step(None), "shape"),
        (lambda g: g.step([62.0, 62.0]), "integers, not float64"),
        (lambda g: g.step([True, True]), "integers"),
        (lambda g: g.step([62, 1225]), "action 1225 of game 1"),
        (lambda g: g.step([62, -1]), "action -1 of game 1"),
        (lambda g: g.step([62, 2**16 + 62]), "out of range"),
        (lambda g: g.observe(2), "player"),
        (lambda g: g.observe(out=np.empty((2, 5, 5, 115))), "float64"),
        (lambda g: g.legal_actions(out=np.empty((1225, 2), bool).T), "contiguous"),
        (lambda g: g.reset([2]), "out of range"),
        (lambda g: g.board(2), "index"),
        (lambda g: g.to_moves([62, 0]), "action 0 is illegal"),
        (lambda g: g.to_actions(["a3", "a4"]), "a4"),
        (lambda g: rl.Batch(0), "size"),
        (lambda g: rl.Batch(10**12), "size"),
        (lambda g: rl.Batch(1, -1), "seed"),
        (lambda g: rl.Batch(1, variant="chess"), "5x5"),
        (lambda g: rl.Batch(1, openings=[]), "at least one"),
        (lambda g: rl.Batch(1, openings=["d3", "d4"]), "opening 1"),
        (lambda g: rl.Batch(1, openings=[MATED]), "over already"),
        (lambda g: rl.move_to_action(Board("chess"), Move.from_uci("e2e4")), "5x5"),
        (lambda g: rl.action_to_move(MATED, 62), "Board"),
        (lambda g: g.to_actions(None), "list of moves"),
        (lambda g: rl.encode([None]), "a board or a FEN"),
        (lambda g: rl.decode(g.observation[0]), "shape"),
        (lambda g: rl.decode(np.full((1, 5, 5, 115), np.nan)), "no legal game"),
        (lambda g: rl.decode(np.ones((1, 5, 5, 115))), "no legal game"),
    ],
)
def test_bad_input_moves_no_game(call, cause):
    games = rl.Batch(2, 0)
    with pytest.raises(ValueError, match=cause):
        call(games)
    assert_same_arrays(games, rl.Batch(2, 0))


def rows_of(games):
    """Everything about each game."""
    arrays = [getattr(games, name) for name in [*PGX_ARRAYS, "white_player"]]
    return [(board.move_stack, *(array[row].tobytes() for array in arrays)) for row, board in enumerate(games.boards())]


def test_gathering_assigning_and_stepping_some_agree_with_single_games():
    rng = np.random.default_rng(0)
    batches = [stepped(size, plies, size) for size, plies in [(7, 30), (1, 0), (12, 9)]]
    singles = [[batch.copy([row]) for row in range(len(batch))] for batch in batches]
    for _ in range(60):
        target, source = rng.integers(3, size=2)
        which = rng.permutation(len(batches[target]))[: rng.integers(len(batches[target]) + 1)]
        others = rng.integers(len(batches[source]), size=len(which))
        batches[target].assign(which, batches[source], others)
        for row, single in zip(which, [singles[source][other].copy() for other in others], strict=True):
            singles[target][row] = single

        which = np.flatnonzero(rng.random(len(batches[source])) < 0.7)[::-1]
        actions = batches[source].random_actions()[which]
        batches[source].step(actions, which)
        for row, action in zip(which, actions, strict=True):
            singles[source][row].step([action])

        expected = [rows_of(single)[0] for group in singles for single in group]
        chosen = rng.integers(-20, 20, size=9)
        assert rows_of(rl.Batch.gather(batches)) == expected == [row for batch in batches for row in rows_of(batch)]
        assert rows_of(rl.Batch.gather(batches, chosen)) == [expected[index] for index in chosen]


def test_games_are_chosen_in_every_way():
    games = rl.Batch(4, 0)
    games.step([62, 62], [True, False, True, False])
    games.step([-1, 62, -1, -1], [False, True, False, False])
    games.step(games.random_actions()[:1], slice(1))
    games.step([], [])
    assert games.step_count.tolist() == [2, 1, 1, 0]
    assert np.array_equal(games.observe(which=[3, 0, 0]), games.observation[[3, 0, 0]])
    assert np.array_equal(games.legal_actions(which=slice(1, 3)), games.legal_action_mask[1:3])
    games.assign(slice(2, None), games, [0])
    assert games.step_count.tolist() == [2, 1, 2, 2]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda games: games.step([62, 62], [1, -2]), "game 1 is chosen twice"),
        (lambda games: games.step([62, 62, 62], [0, 1]), "shape"),
        (lambda games: games.step([62], slice("a")), "whole numbers"),
        (lambda games: games.assign([2, 0, 2], stepped(3, 2)), "game 2 is chosen twice"),
        (lambda games: games.assign([0, 1], stepped(3, 2)), "2 games cannot be replaced by 3"),
        (lambda games: games.assign([0, 1], stepped(3, 2), [0, 3]), "out of range"),
        (lambda games: rl.Batch.gather([games, games], [6]), "out of range for 6"),
        (lambda games: rl.Batch.gather([]), "at least one"),
    ],
)
def test_a_bad_choice_of_games_changes_none(call, cause):
    games = rl.Batch(3, 0)
    with pytest.raises(ValueError, match=cause):
        call(games)
    assert rows_of(games) == rows_of(rl.Batch(3, 0))
