"""Reading and writing games in PGN."""

import os
import weakref
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, TypeAlias

from ._checks import expect
from ._native import Move, PgnCore, parse_pgn
from .board import Board
from .errors import InvalidPgnError

__all__ = ["Game", "Source", "read_game", "read_games"]

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
"""PGN text, a `Path`, or an open file."""

_Read: TypeAlias = tuple[PgnCore | None, str]
# The games of each open file that `read_game` has not yet handed out.
_unread: "weakref.WeakKeyDictionary[Any, deque[_Read]]" = weakref.WeakKeyDictionary()


class Game:
    """A game with its headers, comments, glyphs and variations. `str(game)` is its PGN.

    `headers`, `comment` (before the first move) and `comments` (after each move) may be changed.
    """

    def __init__(self, core: PgnCore) -> None:
        """Games come from `Game.from_board`, `read_game` and `read_games`."""
        self._core = core
        tags, result, self.comment, self.comments = core.words()
        self.headers = dict(tags) | {"Result": result}

    @classmethod
    def from_board(cls, board: Board) -> "Game":
        """The moves of a board, with the result that the rules give them."""
        expect(board, Board, "a pentachess.Board")
        return cls(PgnCore(board))

    def board(self) -> Board:
        """The position before the first move."""
        return self.end_board().root()

    def end_board(self) -> Board:
        """The end of the main line, with its moves."""
        return Board._of(self._core.board())

    def mainline_moves(self) -> list[Move]:
        """The moves of the main line."""
        return self._core.board().move_stack

    def nags(self, ply: int) -> set[int]:
        """The glyphs of the main line's move at index `ply`, such as 2 for `?`."""
        return set(self._core.glyphs(range(len(self.mainline_moves()))[ply]))

    def variations(self, ply: int) -> "list[Game]":
        """Copies of the lines in place of the move at index `ply`. Each starts in the position before it."""
        return [Game(core) for core in self._core.variations(range(len(self.mainline_moves()))[ply])]

    def _edited(self) -> PgnCore:
        tags = [(name, str(value)) for name, value in self.headers.items()]
        return self._core.edited(tags, self.comment, self.comments)

    def __str__(self) -> str:
        return self._edited().text().rstrip("\n") + "\n"

    def __repr__(self) -> str:
        players = " - ".join(self.headers.get(side, "?") for side in ("White", "Black"))
        return f"<Game {players} {self.headers.get('Result', '*')}, {len(self.mainline_moves())} plies>"

    def __reduce__(self) -> tuple[Any, ...]:
        return read_game, (str(self),)


def _parse(source: Source, variant: str | None) -> list[_Read]:
    expect(variant, str | None, "the name of a variant")
    if isinstance(source, os.PathLike):
        return parse_pgn(Path(source).read_bytes(), variant)
    if not isinstance(source, str) and not hasattr(source, "read"):
        raise InvalidPgnError(f"PGN is read from a str, a Path or an open file, not from a {type(source).__name__}")
    if isinstance(source, str) and source.lower().endswith(".pgn") and "\n" not in source:
        raise InvalidPgnError(f"a str is read as PGN text; for the file, give pathlib.Path({source!r})")
    text = source if isinstance(source, str) else source.read()
    return parse_pgn(text.encode(errors="replace") if isinstance(text, str) else text, variant)


def _game(read: _Read) -> Game:
    core, problem = read
    if core is None:
        raise InvalidPgnError(problem)
    return Game(core)


def read_games(source: Source, variant: str | None = None) -> Iterator[Game]:
    """The games of a text, a `Path` or an open file, which is read whole.

    `variant` serves for those whose headers name none; without it, it is the first of `VARIANTS` that fits.
    A bad game raises `InvalidPgnError` when its turn comes, and the iterator can go on with the next.
    """
    return map(_game, _parse(source, variant))


def read_game(source: Source, variant: str | None = None) -> Game | None:
    """The first game of a text or a `Path`, or the next of an open file; None if there is no more."""
    games = deque(_parse(source, variant))
    if not isinstance(source, str | os.PathLike):
        # The first call reads the file to its end, so it gives games again only after a seek.
        games = _unread[source] = games or _unread.get(source, games)
    return _game(games.popleft()) if games else None
