import math

import numpy as np
import pytest

from pentachess import rl


def test_a_random_agent_rates_near_0():
    rating = rl.rate(rl.RandomAgent(1), seed=1, error=20, progress=False)
    assert abs(rating.elo) < 40 and rating.error <= 20
    assert sum(rung.wins + rung.draws + rung.losses for rung in rating.rungs) == rating.games


@pytest.mark.parametrize("elo", [450, 1000])
def test_a_rung_rates_as_itself(elo):
    rating = rl.rate(rl.EngineAgent(elo, 2), seed=2, error=35, progress=False)
    assert abs(rating.elo - elo) < 70 and rating.error <= 35


def test_a_seed_repeats_a_rating_on_any_threads():
    one, three = (rl.rate(rl.EngineAgent(300, 0), seed=3, threads=n, max_games=60, progress=False) for n in (1, 3))
    assert one == three and one.games == 60


def test_the_agent_gets_live_games_in_batches_and_a_bar_shows(capsys):
    sizes, agent = [], rl.RandomAgent(0)

    def watched(observations, masks):
        assert observations.shape == (len(masks), 5, 5, 115) and not masks.all(axis=1).any()
        sizes.append(len(masks))
        return agent(observations, masks).tolist()

    rl.rate(watched, seed=0, batch_size=5, max_games=40)
    output = capsys.readouterr()
    assert max(sizes) == 5 and "rating against 0" in output.err and output.out == ""


def test_padding_gives_one_shape_and_the_same_rating():
    sizes = []

    def agent(_, masks):
        sizes.append(len(masks))
        return masks.argmax(axis=1)

    plain = rl.rate(agent, seed=0, batch_size=16, max_games=40, progress=False)
    sizes.clear()
    assert rl.rate(agent, seed=0, batch_size=16, max_games=40, progress=False, pad=True) == plain and set(sizes) == {16}


def test_illegal_actions_lose_and_are_told():
    with pytest.warns(RuntimeWarning, match="illegal"):
        rating = rl.rate(lambda _, masks: masks.argmin(axis=1), seed=0, progress=False)
    assert rating.illegal_actions > 0.9 * rating.games and rating.interval[1] < -300


def test_an_open_interval_prints_as_a_bound():
    assert str(rl.Rating(2500, (2300, math.inf), 100, 0, [])) == "above 2300 Elo (95%; 100 games)"


@pytest.mark.parametrize(
    ("agent", "options", "cause"),
    [
        ("random", {}, "function"),
        (lambda _, masks: masks, {}, "agent's answer.*shape"),
        (lambda _, masks: np.full(len(masks), 2000), {}, "out of range"),
        (rl.RandomAgent(), {"error": 0}, "error"),
        (rl.RandomAgent(), {"batch_size": 0}, "batch_size"),
    ],
)
def test_bad_input(agent, options, cause):
    with pytest.raises(ValueError, match=cause):
        rl.rate(agent, progress=False, **options)
