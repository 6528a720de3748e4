"""Rating an agent on the engine's ladder."""

import itertools
import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from .._checks import real, seed_or_random, threads_or_all_cores, whole
from .._native import MAX_ELO, Games
from .agents import Agent, answer_of, checked_agent, ladder
from .elo import estimate
from .encoding import arrays_of
from .openings import book

# The opponents are multiples of this, and the top of the ladder.
_RUNG_STEP = 100
# Only games against rungs this near count, since no scale is true over long distances.
_NEAR = 250
_SCOUTING_PAIRS = 6
_SCOUTING_STRIDE = 400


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

    def __init__(self, agent: Agent, seed: int, threads: int, fixed_size: int | None) -> None:
        self.agent, self.labeller, self.random = agent, ladder(threads), np.random.default_rng(seed)
        self.fixed_size = fixed_size
        openings = book()
        self.openings = itertools.cycle([openings[index] for index in self.random.permutation(len(openings))])
        # For each pair, the rung and the agent's two rewards.
        self.rungs, self.rewards = np.empty(0), np.empty((0, 2))
        self.illegal_actions = 0

    def ask_agent(self, games: Games, rows: list[int]) -> NDArray[np.uint16]:
        observations, masks = arrays_of(games.select(np.resize(np.array(rows, np.intp), self.fixed_size or len(rows))))
        actions = answer_of(self.agent, observations, masks)[: len(rows)]
        self.illegal_actions += int((~masks[np.arange(len(rows)), actions]).sum())
        return actions

    def play(self, rung: int, pairs: int) -> Iterator[int]:
        """Plays openings with both colours, and yields the number of games that each ply ends."""
        games = Games(2 * pairs, [board for board in itertools.islice(self.openings, pairs) for _ in range(2)], 0)
        own_id = games.white_player() ^ np.tile([0, 1], pairs)
        rewards = np.zeros(2 * pairs)
        while not games.terminated().all():
            going = ~games.terminated()
            is_own = games.current_player() == own_id
            own, others = np.flatnonzero(going & is_own).tolist(), np.flatnonzero(going & ~is_own).tolist()
            actions = np.zeros(2 * pairs, np.uint16)
            if own:
                actions[own] = self.ask_agent(games, own)
            seed = int(self.random.integers(2**63))
            if others:
                actions[others] = self.labeller.rung_actions(games, others, rung, seed)
            games.step(np.arange(2 * pairs), actions, False)
            rewards += games.rewards().reshape(-1, 2)[np.arange(2 * pairs), own_id]
            yield int((going & games.terminated()).sum())
        self.rungs = np.append(self.rungs, np.full(pairs, rung))
        self.rewards = np.vstack([self.rewards, rewards.reshape(-1, 2)])

    def rating(self) -> Rating:
        scores = (self.rewards.mean(axis=1) + 1) / 2
        distances = np.abs(self.rungs - estimate(self.rungs, scores)[0])
        near = distances <= max(_NEAR, distances.min())
        elo, low, high = estimate(self.rungs[near], scores[near])
        results = []
        for rung in np.unique(self.rungs):
            wins, draws, losses = (int((self.rewards[self.rungs == rung] == reward).sum()) for reward in (1, 0, -1))
            results.append(RungResult(int(rung), wins, draws, losses))
        return Rating(elo, (low, high), self.rewards.size, self.illegal_actions, results)


def _nearest_rung(elo: float) -> int:
    return min(max(round(elo / _RUNG_STEP) * _RUNG_STEP, 0), MAX_ELO)


def _rounds(trial: _Trial, error: float) -> Iterator[tuple[int, int]]:
    """The rung and the number of pairs of each round."""
    # The climb starts at the bottom, where moves are cheap and most agents are.
    for rung in [*range(0, MAX_ELO, _SCOUTING_STRIDE), MAX_ELO]:
        yield rung, _SCOUTING_PAIRS
        if trial.rewards[-_SCOUTING_PAIRS:].mean() < 0.5:
            break
    while (rating := trial.rating()).error > error:
        rung = _nearest_rung(rating.elo)
        played = int((np.abs(trial.rungs - rung) <= _NEAR).sum())
        if abs(rating.elo - rung) > 2 * _NEAR and played >= 100:
            return
        # The error falls with the root of the games. No round more than triples them, as the rung may be wrong.
        wanted = played * (min((rating.error / error) ** 2, 3) - 1)
        yield rung, max(math.ceil(wanted), 12)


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
    trial = _Trial(agent, seed_or_random(seed), threads_or_all_cores(threads), batch_size if pad else None)
    with tqdm(desc="rating", unit=" games", total=0, disable=not progress, leave=False) as bar:
        for rung, pairs in _rounds(trial, error):
            # The agent moves in one game of each pair at a time.
            pairs = min(pairs, batch_size, max_pairs - len(trial.rungs))
            if pairs == 0:
                break
            bar.total = 2 * (len(trial.rungs) + pairs)
            bar.set_description(f"rating against {rung}")
            for ended in trial.play(rung, pairs):
                bar.update(ended)
            if progress:
                bar.set_postfix_str(str(trial.rating()).partition(" (")[0])
    if trial.illegal_actions:
        warnings.warn(f"the agent lost {trial.illegal_actions} games by illegal actions", RuntimeWarning, stacklevel=2)
    return trial.rating()
