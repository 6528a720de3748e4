"""What ends a search."""

from dataclasses import dataclass, fields
from typing import Any

from ._checks import real, shown, whole

_MOST = {"depth": 2**31 - 1, "nodes": 2**63 - 1, "mate": 2**31 - 1, "remaining_moves": 2**31 - 1}


@dataclass(frozen=True)
class Limit:
    """Any mix of limits, of which the first that is reached ends the search. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    """Prove a mate in at most so many moves."""
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if value is not None:
                checked = whole(name, value, 0, _MOST[name]) if name in _MOST else real(name, value, 0, 1e9)
                object.__setattr__(self, name, checked)


def merged(limit: Limit | None, **keywords: Any) -> Limit:
    """`limit`, which may be python-chess's, with the keywords that were given."""
    if limit is not None and not hasattr(limit, "white_clock"):
        raise ValueError(f"{shown(limit)} is not a Limit; name the limit, as in nodes=10_000 or time=0.1")
    values = {field.name: getattr(limit, field.name, None) for field in fields(Limit)}
    return Limit(**values | {name: value for name, value in keywords.items() if value is not None})
