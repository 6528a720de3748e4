"""Chess on boards from 4x4 to 8x8: a board with python-chess's names, an engine, labels and proofs.

`pentachess.rl` has batches of games with pgx's arrays, environments, and a scale on which to rate an agent.
"""

import importlib
import os
from typing import TYPE_CHECKING

from . import _native
from . import pgn as pgn
from ._native import MAX_ELO as MAX_ELO
from ._native import VARIANTS as VARIANTS
from ._native import LegalMoves as LegalMoves
from ._native import Move as Move
from .board import Board as Board
from .engine import Analysis as Analysis
from .engine import Engine as Engine
from .errors import *
from .labels import Labels as Labels
from .labels import label as label
from .limit import Limit as Limit
from .options import Option as Option
from .outcome import Outcome as Outcome
from .outcome import Termination as Termination
from .pieces import *
from .proofs import Solution as Solution
from .proofs import check as check
from .proofs import solve as solve
from .results import Info as Info
from .results import PlayResult as PlayResult
from .results import Score as Score
from .results import Wdl as Wdl
from .review import Review as Review
from .review import Summary as Summary
from .review import Verdict as Verdict
from .squares import *
from .tables import Tablebase as Tablebase
from .tables import TableValue as TableValue
from .uci import run_uci as run_uci
from .variant import Variant as Variant

__version__ = _native.VERSION

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.prepare_for_fork)

if TYPE_CHECKING:
    from . import rl as rl
else:

    def __getattr__(name):
        # It needs NumPy, which the command should not have to wait for.
        if name == "rl":
            return importlib.import_module(".rl", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
