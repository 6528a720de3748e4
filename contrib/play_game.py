#!/usr/bin/env python3
"""Plays a 5x5 game: random moves against pentachess. The engine's `status` supplies all the rules.

Usage: play_game.py [PATH_TO_PENTACHESS]
"""

import json
import random
import subprocess
import sys
from typing import Any


def ask(engine: subprocess.Popen[str], command: str, answer_start: str) -> str:
    """Sends a command, and returns the first line that starts like its answer."""
    assert engine.stdin and engine.stdout
    print(command, file=engine.stdin, flush=True)
    for line in engine.stdout:
        if line.startswith(answer_start):
            return line
    raise EOFError("the engine has exited")


def status_after(engine: subprocess.Popen[str], moves: list[str]) -> Any:
    return json.loads(ask(engine, f"position startpos moves {' '.join(moves)}\nstatus", "{"))


def main() -> None:
    path = sys.argv[1] if len(sys.argv) > 1 else "pentachess"
    with subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        moves: list[str] = []
        while not (status := status_after(engine, moves))["outcome"]:
            san = {legal["uci"]: legal["san"] for legal in status["legal_moves"]}
            if status["side_to_move"] == "white":
                move = random.choice(list(san))  # Your player goes here.
            else:
                move = ask(engine, "go movetime 50", "bestmove").split()[1]
            print(status["side_to_move"], san[move])
            moves.append(move)
        print(status["outcome"]["result"], status["outcome"]["reason"])


if __name__ == "__main__":
    main()
