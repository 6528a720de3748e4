#!/usr/bin/env python3
"""Measures the Python package beside pgx, mctx, python-chess and the engine itself.

Linux only; run nothing else meanwhile. It needs bindings/python/tests/requirements.txt, and mctx for the tree search.
"""

import argparse
import math
import os
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pentachess
from pentachess import rl

GAMES = 1024
TREES, SIMULATIONS = 64, 32
# A function that does some work, and returns how many units of it.
Job = Callable[[], float]


@contextmanager
def one_core() -> Iterator[None]:
    """Threads that start inside stay on that core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


def speeds(rounds: int, *jobs: Job) -> Any:
    """Units a second, by job and round. The jobs take turns, so that a slow spell hits them all; one round warms up."""

    def speed(job: Job) -> float:
        start = time.perf_counter()
        return job() / (time.perf_counter() - start)

    return np.array([[speed(job) for job in jobs] for _ in range(rounds + 1)])[1:].T


def show(what: str, samples: Any) -> None:
    error = 1.96 * statistics.stdev(samples) / math.sqrt(len(samples))
    print(f"{what}: {statistics.mean(samples):,.2f} +/- {error:,.2f}", flush=True)


@one_core()
def measure_batch(rounds: int) -> None:
    """Choosing the actions is not timed. Our games restart, so every one of them moves in every step."""
    import jax
    import pgx

    games, script = rl.Batch(GAMES, 0, auto_reset=True), []
    for _ in range(300):
        script.append(games.random_actions())
        games.step(script[-1])

    def ours() -> float:
        games.reset(seed=0)
        for actions in script:
            games.step(actions)
            _ = games.observation, games.legal_action_mask, games.rewards, games.terminated, games.current_player
        return GAMES * len(script)

    env = pgx.make("gardner_chess")
    start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), GAMES))
    step, first_plies = jax.jit(jax.vmap(env.step)), jax.device_put(script[:5])

    def peer() -> float:
        state = start
        for actions in first_plies:
            state = step(state, actions)
        jax.block_until_ready(state)
        return GAMES * len(first_plies)

    # The loop above holds one step's arrays while the next are written, so it takes turns with two sets.
    size = games.observation.nbytes + games.legal_action_mask.nbytes
    alike, huge = np.ones((2, size), np.uint8), np.ones((1, 2**30), np.uint8)

    def fill(arrays: Any, times: int) -> float:
        for turn in range(times):
            arrays[turn % len(arrays)].fill(turn)
        return float(times * arrays[0].nbytes)

    own, other, cached, memory = speeds(rounds, ours, peer, partial(fill, alike, 100), partial(fill, huge, 1))
    show("Batch, thousand steps a second", own / 1e3)
    show("  pgx", other / 1e3)
    show("  times pgx", own / other)
    show("  GB a second of arrays", written := own * size / GAMES / 1e9)
    show("  memset of 1 GiB, GB a second", memory / 1e9)
    show("  percent of that", 1e11 * written / memory)
    show("  percent of memset of arrays of the same size", 1e11 * written / cached)


@one_core()
def measure_choosing(rounds: int) -> None:
    """What a tree search does with games that are scattered over a large batch, beside a plain step of as many."""
    rng, games = np.random.default_rng(0), rl.Batch(GAMES, 0, openings=rl.book())
    actions, leaves, layers = games.random_actions(), games.copy(), [games.copy() for _ in range(SIMULATIONS)]
    nodes = rl.Batch.gather(layers)
    choices = [GAMES * rng.integers(SIMULATIONS, size=GAMES) + np.arange(GAMES) for _ in range(100)]

    def read(batch: rl.Batch, which: Any = None) -> object:
        return batch.observe(which=which), batch.legal_actions(which=which)

    calls: dict[str, Callable[[Any], object]] = {
        "step": lambda _: leaves.step(actions),
        "step of chosen games": lambda which: nodes.step(actions, which),
        "assign": lambda which: leaves.assign(None, nodes, which),
        "gather": lambda which: rl.Batch.gather(layers, which),
        "arrays": lambda _: read(leaves),
        "arrays of chosen games": lambda which: read(nodes, which),
    }
    seconds = np.zeros((rounds, len(calls)))
    for row in seconds:
        for which in choices:
            leaves.assign(None, games)
            nodes.assign(which, games)
            for index, call in enumerate(calls.values()):
                start = time.perf_counter()
                call(which)
                row[index] += time.perf_counter() - start
    for name, column in zip(calls, seconds.T, strict=True):
        show(f"{name}, nanoseconds a game", column * 1e9 / (GAMES * len(choices)))


@one_core()
def measure_tree_search(rounds: int) -> None:
    """The manual's search and mctx's, from the same roots and with the same network, which costs almost nothing."""
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    (code,) = (code for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if "def search" in code)
    example: dict[str, Any] = {}
    exec(code.partition("\ngames = ")[0], example)

    env, games, key = pgx.make("gardner_chess"), rl.Batch(TREES, 0), jax.random.PRNGKey(0)
    roots, step = jax.jit(jax.vmap(env.init))(jax.random.split(key, TREES)), jax.jit(jax.vmap(env.step))
    for _ in range(4):
        actions = games.random_actions()
        games.step(actions)
        roots = step(roots, actions)
    assert np.array_equal(games.observation, roots.observation)

    def network(states: Any) -> tuple[Any, Any]:
        material = (states.observation[..., :12] @ jnp.array([1.0, 3, 3, 5, 9, 0, -1, -3, -3, -5, -9, 0])).sum((1, 2))
        return jnp.where(states.legal_action_mask, 0.0, -1e9), jnp.tanh(material / 8)

    def expand(_: None, key: Any, actions: Any, parents: Any) -> tuple[Any, Any]:
        states = step(parents, actions)
        (logits, value), going = network(states), ~states.terminated
        reward = states.rewards[jnp.arange(TREES), parents.current_player]
        output = mctx.RecurrentFnOutput(reward=reward, discount=-1.0 * going, prior_logits=logits, value=value * going)
        return output, states

    def search(states: Any) -> Any:
        logits, value = network(states)
        root = mctx.RootFnOutput(prior_logits=logits, value=value, embedding=states)
        options = {"invalid_actions": ~states.legal_action_mask, "dirichlet_fraction": 0.0}
        return mctx.muzero_policy(None, key, root, expand, SIMULATIONS, **options).action_weights

    compiled = jax.jit(search)

    def peer() -> float:
        jax.block_until_ready(compiled(roots))
        return TREES * SIMULATIONS

    def ours() -> float:
        return float(sum(example["search"](games, example["network"], SIMULATIONS).sum() for _ in range(10)))

    own, other = speeds(rounds, ours, peer)
    show(f"tree search of {TREES} games, {SIMULATIONS} simulations each, thousand simulations a second", own / 1e3)
    show("  mctx on pgx", other / 1e3)
    show("  times mctx on pgx", own / other)


@one_core()
def measure_playouts(rounds: int) -> None:
    import chess

    rng = random.Random(0)

    def playouts(new_board: Callable[[], Any], count: int) -> float:
        plies = 0
        for _ in range(count):
            board = new_board()
            while not board.is_game_over():
                board.push(rng.choice(list(board.legal_moves)))
                plies += 1
        return plies

    ours = partial(playouts, partial(pentachess.Board, "chess"), 300)
    own, other = speeds(rounds, ours, partial(playouts, chess.Board, 20))
    show("random playouts at chess, thousand plies a second", own / 1e3)
    show("  python-chess", other / 1e3)
    show("  times python-chess", own / other)


def measure_labels(rounds: int) -> None:
    """The engine's own speed is that of long searches, of a sample of the same positions."""
    games = rl.Batch(4000, 0, openings=rl.book())
    for _ in range(2):
        games.step(games.random_actions())
    fens, engine = games.fens(), pentachess.Engine()

    def search() -> float:
        engine.new_game()
        return sum(engine.analyse(pentachess.Board(fen), nodes=200_000).nodes for fen in fens[::200])

    def label(threads: int) -> float:
        return float(pentachess.label(fens, "gardner", nodes=1000, threads=threads).nodes.sum())

    def label_apart(core: int) -> float:
        os.sched_setaffinity(0, {core})
        return float(pentachess.label(fens[: len(fens) // 2], "gardner", nodes=1000, threads=1).nodes.sum())

    def two_apart() -> float:
        """Two calls that share nothing, each on a core, show what the machine's second core is worth."""
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(label_apart, sorted(os.sched_getaffinity(0))[:2]))

    jobs = one_core()(search), one_core()(partial(label, 1)), partial(label, 2), two_apart
    own, one, two, apart = speeds(rounds, *jobs)
    show("label at 1,000 nodes, million nodes a second", one / 1e6)
    show("  the engine", own / 1e6)
    show("  percent of the engine", 100 * one / own)
    show("  two threads over one", two / one)
    show("  two separate calls over one", apart / one)


@one_core()
def measure_rating(rounds: int) -> None:
    """A rung stands in for an instant agent of its strength: the time that it takes is left out."""
    for elo in (0, pentachess.MAX_ELO // 2, pentachess.MAX_ELO):
        agent, thinking = rl.EngineAgent(elo, 0) if elo else rl.RandomAgent(0), [0.0]

        def timed(observations: Any, masks: Any, agent: rl.Agent = agent, thinking: list[float] = thinking) -> Any:
            start = time.perf_counter()
            actions = agent(observations, masks)
            thinking[0] += time.perf_counter() - start
            return actions

        seconds = []
        for seed in range(rounds):
            start, thinking[0] = time.perf_counter(), 0.0
            rating = rl.rate(timed, seed=seed, progress=False)
            seconds.append(time.perf_counter() - start - thinking[0])
            print(f"  an agent of {elo} rates {rating} in {seconds[-1]:.2f} s", flush=True)
        show(f"rate at {elo} Elo, seconds", seconds)


def main() -> None:
    parts = {
        "batch": measure_batch,
        "choose": measure_choosing,
        "mcts": measure_tree_search,
        "playouts": measure_playouts,
        "label": measure_labels,
        "rate": measure_rating,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="measure this part; it may be given again")
    parser.add_argument("--rounds", type=int, default=10, help="how often to time each, at least 2 (default: 10)")
    args = parser.parse_args()
    if args.rounds < 2:
        parser.error("an error bar takes at least 2 rounds")
    for name in args.only or parts:
        parts[name](args.rounds)


if __name__ == "__main__":
    main()
