#!/usr/bin/env python3
"""Measures perft and the search on each board, beside another engine in the same run. Run nothing else meanwhile."""

import argparse
import json
import random
from contextlib import closing
from pathlib import Path

from speed import seconds_and_nodes, timed, typical_ratio
from uci_engine import Engine

BUILT_IN = Path(__file__).resolve().parents[2] / "src/chess/variants/built_in.ini"


def openings(engine: Engine, count: int) -> list[str]:
    """Positions after a few seeded random plies."""
    rng, fens = random.Random(1), list[str]()
    while len(fens) < count:
        position = "position startpos moves"
        for _ in range(rng.randint(2, 7)):
            status = json.loads(engine.ask([position, "status"], "{")[-1])
            if status["outcome"]:
                break
            position += " " + rng.choice(status["legal_moves"])["uci"]
        if not status["outcome"] and " mate " not in "".join(
            engine.ask([f"position fen {status['fen']}", "go nodes 30000"], "bestmove")
        ):
            fens.append(status["fen"])
    return fens


def perft_rate(engine: Engine, fen: str, depth: int) -> float:
    seconds, text = timed(engine, [f"position fen {fen}", f"go perft {depth}"], "Nodes searched")
    return int(text.split()[-1]) / seconds


def search_rate(engine: Engine, fen: str, milliseconds: int) -> float:
    seconds, nodes = seconds_and_nodes(engine, fen, f"movetime {milliseconds}")
    return nodes / seconds


def report(what: str, rates: list[tuple[float, float]]) -> None:
    ours, theirs = (sum(column) / len(rates) / 1e6 for column in zip(*rates, strict=True))
    print(f"{what}: {ours:.2f} million a second against {theirs:.2f}, {typical_ratio([a / b for a, b in rates])} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("variants", nargs="+", help="names of built-in variants")
    parser.add_argument("--engine", default="pentachess", help="the pentachess program")
    parser.add_argument("--peer", default="fairy-stockfish", help="Fairy-Stockfish, or another build of pentachess")
    parser.add_argument("--positions", type=int, default=30, help="how many positions of each variant")
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds for each search")
    parser.add_argument("--perft", type=int, default=5, help="the depth of each count, or 0 for none")
    args = parser.parse_args()
    for variant in args.variants:
        # Version 0.1.0 has these, and no option for a file of others.
        options = {} if variant in ("gardner", "losalamos", "chess") else {"VariantPath": str(BUILT_IN)}
        options |= {"UCI_Variant": variant, "Hash": "16"}
        with closing(Engine(args.engine, options)) as ours, closing(Engine(args.peer, options)) as peer:
            fens = openings(ours, args.positions)
            if args.perft:
                report(
                    f"{variant}, perft",
                    [(perft_rate(ours, fen, args.perft), perft_rate(peer, fen, args.perft)) for fen in fens],
                )
            report(
                f"{variant}, search",
                [(search_rate(ours, fen, args.movetime), search_rate(peer, fen, args.movetime)) for fen in fens],
            )


if __name__ == "__main__":
    main()
