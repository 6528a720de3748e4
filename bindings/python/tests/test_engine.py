import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import pentachess as pc
from helpers import MATE_IN_TWO, MATED, STALEMATED, played
from pentachess import Board, Engine, Limit, Move


def self_play(engine):
    board = Board()
    while not board.is_game_over():
        board.push(engine.play(board).move)
    return board.move_stack


@pytest.mark.parametrize("variant", pc.VARIANTS)
def test_analysis_gives_a_legal_line(variant):
    board = Board(variant)
    info = Engine().analyse(board, nodes=10_000)
    assert sum(info.wdl) == 1000 and 0 < info.nodes <= 10_000 and info["score"] == info.score
    assert board == Board(variant) and played(map(str, info.pv), variant).move_stack == info.pv != []


def test_scores_have_a_point_of_view():
    engine = Engine()
    winning, losing = (engine.analyse(played(moves, fen=MATE_IN_TWO), depth=5) for moves in ([], ["Kb3"]))
    assert (str(winning.score), str(losing.score), losing.score.white().mate()) == ("#+2", "#-1", 1)
    assert (tuple(losing.wdl), losing.wdl.white().expectation()) == ((0, 0, 1000), 1)
    assert winning.score.score() is None and winning.score.score(mate_score=100) == 98
    mated, level = (engine.analyse(Board(fen), depth=5).score for fen in (MATED, STALEMATED))
    assert mated < losing.score < level < winning.score < -losing.score < -mated


@pytest.mark.parametrize("fen", [MATED, STALEMATED])
def test_there_may_be_no_move(fen):
    result = Engine().play(Board(fen), nodes=100)
    assert (result.move, result.info.pv) == (None, [])


def test_several_lines_and_chosen_moves():
    engine, chosen = Engine(), [Move.from_uci("a2a3"), Move.from_uci("b1a3")]
    lines = engine.analyse(Board(), depth=6, multipv=5, root_moves=chosen)
    assert [line.multipv for line in lines] == [1, 2] and {line.pv[0] for line in lines} == set(chosen)
    assert engine.analyse(Board(), depth=6).nodes > 0


@pytest.mark.parametrize("limit", [Limit(time=0.01), Limit(white_clock=0.1, white_inc=0.01), Limit(mate=1)])
def test_every_limit_ends_a_search(limit):
    assert Engine().play(Board(), limit).move in Board().legal_moves


def test_every_option_takes_its_default():
    engine = Engine()
    assert {"Hash", "Threads", "MultiPV", "Skill Level", "UCI_Elo", "Seed", "EvalFile"} <= set(engine.options)
    assert engine.options["UCI_Elo"].max == pc.MAX_ELO
    engine.configure({name.upper(): option.default for name, option in engine.options.items()})
    assert engine.analyse(Board(), depth=8).nodes == Engine().analyse(Board(), depth=8).nodes


def test_options_are_set_together_or_not_at_all():
    engine = Engine()
    with pytest.raises(ValueError, match="Hush"):
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 0, "Hush": 1})
    assert repr(engine) == "Engine()" and engine.analyse(Board(), depth=6).depth == 6


def test_a_seed_repeats_a_game():
    first, again, other = (self_play(Engine(elo=500, seed=seed)) for seed in (0, 0, 1))
    assert first == again != other
    assert self_play(pickle.loads(pickle.dumps(Engine(elo=500, seed=0)))) == first


def test_a_closed_engine_keeps_its_options():
    with Engine({"MultiPV": 2.0}, elo=300, seed=4) as engine:
        first = self_play(engine)
    assert self_play(engine) == first


def test_a_background_search_runs_until_stopped():
    with Engine().analysis(Board("chess"), multipv=2) as analysis:
        assert next(info for info in analysis if info.depth == 5).pv
    assert analysis.wait().move == analysis.info.pv[0] and len(analysis.multipv) == 2


def test_threads_that_share_an_engine_take_turns():
    engine, boards = Engine(), [Board(variant) for variant in 3 * pc.VARIANTS]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda board: engine.play(board, depth=5), boards))
    assert all(
        one.move in board.legal_moves and one.info.depth == 5 for one, board in zip(results, boards, strict=True)
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda e: e.analyse(Board()), "give it a limit"),
        (lambda e: e.analyse(Board(), 1000), "not a Limit"),
        (lambda e: e.analyse(MATE_IN_TWO, depth=1), "Board"),
        (lambda e: e.analyse(Board(), nodes=-1), "nodes"),
        (lambda e: e.analyse(Board(), nodes=10**30), "nodes"),
        (lambda e: e.analyse(Board(), time=float("nan")), "time"),
        (lambda e: e.analyse(Board(), time=10**400), "time"),
        (lambda e: e.analyse(Board(), depth=1, multipv=10**6), "multipv"),
        (lambda e: e.play(Board(), depth=1, root_moves=[Move.from_uci("a1a5")]), "a1a5"),
        (lambda e: e.play(Board(), depth=1, root_moves=Move.from_uci("a2a3")), "brackets"),
        (lambda e: e.configure("Hash"), "dict"),
        (lambda e: e.configure({1: 1}), "name"),
        (lambda e: e.configure({"Hush": 1}), "Hush"),
        (lambda e: e.configure({"Hash": 10**9}), "Hash"),
        (lambda e: e.configure({"Threads": "many"}), "Threads"),
        (lambda e: e.configure({"EvalFile": "missing.nnue"}), "missing.nnue"),
        (lambda e: Engine(elo=pc.MAX_ELO + 1), "elo"),
        (lambda e: Engine("gardner"), "dict"),
        (lambda e: e.review("1. d3"), "Board"),
    ],
)
def test_bad_input_leaves_the_engine_usable(call, cause):
    engine = Engine()
    with pytest.raises(ValueError, match=cause):
        call(engine)
    assert engine.analyse(Board(MATE_IN_TWO), depth=5).score.mate() == 2
