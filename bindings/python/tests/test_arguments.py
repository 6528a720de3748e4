"""Whatever is given for any parameter of any public call, the call works or raises a `ValueError`."""

import inspect
from types import SimpleNamespace

import numpy as np
import pytest

import pentachess as pc
from helpers import MATE_IN_ONE, played
from pentachess import rl

ODD_VALUES = [
    None, object(), 10**400, -(10**5000), -1, 0.5, float("nan"), 1j, "", "junk", "\ud800", "a\0", b"junk", [None],
    [[], [1]], {1: 2}, {"junk": []}, np.array(1.5), np.zeros((2, 2)), np.array(["a", "b"]), pc.Board,
]  # fmt: skip
MOVE = pc.Move.from_uci("e1e5")
# A good value for each parameter that needs one, by its name.
GOOD = {
    "a": 0, "b": 9, "square": pc.E1, "file_index": 0, "rank_index": 0, "name": "a1", "piece_type": pc.ROOK,
    "color": pc.WHITE, "symbol": "K", "from_square": pc.E1, "to_square": pc.E5, "move": MOVE, "san": "Re5", "uci": "e1e5",
    "variation": [MOVE], "piece": None, "pieces": pc.Board(MATE_IN_ONE).piece_map(), "fen": MATE_IN_ONE, "text": "1. d3",
    "other": 1, "board": pc.Board(MATE_IN_ONE), "game": pc.Board(MATE_IN_ONE), "position": MATE_IN_ONE,
    "positions": [MATE_IN_ONE], "options": {}, "nodes": 10, "threads": 1, "hash": 1, "certificate": b"", "size": 1,
    "actions": [62], "action": 62, "moves": ["a3"], "elo": 0, "agent": "player_0", "source": "1. d3", "ply": 0,
    "observations": rl.Batch(1).observation, "masks": rl.Batch(1).legal_action_mask, "max_games": 2, "progress": False,
}  # fmt: skip
INFO = pc.Engine().analyse(pc.Board(MATE_IN_ONE), depth=1)
ENGINE, GYMNASIUM = pc.Engine({"Hash": 1}), rl.GymnasiumEnv()
# These are only ever returned.
RESULTS = (pc.Analysis, pc.Info, pc.Labels, pc.Option, pc.Outcome, pc.PlayResult, pc.Review, pc.Score, pc.Solution)
RESULTS += (pc.Summary, pc.TableValue, pc.Termination, pc.Verdict, pc.Wdl, pc.pgn.Game, rl.Rating, rl.RungResult)
HOLDERS = {
    "pentachess": lambda: pc,
    "pgn": lambda: pc.pgn,
    "rl": lambda: rl,
    "Board": lambda: pc.Board(MATE_IN_ONE),
    "Move": lambda: MOVE,
    "Variant": lambda: SimpleNamespace(names=pc.Variant.names),
    "Piece": lambda: pc.Piece(pc.ROOK, pc.WHITE),
    "SquareSet": lambda: pc.SquareSet([pc.E1]),
    "Engine": lambda: ENGINE,
    "Score": lambda: INFO.score,
    "Wdl": lambda: INFO.wdl,
    "Info": lambda: INFO,
    "Review": lambda: ENGINE.review(pc.Board(), nodes=1),
    "Game": lambda: pc.pgn.Game.from_board(played(["d3"])),
    "Tablebase": pc.Tablebase,
    "Batch": lambda: rl.Batch(1),
    "RandomAgent": rl.RandomAgent,
    "EngineAgent": lambda: rl.EngineAgent(0, threads=1),
    "GymnasiumEnv": lambda: GYMNASIUM,
    "PettingZooEnv": rl.PettingZooEnv,
}


def our_calls(holder):
    extra = ["GymnasiumEnv", "PettingZooEnv"] if holder is rl else []
    for name in [*getattr(holder, "__all__", dir(holder)), *extra]:
        member = getattr(holder, name, None) if not name.startswith("_") or name == "__call__" else None
        is_error = inspect.isclass(member) and issubclass(member, Exception)
        is_ours = inspect.isbuiltin(member) or getattr(member, "__module__", "").startswith("pentachess")
        # With good arguments, `run_uci` would take over standard input.
        if (
            callable(member)
            and is_ours
            and name != "run_uci"
            and not is_error
            and not any(member is one for one in RESULTS)
        ):
            yield name


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("holder", HOLDERS)
def test_a_bad_argument_is_a_value_error(holder):
    faults, tried = set(), 0
    for name in our_calls(HOLDERS[holder]()):
        parameters = inspect.signature(getattr(HOLDERS[holder](), name)).parameters
        good = {key: value for key, value in GOOD.items() if key in parameters}
        good |= {"agent": rl.RandomAgent()} if name == "rate" else {}
        good |= {"which": [0], "source": rl.Batch(1)} if name == "assign" else {}
        good |= {"name": "gardner"} if name == "Variant" else {}
        good |= {"batches": [rl.Batch(1)]} if name == "gather" else {}
        for key, parameter in parameters.items():
            # A flag takes the truth of any value.
            for index, value in enumerate(ODD_VALUES[:2] if isinstance(parameter.default, bool) else ODD_VALUES):
                # As in a list, an index out of range is an IndexError.
                allowed = (ValueError, IndexError) if key == "ply" and isinstance(value, int) else ValueError
                function, tried = getattr(HOLDERS[holder](), name), tried + 1
                try:
                    function(value) if parameter.kind == parameter.VAR_POSITIONAL else function(**good | {key: value})
                except allowed:
                    pass
                except Exception as error:  # noqa: BLE001
                    faults.add(f"{name}({key}=ODD_VALUES[{index}]): {type(error).__name__}")
    assert tried and not faults, "\n".join(sorted(faults))
