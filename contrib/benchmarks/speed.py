#!/usr/bin/env python3
"""Measures speed, latency and memory at gardner, beside Fairy-Stockfish. Linux only; run nothing else meanwhile."""

import argparse
import json
import math
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

from uci_engine import Engine

GARDNER = {"UCI_Variant": "gardner", "Hash": "16"}
PERFT_8 = 83_342_395
THREAD_DEPTHS = (12, 16, 20)


def with_error(samples: list[float]) -> str:
    return f"{statistics.mean(samples):.2f} +/- {1.96 * statistics.stdev(samples) / math.sqrt(len(samples)):.2f}"


def timed(engine: Engine, commands: list[str], last_word: str) -> tuple[float, str]:
    start = time.perf_counter()
    lines = engine.ask(commands, last_word)
    return time.perf_counter() - start, "".join(lines)


def perft_seconds(engine: Engine) -> float:
    seconds, text = timed(engine, ["position startpos", "go perft 8"], "Nodes searched")
    if not text.endswith(f" {PERFT_8}\n"):
        sys.exit(f"wrong perft count:\n{text}")
    return seconds


def measure_perft(ours: Engine, peer: Engine, rounds: int) -> None:
    pairs = [(statistics.mean(perft_seconds(ours) for _ in range(4)), perft_seconds(peer)) for _ in range(rounds)]
    our_time, peer_time = map(statistics.mean, zip(*pairs, strict=True))
    print(
        f"perft 8: {our_time:.3f} s against {peer_time:.2f} s, {with_error([b / a for a, b in pairs])} times the peer"
    )


def seconds_and_nodes(engine: Engine, fen: str, limit: str) -> tuple[float, int]:
    engine.ask(["ucinewgame", f"position fen {fen}", "isready"], "readyok")
    seconds, text = timed(engine, [f"go {limit}"], "bestmove")
    return seconds, int(re.findall(r" nodes (\d+)", text)[-1])


def measure_search(engines: dict[str, Engine], fens: list[str], milliseconds: int) -> None:
    """The engines take turns on each position, so that a slow spell of the machine hits them all."""
    speeds: dict[str, list[float]] = {name: [] for name in engines}
    for fen in fens:
        for name, engine in engines.items():
            seconds, nodes = seconds_and_nodes(engine, fen, f"movetime {milliseconds}")
            speeds[name].append(nodes / seconds / 1e6)
    for name, samples in speeds.items():
        print(f"search, {name}: {with_error(samples)} million nodes a second")
    for top, bottom in (("one thread", "the peer"), ("one thread", "no tables")):
        print(f"  {top} over {bottom}: {with_error([a / b for a, b in zip(speeds[top], speeds[bottom], strict=True)])}")


def typical_ratio(ratios: list[float]) -> str:
    """The geometric mean, as the size of a tree varies by factors."""
    mean = statistics.geometric_mean(ratios)
    return f"{mean:.2f} +/- {mean * 1.96 * statistics.stdev(map(math.log, ratios)) / math.sqrt(len(ratios)):.2f}"


def measure_threads(one: Engine, two: Engine, fens: list[str], depth: int) -> None:
    """Nodes a second alone would count work that both threads do as a gain."""
    times, speedups, rates = [], [], []
    for fen in fens:
        seconds_alone, nodes_alone = seconds_and_nodes(one, fen, f"depth {depth}")
        seconds, nodes = seconds_and_nodes(two, fen, f"depth {depth}")
        times.append(seconds_alone)
        speedups.append(seconds_alone / seconds)
        rates.append(nodes / nodes_alone * seconds_alone / seconds)
    print(f"depth {depth}, which takes one thread {1000 * statistics.geometric_mean(times):.0f} ms:")
    print(f"  two threads are {typical_ratio(speedups)} times as fast")
    print(f"  and make {typical_ratio(rates)} times the nodes a second")


def print_latency(what: str, seconds: list[float]) -> None:
    print(f"{what}: median {1000 * statistics.median(seconds):.2f} ms, worst {1000 * max(seconds):.2f} ms")


def measure_latency(program: str, engine: Engine, fens: list[str]) -> None:
    stops, launches, quits = [], [], []
    for fen in fens[:50]:
        engine.send([f"position fen {fen}", "go infinite"])
        time.sleep(0.02)
        stops.append(timed(engine, ["stop"], "bestmove")[0])
        start = time.perf_counter()
        fresh = Engine(program, {})
        launches.append(time.perf_counter() - start)
        fresh.ask(["go infinite"], "info depth 8")
        start = time.perf_counter()
        fresh.close()
        quits.append(time.perf_counter() - start)
    print_latency("stop to bestmove", stops)
    print_latency("launch to readyok", launches)
    print_latency("quit to exit", quits)


def random_game_script(engine: Engine, rng: random.Random) -> str:
    """The commands that a GUI would send in one game of random moves."""
    commands, position = ["ucinewgame"], "position startpos moves"
    while not (status := json.loads(engine.ask([position, "status"], "{")[-1]))["outcome"]:
        commands += [position, "go depth 1"]
        position += " " + rng.choice(status["legal_moves"])["uci"]
    return "\n".join([*commands, "eval\n"])


def measure_memory(program: str, referee: Engine, games: int) -> None:
    """The whole script is piped in as fast as the engine will take it."""
    rng = random.Random(1)
    scripts = [random_game_script(referee, rng) for _ in range(100)]
    command = [program, "--variant", "gardner"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        stdin = process.stdin

        def feed() -> None:
            stdin.writelines(scripts[game % len(scripts)] for game in range(games))
            stdin.flush()

        threading.Thread(target=feed).start()
        ends_of_games = (line for line in process.stdout if line.startswith("Evaluation"))
        for game, _ in zip(range(1, games + 1), ends_of_games, strict=False):
            if game in (games // 100, games // 10, games):
                peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
                print(f"peak memory with 16 MiB of hash after {game} games: {int(peak) / 1024:.1f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("book", type=Path, help="an EPD file of gardner positions")
    parser.add_argument("--engine", default="pentachess", help="the pentachess program")
    parser.add_argument("--peer", default="fairy-stockfish", help="the Fairy-Stockfish program")
    parser.add_argument("--positions", type=int, default=100, help="how many of the book's positions, evenly spread")
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds for each")
    parser.add_argument("--perft-rounds", type=int, default=3, help="how often to time perft")
    parser.add_argument("--games", type=int, default=10_000, help="games' worth of commands, for memory")
    args = parser.parse_args()
    lines = [line for line in args.book.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    fens = [" ".join(line.split()[:4]) + " 0 1" for line in lines[:: max(1, len(lines) // args.positions)]]

    with (
        closing(Engine(args.engine, GARDNER)) as ours,
        closing(Engine(args.engine, {**GARDNER, "Threads": "2"})) as threaded,
        closing(Engine(args.engine, {**GARDNER, "Tablebases": "false"})) as without_tables,
        closing(Engine(args.peer, GARDNER)) as peer,
    ):
        if args.perft_rounds > 1:
            measure_perft(ours, peer, args.perft_rounds)
        engines = {"one thread": ours, "the peer": peer, "no tables": without_tables}
        measure_search(engines, fens, args.movetime)
        for depth in THREAD_DEPTHS:
            measure_threads(ours, threaded, fens, depth)
        measure_latency(args.engine, ours, fens)
        if args.games:
            measure_memory(args.engine, ours, args.games)


if __name__ == "__main__":
    main()
