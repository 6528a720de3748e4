#!/usr/bin/env python3
"""Compares two values of many search constants at once, with `pentachess match`.

In each short match, one side gets a random one of each constant's two values and the other side the
rest. Every game then bears on every constant, so a dozen are measured for the price of one. The
engine must be built with `--features tune`.
"""

import argparse
import math
import random
import re
import statistics
import subprocess
import sys

PAIRS_PER_MATCH = 3
ADJUDICATION = "-draw movenumber=10 movecount=5 score=5 -resign movecount=2 score=450 twosided=true"


def play(args: argparse.Namespace, first: dict[str, str], second: dict[str, str], seed: int) -> float:
    """The first side's share of the points."""
    command = [args.engine, "match", "-variant", args.variant, "-repeat", "-games", "2"]
    command += ["-rounds", str(PAIRS_PER_MATCH)]
    for name, settings in (("first", first), ("second", second)):
        command += ["-engine", f"name={name}", *(f"option.{key}={value}" for key, value in settings.items())]
    command += ["-each", f"cmd={args.engine}", f"tc={args.tc}", "timemargin=5000", "option.Move Overhead=0"]
    command += [f"option.{setting}" for setting in args.option]
    command += ["-openings", f"file={args.book}", "order=random", "-srand", str(seed), *ADJUDICATION.split()]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    wins, losses, draws = map(int, re.findall(r"Score of first vs second: (\d+) - (\d+) - (\d+)", output)[-1])
    return (wins + draws / 2) / (wins + losses + draws)


def print_effects(constants: dict[str, list[str]], shares: dict[str, list[float]]) -> None:
    elo_per_share = 1600 / math.log(10)
    for name, (old, new) in constants.items():
        gain = (statistics.mean(shares[name]) - 0.5) * elo_per_share
        error = 1.96 * statistics.stdev(shares[name]) / math.sqrt(len(shares[name])) * elo_per_share
        print(f"  {name} {old} -> {new}: {gain:+.1f} +/- {error:.1f} Elo", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("constants", nargs="+", metavar="NAME=OLD:NEW")
    parser.add_argument("--engine", default="pentachess", help="the program, built with --features tune")
    parser.add_argument("--variant", default="gardner", help="the variant")
    parser.add_argument("--book", required=True, help="from `pentachess openings`")
    parser.add_argument("--games", type=int, default=3000, help="how many games")
    parser.add_argument("--tc", default="0.15+0.0015", help="the clock")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="for both sides")
    parser.add_argument("--seed", type=int, default=1, help="chooses the settings and the openings")
    args = parser.parse_args()
    if not all(re.fullmatch(r"[^=]+=[^:]+:[^:]+", text) for text in args.constants):
        sys.exit("write each constant as NAME=OLD:NEW")
    constants = {name: values.split(":") for name, values in (text.split("=", 1) for text in args.constants)}

    rng = random.Random(args.seed)
    # For each constant, the share of the points that its new value got in each match.
    shares: dict[str, list[float]] = {name: [] for name in constants}
    matches = max(2, args.games // (2 * PAIRS_PER_MATCH))
    for number in range(1, matches + 1):
        is_new = {name: rng.random() < 0.5 for name in constants}
        first = {name: values[is_new[name]] for name, values in constants.items()}
        second = {name: values[not is_new[name]] for name, values in constants.items()}
        share = play(args, first, second, rng.randrange(1, 2**31))
        for name in constants:
            shares[name].append(share if is_new[name] else 1 - share)
        if number % 50 == 0 or number == matches:
            print(f"After {number * 2 * PAIRS_PER_MATCH} games, with 95% intervals:")
            print_effects(constants, shares)


if __name__ == "__main__":
    main()
