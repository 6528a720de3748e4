#!/usr/bin/env python3
"""Times `pentachess solve` on quiet, level positions from self-play, and has `pentachess check` pass every proof.

The tables are those of the default folder, or of PENTACHESS_TABLES. Run nothing else meanwhile.
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

LEVEL_CENTIPAWNS = 250


def run(engine: str, *arguments: object) -> str:
    return subprocess.run([engine, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout


def is_quiet_and_level(line: dict[str, Any]) -> bool:
    is_level = abs(line["score"].get("cp", math.inf)) <= LEVEL_CENTIPAWNS
    return is_level and line["san"] is not None and not set("x=+") & set("".join(line["pv_san"][:2]))


def self_play_positions(engine: str, folder: Path, games: int, seed: int) -> dict[int, list[str]]:
    """By the number of men. Each game gives at most one position of each size."""
    book, pgn, rng = folder / "book.epd", folder / "games.pgn", random.Random(seed)
    run(engine, "openings", "--variant", "gardner", "--count", games, "--seed", seed, "--nodes", 2000, "--output", book)
    players = ["-engine", f"cmd={engine}", "name=one", "-engine", f"cmd={engine}", "name=other"]
    flags = f"-each tc=inf nodes=2000 option.Tablebases=false -variant gardner -rounds {games} -maxmoves 40"
    run(engine, "match", *players, *flags.split(), "-openings", f"file={book}", "format=epd", "-pgnout", pgn)
    found: dict[tuple[int, int], list[str]] = {}
    for line in map(json.loads, run(engine, "analyse", pgn, "--nodes", 2000).splitlines()):
        if is_quiet_and_level(line):
            board, side = line["fen"].split()[:2]
            found.setdefault((sum(map(str.isalpha, board)), line["game"]), []).append(f"{board} {side}")
    by_men: dict[int, dict[str, None]] = {}
    for (men, _), fens in found.items():
        by_men.setdefault(men, {})[rng.choice(fens)] = None
    return {men: list(fens) for men, fens in by_men.items()}


def solve(engine: str, fen: str, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder) / "proof"
        solved: dict[str, Any] = json.loads(run(engine, "solve", fen, "--seconds", seconds, "-o", proof))
        if solved["value"] != "unknown" and json.loads(run(engine, "check", proof))["value"] != solved["value"]:
            raise SystemExit(f"the checker disagrees on {fen}")
        return solved


def quartiles(results: list[dict[str, Any]], field: str) -> str:
    """An unsolved position counts as larger than any other."""
    figures = sorted(math.inf if result["value"] == "unknown" else result[field] for result in results)
    return " / ".join(f"{figure:g}" for figure in (figures[len(figures) * quarter // 4] for quarter in (1, 2, 3)))


def summary(results: list[dict[str, Any]]) -> str:
    proved = sum(result["value"] != "unknown" for result in results)
    draws = [result["positions"] for result in results if result["value"] == "draw"]
    text = (
        f"{proved} of {len(results)} proved; quartiles of size {quartiles(results, 'positions')}, "
        f"of seconds {quartiles(results, 'seconds')}; {len(draws)} draws"
    )
    # A draw that the tables hold needs no strategy, and has no size to average.
    if sizes := [size for size in draws if size]:
        text += f" of {min(sizes)} to {max(sizes)} positions, geometric mean {statistics.geometric_mean(sizes):.0f}"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--engine", default="pentachess", help="the pentachess program")
    parser.add_argument("--men", type=int, nargs="+", default=[7, 8, 10], help="the sizes of the positions")
    parser.add_argument("--positions", type=int, default=20, help="how many of each size")
    parser.add_argument("--seconds", type=float, default=10, help="the most time for each")
    parser.add_argument("--seed", type=int, default=1, help="chooses the games")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        positions = self_play_positions(args.engine, Path(folder), 8 * args.positions, args.seed)
    for men in args.men:
        results = [solve(args.engine, fen, args.seconds) for fen in positions[men][: args.positions]]
        print(f"{men} men: {summary(results)}", flush=True)


if __name__ == "__main__":
    main()
