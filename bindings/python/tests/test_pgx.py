"""Whole games beside the real pgx, array for array."""

import jax
import numpy as np
import pgx
import pytest

from helpers import KNIGHT_DANCE, assert_same_arrays
from pentachess import rl

# One size, so that pgx is compiled once.
SIZE = 128
ENV = pgx.make("gardner_chess")
init, step, observe = (jax.jit(jax.vmap(function)) for function in (ENV.init, ENV.step, ENV.observe))


def start_like(white_player):
    """pgx's games with the same colours, since the two draw them by different generators."""
    drawn = init(jax.random.split(jax.random.PRNGKey(0), SIZE))
    rows = np.array([np.flatnonzero(drawn.current_player == player)[0] for player in (0, 1)])[white_player]
    return jax.tree.map(lambda array: np.asarray(array)[rows], drawn)


def play_beside_pgx(games, choose):
    """Returns the actions of each ply. It goes one step past the end."""
    state, history, was_over = start_like(games.white_player), [], False
    assert_same_arrays(games, state)
    while not was_over:
        was_over = games.terminated.all()
        history.append(choose(games))
        games.step(history[-1])
        state = step(state, history[-1])
        assert_same_arrays(games, state, f"after {len(history)} plies")
    return np.array(history)


def slow_actions(games):
    """Mostly puts off the end of the game: no mate or draw, and a capture or pawn move only when it is time."""
    best, best_worth, rng = games.random_actions(), np.full(SIZE, -np.inf), np.random.default_rng(games.step_count)
    for _ in range(8):
        actions, trial = games.random_actions(), games.copy()
        trial.step(actions)
        clock = np.array([board.halfmove_clock for board in trial.boards()])
        worth = -10.0 * trial.terminated + ((clock > 0) & (clock < 90 + np.arange(SIZE) % 20)) + rng.random(SIZE)
        best, best_worth = np.where(worth > best_worth, actions, best), np.maximum(worth, best_worth)
    return best


def endings(games):
    return {board.outcome().termination.name if board.outcome() else len(board.move_stack) for board in games.boards()}


def test_random_games():
    games = rl.Batch(SIZE, 1)
    history = play_beside_pgx(games, rl.Batch.random_actions)
    assert endings(games) >= {"CHECKMATE", "STALEMATE", "INSUFFICIENT_MATERIAL"}
    assert set((history[history > 0] % 49).tolist()) == set(range(49))


def test_long_games_reach_the_fifty_move_rule_and_the_last_ply():
    games = rl.Batch(SIZE, 2)
    play_beside_pgx(games, slow_actions)
    assert endings(games) >= {"FIFTY_MOVES", 256}


def test_repetition():
    games = rl.Batch(SIZE, 3)
    play_beside_pgx(games, lambda games: games.to_actions(SIZE * [KNIGHT_DANCE[games.step_count[0] % 4]]))
    assert endings(games) == {"THREEFOLD_REPETITION"}


@pytest.mark.filterwarnings("ignore:.*player_id")
def test_openings_and_the_other_players_view():
    openings = [board for board in rl.book() if len(board.move_stack) == 5]
    games = rl.Batch(SIZE, 4, openings=openings)
    state, replay = start_like(games.white_player), rl.Batch(SIZE, 4)
    for moves in zip(*(board.move_stack for board in games.boards()), strict=True):
        actions = replay.to_actions(moves)
        replay.step(actions)
        state = step(state, actions)
    assert_same_arrays(games, state)
    for player in (0, 1):
        assert np.array_equal(games.observe(player), observe(state, np.full(SIZE, player, np.int32)))


def test_an_illegal_action_loses():
    games = rl.Batch(SIZE, 5)
    state, actions = start_like(games.white_player), np.arange(SIZE, dtype=np.int32) + 200
    games.step(actions)
    state = step(state, actions)
    assert 0 < games.terminated.sum() < SIZE
    # The observation is left out: pgx makes the illegal move on its board.
    for name in ("rewards", "terminated", "legal_action_mask", "current_player"):
        assert np.array_equal(getattr(games, name), getattr(state, name)), name
