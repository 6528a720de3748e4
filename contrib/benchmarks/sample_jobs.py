#!/usr/bin/env python3
"""Estimates what a split proof would cost, by doing a random sample of its jobs.

The tables are those of the default folder, or of PENTACHESS_TABLES. Run nothing else meanwhile.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor

from solve import run

RESAMPLES = 2000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--engine", default="pentachess", help="the pentachess program")
    parser.add_argument("--variant", default="gardner", help="the game, which is split from its start")
    parser.add_argument("--fen", help="split an unfinished job instead, and count only its own side's jobs")
    parser.add_argument("--top", type=int, default=20_000, help="the positions in the top")
    parser.add_argument("--jobs", type=int, default=40, help="the size of the sample")
    parser.add_argument("--seconds", type=float, default=10, help="the most time for each job")
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        solve = [args.engine, "solve", "--split", folder]
        root = [args.fen] if args.fen else []
        jobs = run(*solve, *root, "--variant", args.variant, "--top", args.top).splitlines()
        jobs = [job for job in jobs if not args.fen or job.split()[2] == args.fen.split()[1]]
        sample = rng.sample(jobs, min(args.jobs, len(jobs)))
        results = list(pool.map(lambda job: json.loads(run(*solve, "--seconds", args.seconds, "--job", job)), sample))
    for result in results:
        print(result["fen"], result["value"], result["positions"], result["seconds"], sep="\t")
    hours = [result["seconds"] * len(jobs) / 3600 for result in results]
    low, *_, high = statistics.quantiles(
        (statistics.fmean(rng.choices(hours, k=len(hours))) for _ in range(RESAMPLES)), n=40
    )
    unfinished = sum(result["value"] == "unknown" for result in results)
    print(f"{len(jobs)} jobs; {len(results) - unfinished} of a sample of {len(results)} finished")
    # An unfinished job counts only with the time that it had.
    bound = "at least " if unfinished else ""
    print(f"{bound}{statistics.fmean(hours):.1f} core-hours (95%: {low:.1f} to {high:.1f})")


if __name__ == "__main__":
    main()
