"""The engine, in this process."""

import os
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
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

# Engines that came through a fork. Their threads did not, so they can be neither used nor shut down.
_orphans: list[object] = []


class Analysis:
    """A search in the background. Iterating gives each `Info` as it comes; leaving a `with` block stops it."""

    def __init__(self, search: SearchCore, turn: Color) -> None:
        """It comes from `Engine.analysis`."""
        self._search, self._turn = search, turn
        self._lines: dict[int, Info] = {}
        self._result: PlayResult | None = None

    @property
    def multipv(self) -> list[Info]:
        """The latest line of each rank that has been read, best first."""
        return [self._lines[rank] for rank in sorted(self._lines)]

    @property
    def info(self) -> Info:
        """The latest best line that has been read. It waits for the first."""
        while 1 not in self._lines:
            next(self)
        return self._lines[1]

    def stop(self) -> None:
        """Forces the move. It returns at once, and `wait` still gives a result."""
        self._search.stop()

    def wait(self) -> PlayResult:
        """Waits for the end of the search."""
        while self._result is None:
            next(self, None)
        return self._result

    def __iter__(self) -> "Analysis":
        return self

    def __next__(self) -> Info:
        while self._result is None:
            try:
                kind, news = self._search.next_report()
            except BaseException:
                self.stop()
                raise
            if kind == "line":
                info = self._lines[news["multipv"]] = Info._of(news, self._turn)
                return info
            if kind == "problem":
                warnings.warn(news, RuntimeWarning, stacklevel=2)
            elif news is None:
                self._result = PlayResult(None, None, self._lines[1])
            else:
                self._lines = {rank: Info._of(line, self._turn) for rank, line in enumerate(news[2], 1)}
                self._result = PlayResult(news[0], news[1], self._lines[1])
        raise StopIteration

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
        self._lock, self._pid = threading.RLock(), os.getpid()
        self.configure(options or {})
        if elo is not None:
            self.configure({"UCI_LimitStrength": True, "UCI_Elo": whole("elo", elo, 0, MAX_ELO)})
        if seed is not None:
            # To UCI, 0 is no seed.
            self.configure({"Seed": whole("seed", seed, 0, 2**64 - 1) % (2**31 - 1) + 1})

    @contextmanager
    def _turn(self) -> Iterator[EngineCore]:
        if self._pid != os.getpid():
            _orphans.append(self._core)
            self._core, self._lock, self._pid = None, threading.RLock(), os.getpid()
        with self._lock:
            if self._core is None:
                core = EngineCore()
                for name, value in self._values.items():
                    core.set_option(name, value)
                self._core = core
            yield self._core

    @property
    def options(self) -> Mapping[str, Option]:
        """The options that there are, by name."""
        return declared()

    def configure(self, options: Mapping[str, OptionValue]) -> None:
        """Sets UCI options, whatever the case of their names. One that is refused keeps its value."""
        expect(options, Mapping, "a dict of options")
        with self._turn() as core:
            for name, value in options.items():
                expect(name, str, "the name of an option")
                core.set_option(name, as_text(value))
                self._values[name.lower()] = as_text(value)

    def new_game(self) -> None:
        """Forgets what earlier searches found, so that one thread repeats them exactly."""
        with self._turn() as core:
            core.new_game()

    def _multipv(self, asked: int | None) -> int:
        return int(self._values.get("multipv", 1)) if asked is None else whole("multipv", asked, 1, 2**31)

    def _go(
        self, board: Board, limit: Limit, multipv: int | None, root_moves: Iterable[Move] | None, *, watched: bool
    ) -> Analysis:
        expect(board, Board, "a pentachess.Board")
        chosen = [] if root_moves is None else listed(root_moves, "moves")
        with self._turn() as core:
            search = core.go(board, limit, chosen, self._multipv(multipv), watched)
            analysis = Analysis(search, board.turn)
            if not watched:
                with analysis:
                    analysis.wait()
            return analysis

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
        return analysis.info if multipv is None else analysis.multipv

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
        limit = Limit(time, depth, 100_000 if (nodes, depth, time) == (None, None, None) else nodes)
        with self._turn() as core:
            return Review._of(core.review(record._edited(), limit, self._multipv(multipv)))

    def close(self) -> None:
        """Stops any search, and frees the memory and the threads until the engine is used again."""
        with self._turn() as core:
            core.new_game()
            self._core = None

    quit = close

    def __enter__(self) -> "Engine":  # noqa: PYI034
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self._values),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._values or ''})"
