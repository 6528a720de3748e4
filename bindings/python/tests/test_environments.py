import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import pentachess as pc
from helpers import MATE_IN_ONE
from pentachess import rl

MATE = rl.move_to_action(pc.Board(MATE_IN_ONE), pc.Move.from_uci("e1e5"))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_tests():
    api_test(rl.PettingZooEnv(), num_cycles=300)
    seed_test(lambda: rl.PettingZooEnv(openings=rl.book()[:20]), num_cycles=100)
    render_test(rl.PettingZooEnv)


@pytest.mark.parametrize(("action", "reward"), [(MATE, 1), (0, -1)])
def test_pettingzoo_rewards_both_players(action, reward):
    env, rewards = rl.PettingZooEnv(openings=[MATE_IN_ONE]), {}
    env.reset(seed=0)
    assert not env.observe("player_1")["action_mask"].any()
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else action)
    assert rewards == {"player_0": reward, "player_1": -reward}


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_test():
    check_env(gymnasium.make("pentachess.rl.gymnasium_env:pentachess/Gardner-v0", elo=300).unwrapped)


@pytest.mark.parametrize(("action", "reward"), [(MATE, 1), (0, -1)])
def test_gymnasium_rewards_the_agent(action, reward):
    env = rl.GymnasiumEnv(color=pc.WHITE, openings=[MATE_IN_ONE])
    env.reset(seed=0)
    assert env.step(action)[1:4] == (reward, True, False)


def test_a_random_agent_loses_to_a_rung_with_either_colour():
    env, agent, results = rl.GymnasiumEnv(pc.MAX_ELO * 2 // 3), rl.RandomAgent(0), set()
    for seed in range(12):
        (observation, info), terminated = env.reset(seed=seed), False
        color = env.board.turn
        while not terminated:
            assert np.array_equal(observation, rl.encode([env.board])[0][0]) and env.board.turn == color
            observation, reward, terminated, _, info = env.step(agent(observation[None], info["action_mask"][None])[0])
        results.add((color, reward))
    assert results - {(pc.WHITE, 0), (pc.BLACK, 0)} == {(pc.WHITE, -1), (pc.BLACK, -1)}


@pytest.mark.parametrize("make", [rl.GymnasiumEnv, rl.PettingZooEnv])
def test_bad_input(make):
    env = make()
    for action in (1225, -1, 0.5, "a3", None):
        with pytest.raises(ValueError, match="action"):
            env.step(action)
    with pytest.raises(ValueError, match="render_mode"):
        make(render_mode="hologram")


@pytest.mark.parametrize("make", [rl.GymnasiumEnv, rl.PettingZooEnv])
def test_the_picture_shows_each_piece_in_its_own_way(make):
    image = make(render_mode="rgb_array").render()
    assert (image.shape, image.dtype) == ((320, 320, 3), np.uint8)
    squares = image.reshape(5, 64, 5, 64, 3).swapaxes(1, 2)
    shapes = [(square == 255).all(axis=2).tobytes() for square in [*squares[4], squares[3, 0], squares[0, 0]]]
    assert len(set(shapes)) == 7 and not any(shapes[-1])
