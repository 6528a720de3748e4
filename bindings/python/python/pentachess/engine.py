"""The engine, in this process."""

import os
import threading
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, overload

from ._checks import expect, listed, whole
from ._native import MAX_ELO, EngineCore, Move, SearchCore
from .board import Board
from .limit import Limit, merged
from .options import Option, OptionValue, as_text, declared
from .pgn import Game
from .pieces import Color
from .results import Info, PlayResult
from .review import Review


class Analysis:
    """A search in the background. Iterating gives each `Info` as it comes; leaving a `with` block stops it.

    Any number of threads may wait for it. If several iterate, each `Info` goes to one of them. The search does not
    come through a fork, so waiting for it in the child raises `RuntimeError`.
    """

    def __init__(self, search: SearchCore, turn: Color) -> None:
        """It comes from `Engine.analysis`."""
        self._search, self._turn = search, turn

    def _warn(self) -> None:
        for problem in self._search.take_problems():
            warnings.warn(problem, RuntimeWarning, stacklevel=3)

    @property
    def multipv(self) -> list[Info]:
        """The latest line of each rank, best first."""
        return [Info._of(line, self._turn) for line in self._search.lines(False)]

    @property
    def info(self) -> Info:
        """The latest best line. It waits for the first."""
        return Info._of(self._search.lines(True)[0], self._turn)

    def stop(self) -> None:
        """Forces the move. It returns at once, and `wait` still gives a result."""
        self._search.stop()

    def wait(self) -> PlayResult:
        """Waits for the end of the search."""
        move, ponder = self._search.wait()
        self._warn()
        return PlayResult(move, ponder, self.info)

    def __iter__(self) -> "Analysis":
        return self

    def __next__(self) -> Info:
        line = self._search.next_line()
        self._warn()
        if line is None:
            raise StopIteration
        return Info._of(line, self._turn)

    def __enter__(self) -> "Analysis":  # noqa: PYI034
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


class Engine:
    """The engine, for boards of any variant.

    `options` are UCI's, such as `{"Threads": 2, "Hash": 64}`. `elo` makes it a rung of the ladder, from 0 (the
    random mover) to `MAX_ELO`, and a `seed` makes its play repeatable.

    A search releases the GIL, and Ctrl-C ends it. Threads that share an engine take turns. A copy, a pickle or
    a fork has the same options and an empty hash table.
    """

    def __init__(
        self, options: Mapping[str, OptionValue] | None = None, *, elo: int | None = None, seed: int | None = None
    ) -> None:
        expect(options, Mapping | None, "a dict of options (each board tells its own variant)")
        self._values: dict[str, str] = {}
        self._core: EngineCore | None = None
        self._locks: dict[int, threading.RLock] = {}
        self.configure(options or {})
        if elo is not None:
            self.configure({"UCI_LimitStrength": True, "UCI_Elo": whole("elo", elo, 0, MAX_ELO)})
        if seed is not None:
            # To UCI, 0 is no seed.
            self.configure({"Seed": whole("seed", seed, 0, 2**64 - 1) % (2**31 - 1) + 1})

    def _lock(self) -> "threading.RLock":
        # Each process has its own, as a thread that held the parent's did not come through the fork.
        return self._locks.setdefault(os.getpid(), threading.RLock())

    def _started(self) -> EngineCore:
        if self._core is None or self._core.is_inherited():
            core = EngineCore()
            for name, value in self._values.items():
                core.set_option(name, value)
            self._core = core
        return self._core

    @property
    def options(self) -> Mapping[str, Option]:
        """The options that there are, by name."""
        return declared()

    def configure(self, options: Mapping[str, OptionValue]) -> None:
        """Sets UCI options, whatever the case of their names. If one is refused, all keep their values."""
        expect(options, Mapping, "a dict of options")
        for name in options:
            expect(name, str, "the name of an option")
        texts = {name: as_text(value) for name, value in options.items()}
        with self._lock():
            # A core that is left with only some of the options is dropped, and the next use starts another.
            core, self._core = self._started(), None
            for index, (name, text) in enumerate(texts.items()):
                try:
                    core.set_option(name, text)
                except ValueError:
                    self._core = None if index else core
                    raise
            self._values = self._values | {name.lower(): text for name, text in texts.items()}
            self._core = core

    def new_game(self) -> None:
        """Forgets what earlier searches found, so that one thread repeats them exactly."""
        with self._lock():
            self._started().new_game()

    def _multipv(self, asked: int | None) -> int:
        return int(self._values.get("multipv", 1)) if asked is None else whole("multipv", asked, 1, 2**31)

    def _go(
        self, board: Board, limit: Limit, multipv: int | None, root_moves: Iterable[Move] | None, *, watched: bool
    ) -> Analysis:
        expect(board, Board, "a pentachess.Board")
        chosen = [] if root_moves is None else listed(root_moves, "moves")
        with self._lock():
            return Analysis(self._started().go(board, limit, chosen, self._multipv(multipv), watched), board.turn)

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: None = None,
        root_moves: Iterable[Move] | None = None,
    ) -> Info: ...
    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int,
        root_moves: Iterable[Move] | None = None,
    ) -> list[Info]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int | None = None,
        root_moves: Iterable[Move] | None = None,
    ) -> Info | list[Info]:
        """The best line, or with `multipv` a list of so many. `root_moves` are the moves to choose among."""
        limit = merged(limit, nodes=nodes, depth=depth, time=time, mate=mate)
        analysis = self._go(board, limit, multipv, root_moves, watched=False)
        best = analysis.wait().info
        return best if multipv is None else analysis.multipv

    def play(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        root_moves: Iterable[Move] | None = None,
    ) -> PlayResult:
        """Chooses a move, and leaves the board as it is. A rung of the ladder needs no limit."""
        limit = merged(limit, nodes=nodes, depth=depth, time=time, mate=mate)
        return self._go(board, limit, None, root_moves, watched=False).wait()

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move] | None = None,
    ) -> Analysis:
        """Starts a search in the background. It ends at its limit, when stopped, or at the engine's next use."""
        return self._go(board, merged(limit), multipv, root_moves, watched=True)

    def review(
        self,
        game: Board | Game,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        multipv: int | None = None,
    ) -> Review:
        """Judges every move of a board or a PGN game. The limits are for each search: by default 100,000 nodes."""
        expect(game, Board | Game, "a Board or a pgn.Game")
        record = Game.from_board(game) if isinstance(game, Board) else game
        limit = Limit(time, depth, 100_000 if nodes is depth is time is None else nodes)
        with self._lock():
            return Review._of(self._started().review(record._edited(), limit, self._multipv(multipv)))

    def close(self) -> None:
        """Stops any search, and frees the memory and the threads until the engine is used again."""
        with self._lock():
            core, self._core = self._core, None
            if core and not core.is_inherited():
                core.new_game()

    quit = close

    def __enter__(self) -> "Engine":  # noqa: PYI034
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self._values),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._values or ''})"
