"""pyffish as the referee of the match runner's games."""

import pytest

from referee import replay, replay_game


@pytest.mark.parametrize(
    ("variant", "count"),
    [("hpmini", 12), ("gardner", 12), ("losalamos", 4), ("chess", 2), ("chessattack", 4), ("silverman4x5", 4)],
)
def test_every_move_and_result_of_a_match_is_right(match_pgn, variant, count):
    games = replay(match_pgn(variant, count))
    assert len(games) == count
    for game in games:
        assert game.tags.get("Variant", "chess") == variant
        assert game.result_by_the_rules() == game.tags["Result"], game.text


def test_the_referee_objects_to_an_illegal_move_and_an_early_result():
    tags = '[Variant "gardner"]\n[Result "1-0"]\n'
    assert replay_game(tags + "1. d3 1-0").result_by_the_rules() is None
    with pytest.raises(AssertionError, match="Qd3"):
        replay_game(tags + "1. Qd3 1-0")
