"""What a search says: scores, chances and lines."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any, overload

from ._checks import expect, side
from ._native import Move
from .pieces import BLACK, WHITE, Color


@functools.total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """Centipawns or moves to mate, for the side `color`. Greater is better.

    The engine gives it for the side to move, `turn`. On 4x5, 5x5 and 5x6, 100 is an even chance of winning.
    """

    _centipawns: int | None
    _moves: int | None
    turn: Color
    color: Color

    def pov(self, color: Color) -> "Score":
        """The score for either side."""
        return self if side(color) == self.color else -self

    def white(self) -> "Score":
        """The score for White."""
        return self.pov(WHITE)

    def black(self) -> "Score":
        """The score for Black."""
        return self.pov(BLACK)

    @property
    def relative(self) -> "Score":
        """The score for the side to move."""
        return self.pov(self.turn)

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self._moves is not None

    def mate(self) -> int | None:
        """Moves to mate, negative when being mated, 0 once it is mate; None if there is none."""
        return self._moves

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """Centipawns. A mate is None, or `mate_score` less its moves, with its sign."""
        if self._moves is None or mate_score is None:
            return self._centipawns
        expect(mate_score, Real, "a number as mate_score")
        is_winning = self._moves > 0 if self._moves else self.color != self.turn
        return (mate_score if is_winning else -mate_score) - self._moves

    def _worth(self) -> int:
        return self.score(mate_score=2**40)

    def __neg__(self) -> "Score":
        return Score(self._centipawns and -self._centipawns, self._moves and -self._moves, self.turn, not self.color)

    def __pos__(self) -> "Score":
        return self

    def __abs__(self) -> "Score":
        return max(self, -self)

    def __eq__(self, other: object) -> bool:
        return self._worth() == other._worth() if isinstance(other, Score) else NotImplemented

    def __lt__(self, other: "Score") -> bool:
        return self._worth() < other._worth() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._worth())

    def __str__(self) -> str:
        if self._moves is None:
            return f"{self._centipawns:+d}"
        return f"#{'+' if self._worth() > 0 else '-'}{abs(self._moves)}"

    def __repr__(self) -> str:
        return f"<Score {self} for {'White' if self.color else 'Black'}>"


@dataclass(frozen=True)
class Wdl:
    """Wins, draws and losses in 1,000 games, for the side `color`. It unpacks into those three."""

    wins: int
    draws: int
    losses: int
    turn: Color
    color: Color

    def pov(self, color: Color) -> "Wdl":
        """The chances for either side."""
        return self if side(color) == self.color else -self

    def white(self) -> "Wdl":
        """The chances for White."""
        return self.pov(WHITE)

    def black(self) -> "Wdl":
        """The chances for Black."""
        return self.pov(BLACK)

    @property
    def relative(self) -> "Wdl":
        """The chances for the side to move."""
        return self.pov(self.turn)

    def total(self) -> int:
        """Wins, draws and losses together: 1,000."""
        return sum(self)

    def winning_chance(self) -> float:
        """From 0 to 1."""
        return self.wins / 1000

    def drawing_chance(self) -> float:
        """From 0 to 1."""
        return self.draws / 1000

    def losing_chance(self) -> float:
        """From 0 to 1."""
        return self.losses / 1000

    def expectation(self) -> float:
        """The points to expect, from 0 to 1."""
        return (self.wins + self.draws / 2) / 1000

    def __neg__(self) -> "Wdl":
        return Wdl(self.losses, self.draws, self.wins, self.turn, not self.color)

    def __pos__(self) -> "Wdl":
        return self

    def __iter__(self) -> Iterator[int]:
        return iter((self.wins, self.draws, self.losses))

    def __len__(self) -> int:
        return 3

    def __getitem__(self, index: int) -> int:
        return (self.wins, self.draws, self.losses)[index]

    def __repr__(self) -> str:
        return f"Wdl(wins={self.wins}, draws={self.draws}, losses={self.losses})"


@dataclass(frozen=True)
class Info:
    """A line of best play, for the side to move. As in python-chess, `info["score"]` works too."""

    score: Score
    wdl: Wdl
    pv: list[Move]
    """The principal variation; empty if there is no legal move."""
    depth: int
    seldepth: int
    multipv: int
    """1 for the best line, 2 for the next, and so on."""
    nodes: int
    time: float
    hashfull: int
    tbhits: int
    lowerbound: bool
    """The search ended while the true score was only known to be this or better."""
    upperbound: bool
    """Likewise, this or worse."""

    @classmethod
    def _of(cls, fields: dict[str, Any], turn: Color) -> "Info":
        (centipawns, moves), (wins, draws, losses) = fields.pop("score"), fields.pop("wdl")
        return cls(Score(centipawns, moves, turn, turn), Wdl(wins, draws, losses, turn, turn), **fields)

    @property
    def nps(self) -> int:
        """Nodes a second."""
        return int(self.nodes / max(self.time, 1e-6))

    def __contains__(self, name: str) -> bool:
        return isinstance(name, str) and (name == "nps" or name in vars(self))

    def __getitem__(self, name: str) -> Any:
        return self.nps if name == "nps" else vars(self)[name]

    def get(self, name: str, default: Any = None) -> Any:
        """A field by its name, or `default`."""
        return self[name] if name in self else default  # noqa: SIM401


@dataclass(frozen=True)
class PlayResult:
    """The engine's choice."""

    move: Move | None
    """None if there is no legal move."""
    ponder: Move | None
    """The reply that it expects."""
    info: Info
