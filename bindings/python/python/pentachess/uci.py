"""A Python function as a UCI engine."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, TypeAlias

from ._checks import expect, listed, shown
from ._native import VARIANTS, Move
from .board import Board
from .limit import Limit

Player: TypeAlias = Callable[[Board, Limit], Move | str]
"""Takes a game that has a legal move, and the limits of the search. Returns a move, which may be text."""
# It also takes the moves to choose among.
Chooser: TypeAlias = Callable[[Board, Limit, list[Move]], Move]

_MAX_LINE_BYTES = 1 << 20
_COMMANDS = {"uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"}
# The words of `go`, and the fields of `Limit` that they set.
_COUNTS = {"depth": "depth", "nodes": "nodes", "mate": "mate", "movestogo": "remaining_moves"}
_TIMES = {"movetime": "time", "wtime": "white_clock", "btime": "black_clock", "winc": "white_inc", "binc": "black_inc"}


def _input_lines() -> Iterator[bytes]:
    """Reads the descriptor, as Python cannot exit while a thread waits inside `sys.stdin`. An overlong line is lost."""
    rest, is_overlong = b"", False
    with suppress(OSError):
        while block := os.read(0, 1 << 16):
            *lines, rest = (rest + block).split(b"\n")
            if is_overlong and lines:
                lines[0], is_overlong = b"position", False
            yield from lines
            if len(rest) > _MAX_LINE_BYTES:
                rest, is_overlong = b"", True
    yield b"" if is_overlong else rest


def _limit(words: list[str]) -> Limit:
    fields: dict[str, Any] = {}
    for word, value in pairwise(words):
        with suppress(ValueError):
            # A clock that has run out may be sent as a negative one.
            number = max(int(value), 0)
            if word in _COUNTS:
                fields[_COUNTS[word]] = min(number, 2**63 - 1 if word == "nodes" else 2**31 - 1)
            elif word in _TIMES:
                fields[_TIMES[word]] = min(number, 10**12) / 1000
    return Limit(**fields)


class Session:
    """One dialogue with a GUI. Moves are chosen on the caller's thread, whose settings a network may need."""

    def __init__(
        self,
        choose: Chooser,
        name: str | None,
        author: str | None,
        variants: Iterable[str],
        prepare: Callable[[], object],
    ) -> None:
        expect(name, str | None, "a str as the engine's name")
        expect(author, str | None, "a str as the author's name")
        self._starts = {board.variant: board for board in map(Board, listed(variants, "variants"))}
        if not self._starts:
            raise ValueError("there must be at least one variant")
        self._choose, self._prepare = choose, prepare
        self._name, self._author = name or Path(sys.argv[0]).stem or "agent", author or "unknown"
        self._variant = next(iter(self._starts))
        # None after a position that was refused.
        self._board: Board | None = self._starts[self._variant]
        self._output, self._output_lock = sys.stdout, threading.Lock()
        self._commands: queue.Queue[list[str]] = queue.Queue()
        self._is_choosing = False
        # The answer to `go infinite` or `go ponder`, which must wait.
        self._held: str | None = None

    def run(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()
        with redirect_stdout(sys.stderr):
            while True:
                command, *words = self._commands.get()
                if command != "isready":
                    self._release()
                if command == "quit":
                    return
                if command == "go":
                    self._go(words)
                    continue
                try:
                    self._obey(command, words)
                finally:
                    self._commands.task_done()

    def _read(self) -> None:
        """Hands over one command at a time, and answers `isready` itself while a move is being chosen."""
        for line in _input_lines():
            words = line.decode("utf-8-sig", "replace").split()
            words = words[len([*takewhile(lambda word: word not in _COMMANDS, words)]) :]
            if words[:1] == ["isready"] and self._is_choosing:
                self._say("readyok")
            elif words:
                self._commands.put(words)
                if words[0] == "quit":
                    return
                self._commands.join()
        self._commands.put(["quit"])

    def _say(self, line: str) -> None:
        with self._output_lock:
            self._output.write(" ".join(line.split()) + "\n")
            self._output.flush()

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            self._say(held)

    def _obey(self, command: str, words: list[str]) -> None:
        if command == "uci":
            self._say(f"id name {self._name}")
            self._say(f"id author {self._author}")
            choices = " ".join(f"var {name}" for name in self._starts)
            self._say(f"option name UCI_Variant type combo default {next(iter(self._starts))} {choices}")
            self._say("uciok")
        elif command == "isready":
            prepare, self._prepare = self._prepare, lambda: None
            prepare()
            self._say("readyok")
        elif command == "ucinewgame":
            self._board = self._starts[self._variant]
        elif command in ("setoption", "position"):
            try:
                (self._set_option if command == "setoption" else self._set_position)(words)
            except ValueError as error:
                self._say(f"info string error: {error}")

    def _set_option(self, words: list[str]) -> None:
        if [word.lower() for word in words[:3]] != ["name", "uci_variant", "value"]:
            raise ValueError(f"there is no option in {shown(' '.join(words))}; the only one is UCI_Variant")
        wanted = " ".join(words[3:])
        name = next((name for name in self._starts if name.lower() == wanted.lower()), None)
        if name is None:
            raise ValueError(f"{shown(wanted)} is none of the variants {', '.join(self._starts)}")
        self._variant, self._board = name, self._starts[name]

    def _set_position(self, words: list[str]) -> None:
        self._board, board = None, self._starts[self._variant].copy()
        start = [*takewhile("moves".__ne__, words)]
        if start[:1] == ["fen"]:
            board.set_fen(" ".join(start[1:]))
        elif start != ["startpos"]:
            raise ValueError("position takes startpos or fen, then any moves, in a line of at most 1 MiB")
        for move in words[len(start) + 1 :]:
            board.push_uci(move)
        self._board = board

    def _go(self, words: list[str]) -> None:
        self._is_choosing = True
        self._commands.task_done()
        legal = [] if self._board is None else list(self._board.legal_moves)
        answer = "(none)"
        if self._board is not None and legal:
            asked = words[words.index("searchmoves") :] if "searchmoves" in words else []
            start = time.monotonic()
            answer = str(
                self._choose(self._board.copy(), _limit(words), [m for m in legal if str(m) in asked] or legal)
            )
            self._say(f"info time {1000 * (time.monotonic() - start):.0f} pv {answer}")
        self._is_choosing, self._held = False, f"bestmove {answer}"
        if "infinite" not in words and "ponder" not in words:
            self._release()


def run_uci(
    player: Player, *, name: str | None = None, author: str | None = None, variants: Iterable[str] | None = None
) -> None:
    """Makes this program a UCI engine on standard input and output, until `quit` or the end of the input.

    For each `go`, `player(board, limit)` returns a move. The board is its own copy, with the game's moves, and the
    `Limit` has the clocks. Nothing interrupts the player, so it must keep its own time. What it prints goes to standard
    error. Its exceptions end the call, and so does an illegal move, with `IllegalMoveError`.

    `variants` are those on offer, with the default first; without it, all the built-in ones, and `gardner` first.
    `name` is by default that of the script. `rl.run_uci` does the same for an agent that takes arrays.
    """
    if not callable(player):
        raise ValueError(f"the player must be a function of a board and a limit, not {shown(player)}")

    def choose(board: Board, limit: Limit, moves: list[Move]) -> Move:
        answer = player(board.copy(), limit)
        expect(answer, Move | str, "a move from the player")
        move = board.parse_uci(str(answer)) if isinstance(answer, Move) else board.parse_san(answer)
        # The player knows nothing of `go searchmoves`.
        return move if move in moves else moves[0]

    Session(choose, name, author, ["gardner", *VARIANTS] if variants is None else variants, lambda: None).run()
