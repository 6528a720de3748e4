"""Rating an agent on the engine's ladder."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from .._checks import real, seed_or_random, threads_or_all_cores, whole
from .._native import BoardCore, Games, RaterCore
from .agents import Agent, answer_of, checked_agent, ladder
from .encoding import arrays_of


@dataclass(frozen=True)
class RungResult:
    """The agent's games against one rung."""

    elo: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Rating:
    """An agent's strength, on the scale that has the random mover at 0."""

    elo: float
    interval: tuple[float, float]
    """The 95% interval. An end is infinite if the agent is off that end of the ladder."""
    games: int
    """All that were played, with those that only found the right rungs."""
    illegal_actions: int
    """Games that the agent lost by one."""
    rungs: list[RungResult]

    @property
    def error(self) -> float:
        """Half the width of the interval."""
        return (self.interval[1] - self.interval[0]) / 2

    def __str__(self) -> str:
        low, high = self.interval
        if math.isfinite(self.error):
            return f"{self.elo:.0f} ± {self.error:.0f} Elo (95%: {low:.0f} to {high:.0f}; {self.games} games)"
        bound = f"above {low:.0f}" if math.isfinite(low) else f"below {high:.0f}" if math.isfinite(high) else "unknown"
        return f"{bound} Elo (95%; {self.games} games)"


class _Trial:
    """The games of one rating."""

    def __init__(self, agent: Agent, rater: RaterCore, threads: int, fixed_size: int | None) -> None:
        self.agent, self.rater, self.labeller, self.fixed_size = agent, rater, ladder(threads), fixed_size
        self.illegal_actions = 0

    def ask_agent(self, games: Games, rows: list[int]) -> NDArray[np.uint16]:
        observations, masks = arrays_of(games.select(np.resize(np.array(rows, np.intp), self.fixed_size or len(rows))))
        actions = answer_of(self.agent, observations, masks)[: len(rows)]
        self.illegal_actions += int((~masks[np.arange(len(rows)), actions]).sum())
        return actions

    def play(self, rung: int, openings: list[BoardCore], seed: int) -> Iterator[int]:
        """Plays openings with both colours, and yields the number of games that each ply ends."""
        pairs, random = len(openings), np.random.default_rng(seed)
        games = Games(2 * pairs, [board for board in openings for _ in range(2)], 0)
        own_id = games.white_player() ^ np.tile([0, 1], pairs)
        rewards = np.zeros(2 * pairs)
        while not games.terminated().all():
            going = ~games.terminated()
            is_own = games.current_player() == own_id
            own, others = np.flatnonzero(going & is_own).tolist(), np.flatnonzero(going & ~is_own).tolist()
            actions = np.zeros(2 * pairs, np.uint16)
            if own:
                actions[own] = self.ask_agent(games, own)
            if others:
                actions[others] = self.labeller.rung_actions(games, others, rung, int(random.integers(2**63)))
            games.step(np.arange(2 * pairs), actions, False)
            rewards += games.rewards().reshape(-1, 2)[np.arange(2 * pairs), own_id]
            yield int((going & games.terminated()).sum())
        for points in ((rewards + 1) / 2).reshape(-1, 2).tolist():
            self.rater.record(rung, points)

    def rating(self) -> Rating:
        elo, interval, games, rungs = self.rater.rating()
        return Rating(elo, interval, games, self.illegal_actions, [RungResult(*rung) for rung in rungs])


def rate(
    agent: Agent,
    *,
    error: float = 50,
    seed: int | None = None,
    threads: int | None = None,
    batch_size: int = 256,
    pad: bool = False,
    max_games: int = 4000,
    progress: bool = True,
) -> Rating:
    """Plays `agent` at `gardner` against the rungs near it, until its rating is known to within `error` Elo.

    `agent(observations, masks)` returns an action for each of at most `batch_size` games, none of them over.
    With `pad`, games are repeated to make exactly `batch_size`, so that a compiled network sees one shape.

    Each opening of `book()` is played with both colours, and an illegal action loses. The same `seed` and agent
    give the same rating on any machine, with any `threads`. It stops early at `max_games`, or when the agent is
    far off either end of the ladder.
    """
    checked_agent(agent)
    error = real("error", error, 1, math.inf)
    batch_size, max_pairs = whole("batch_size", batch_size, 1, 2**16), whole("max_games", max_games, 2, 20_000) // 2
    rater, pairs = RaterCore(error, seed_or_random(seed)), 0
    trial = _Trial(agent, rater, threads_or_all_cores(threads), batch_size if pad else None)
    with tqdm(desc="rating", unit=" games", total=0, disable=not progress, leave=False) as bar:
        # The agent moves in one game of each pair at a time.
        while plan := rater.next_round(min(batch_size, max_pairs - pairs)):
            rung, openings, round_seed = plan
            pairs += len(openings)
            bar.total = 2 * pairs
            bar.set_description(f"rating against {rung}")
            for ended in trial.play(rung, openings, round_seed):
                bar.update(ended)
            if progress:
                bar.set_postfix_str(str(trial.rating()).partition(" (")[0])
    if trial.illegal_actions:
        warnings.warn(f"the agent lost {trial.illegal_actions} games by illegal actions", RuntimeWarning, stacklevel=2)
    return trial.rating()
