#!/usr/bin/env python3
"""Times `go mate` beside Fairy-Stockfish, and checks every answer against the five-man tables.

Make the tables first, with `pentachess tables generate`. They choose and judge the positions, but
neither engine searches with them. The exit status is 1 if pentachess gives a wrong answer.
"""

import argparse
import random
import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from uci_engine import Engine

DISTANCES = range(5, 11)
WHOLE_ARMY = "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"
WHOLE_ARMY_CAP_MS = 10_000


@dataclass(frozen=True)
class Problem:
    fen: str
    mates: dict[str, int]  # The length of the mate that each winning move starts.

    @property
    def distance(self) -> int:
        return min(self.mates.values())


@dataclass(frozen=True)
class Answer:
    seconds: float
    move: str
    mate: int | None
    denies_mate: bool

    def is_wrong(self, problem: Problem) -> bool:
        if self.mate is None:
            return self.denies_mate
        return self.denies_mate or not 0 < problem.mates.get(self.move, 0) <= self.mate

    def solves(self, problem: Problem) -> bool:
        return self.mate == problem.distance and not self.is_wrong(problem)


class MateFinder(Engine):
    def go_mate(self, variant: str, fen: str, moves: int, cap_ms: int) -> Answer:
        setup = [f"setoption name UCI_Variant value {variant}", "ucinewgame", f"position fen {fen}", "isready"]
        self.ask(setup, "readyok")
        start = time.perf_counter()
        lines = self.ask([f"go mate {moves} movetime {cap_ms}"], "bestmove")
        seconds = time.perf_counter() - start
        text = "".join(lines)
        unit, value = re.findall(r" score (cp|mate) (-?\d+)", text)[-1]
        return Answer(seconds, lines[-1].split()[1], int(value) if unit == "mate" else None, "there is no mate" in text)


def random_fen(rng: random.Random) -> str:
    """The kings and three more men, anywhere, with White to move."""
    men = ["K", "k", *rng.choices("QRBNPqrbnp", k=3)]
    squares = men + ["1"] * (25 - len(men))
    rng.shuffle(squares)
    ranks = "/".join("".join(squares[first : first + 5]) for first in range(0, 25, 5))
    return re.sub("1+", lambda run: str(len(run[0])), ranks) + " w - - 0 1"


def choose_problems(program: str, tables: Path | None, count: int, seed: int) -> list[Problem]:
    probe = [program, "tables", *(["--path", str(tables)] if tables else []), "probe"]
    if subprocess.run([*probe, "k4/5/5/1PPP1/K4 w"], stdout=subprocess.DEVNULL, check=False).returncode:
        sys.exit("the benchmark needs the five-man tables")
    rng = random.Random(seed)
    problems: dict[str, Problem] = {}
    while len(problems) < count:
        fen = random_fen(rng)
        # An invalid position prints no moves, and so is passed over.
        listing = subprocess.run([*probe, fen], capture_output=True, text=True, check=False).stdout
        mates = {move: int(moves) for move, moves in re.findall(r"^(\w+) +\S+ +mate in (\d+)$", listing, re.MULTILINE)}
        if mates and min(mates.values()) in DISTANCES:
            problems[fen] = Problem(fen, mates)
    return list(problems.values())


def speed_ratio(pairs: list[tuple[Answer, Answer]]) -> str:
    """The peer's total time over ours, with a bootstrap interval over the positions."""
    if not pairs:
        return "no positions"

    def ratio(sample: list[tuple[Answer, Answer]]) -> float:
        return sum(peer.seconds for _, peer in sample) / sum(ours.seconds for ours, _ in sample)

    rng = random.Random(0)
    resampled = sorted(ratio(rng.choices(pairs, k=len(pairs))) for _ in range(1000))
    return f"{ratio(pairs):.1f} times as fast (95% interval {resampled[25]:.1f} to {resampled[-26]:.1f})"


def print_five_man_results(problems: list[Problem], answers: dict[str, list[Answer]]) -> None:
    counts = (f"{sum(problem.distance == moves for problem in problems)} in {moves}" for moves in DISTANCES)
    print(f"{len(problems)} five-man mates: {', '.join(counts)}")
    for name, given in answers.items():
        solved = sum(map(Answer.solves, given, problems))
        wrong = sum(map(Answer.is_wrong, given, problems))
        seconds = [answer.seconds for answer in given]
        print(f"  {name}: {solved} solved, {wrong} wrong, {sum(seconds):.2f} s in all, {max(seconds):.3f} s at most")
    pairs = list(zip(answers["pentachess"], answers["Fairy-Stockfish"], strict=True))
    both_solved = [pair for pair, problem in zip(pairs, problems, strict=True) if all(a.solves(problem) for a in pair)]
    print(f"  on all: {speed_ratio(pairs)}")
    print(f"  on those that both solved: {speed_ratio(both_solved)}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--engine", default="pentachess", help="the pentachess program")
    parser.add_argument("--peer", default="fairy-stockfish", help="the Fairy-Stockfish program")
    parser.add_argument("--tables", type=Path, help="the folder of the five-man tables, if not the usual one")
    parser.add_argument("--positions", type=int, default=200, help="how many five-man positions")
    parser.add_argument("--cap-ms", type=int, default=1000, help="the most time for each")
    parser.add_argument("--seed", type=int, default=1, help="chooses the positions")
    arguments = parser.parse_args()
    if arguments.positions < 1 or arguments.cap_ms < 1:
        parser.error("--positions and --cap-ms must be at least 1")
    return arguments


def main() -> int:
    args = parse_arguments()
    problems = choose_problems(args.engine, args.tables, args.positions, args.seed)
    with closing(MateFinder(args.engine, {"Tablebases": "false"})) as ours, closing(MateFinder(args.peer, {})) as peer:
        engines = {"pentachess": ours, "Fairy-Stockfish": peer}
        answers: dict[str, list[Answer]] = {name: [] for name in engines}
        for problem in problems:
            for name, engine in engines.items():
                answers[name].append(engine.go_mate("gardner", problem.fen, problem.distance, args.cap_ms))
        print_five_man_results(problems, answers)
        print("The whole army against a lone king, go mate 6:")
        for name, engine in engines.items():
            answer = engine.go_mate("chess", WHOLE_ARMY, 6, WHOLE_ARMY_CAP_MS)
            print(f"  {name}: {f'mate in {answer.mate}' if answer.mate else 'no mate'} after {answer.seconds:.2f} s")
    return int(any(map(Answer.is_wrong, answers["pentachess"], problems)))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(str(error))
