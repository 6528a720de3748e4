"""Reading and writing games in PGN."""

import os
import warnings
import weakref
from collections.abc import Callable, Iterator
from numbers import Integral
from pathlib import Path
from typing import IO, Any, TypeAlias

from ._checks import expect
from ._native import Move, PgnCore, PgnReaderCore
from .board import Board
from .errors import InvalidPgnError

__all__ = ["Game", "PgnWarning", "Source", "read_game", "read_games"]

Source: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]
"""PGN as text or bytes, a `Path`, or an open file."""

# A game with its warnings, or None with the reason.
_Read: TypeAlias = tuple[PgnCore | None, list[str]]
_SMALL_BLOCK, _BLOCK = 1 << 13, 1 << 18
# To seek back in such a file is to unpack it again from its start.
_PACKERS = {"bz2", "compression", "gzip", "lzma", "zipfile"}


class PgnWarning(UserWarning):
    """Something to know about how a game was read, such as that its variant is ambiguous."""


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
        """The end of the main line, with its moves. A null move ends it."""
        return Board._of(self._core.board())

    def mainline_moves(self) -> list[Move]:
        """The moves of the main line, up to its first null move."""
        return self._core.board().move_stack

    def line_moves(self) -> list[Move | None]:
        """All the moves of the main line, with None for a null move (`--`), which passes the turn."""
        return self._core.moves()

    def nags(self, ply: int) -> set[int]:
        """The glyphs of the main line's move at index `ply`, such as 2 for `?`."""
        return set(self._core.glyphs(self._index(ply)))

    def variations(self, ply: int) -> "list[Game]":
        """Copies of the lines in place of the move at index `ply`. Each starts in the position before it."""
        return [Game(core) for core in self._core.variations(self._index(ply))]

    def _index(self, ply: int) -> int:
        expect(ply, Integral, "the index of a move")
        return range(self._core.plies())[ply]

    def _edited(self) -> PgnCore:
        for name in self.headers:
            expect(name, str, "a str as the name of a header")
        for comment in (self.comment, *self.comments):
            expect(comment, str, "a str as a comment")
        tags = [(name, str(value)) for name, value in self.headers.items()]
        return self._core.edited(tags, self.comment, self.comments)

    def __str__(self) -> str:
        return self._edited().text().rstrip("\n") + "\n"

    def __repr__(self) -> str:
        players = " - ".join(self.headers.get(side, "?") for side in ("White", "Black"))
        return f"<Game {players} {self.headers.get('Result', '*')}, {self._core.plies()} plies>"

    def __reduce__(self) -> tuple[Any, ...]:
        return read_game, (str(self),)


def _encoded(block: str | bytes) -> bytes:
    return block.encode(errors="surrogateescape") if isinstance(block, str) else block


def _can_go_back(file: IO[Any]) -> bool:
    try:
        file.tell()
        return file.seekable() and type(getattr(file, "buffer", file)).__module__.split(".")[0] not in _PACKERS
    except (AttributeError, OSError):
        return False


class _Stream:
    """Reads a file that cannot go back, a line at a time, so that it is ahead only where a game needs that."""

    def __init__(self, file: IO[Any], variant: str | None) -> None:
        self._core = PgnReaderCore(variant, True)
        self._left_at = self._position(file)

    @staticmethod
    def _position(file: IO[Any]) -> int | None:
        try:
            return file.tell()
        except (AttributeError, OSError):
            return None

    def next(self, file: IO[Any]) -> _Read | None:
        position = self._position(file)
        if position is not None and position != self._left_at:
            self._core.restart()
        read_line = getattr(file, "readline", file.read)
        read = self._core.next(lambda: _encoded(read_line(_BLOCK)))
        self._left_at = self._position(file)
        return read


class _Cursor:
    """Reads ahead in a file, and after each game puts the file's position back to the start of the next."""

    def __init__(self, file: IO[Any], variant: str | None) -> None:
        self.variant = variant
        self._core = PgnReaderCore(variant, False)
        position = file.tell()
        self._restart(0, _BLOCK)
        if position != 0:
            # The start of a file shows its encoding and its variant.
            file.seek(0)
            self.next(file)
            file.seek(position)

    def _restart(self, position: int, block: int) -> None:
        self._core.restart()
        self._left_at = self._read_to = position
        self._block, self._offset = block, 0
        # What was read ahead in a file in text mode, whose positions cannot be reckoned with.
        self._text_ahead = bytearray()

    def _read(self, file: IO[Any]) -> bytes:
        file.seek(self._read_to)
        block = file.read(self._block)
        self._read_to, self._block = file.tell(), min(2 * self._block, _BLOCK)
        if isinstance(block, str):
            self._text_ahead += _encoded(block)
        return _encoded(block)

    def next(self, file: IO[Any]) -> _Read | None:
        if file.tell() != self._left_at:
            self._restart(file.tell(), _SMALL_BLOCK)
        try:
            read = self._core.next(lambda: self._read(file))
        except BaseException:
            self._restart(file.seek(self._left_at), _SMALL_BLOCK)
            raise
        length = self._core.offset() - self._offset
        self._offset += length
        if self._text_ahead:
            file.seek(self._left_at)
            file.read(len(self._text_ahead[:length].decode(errors="surrogateescape")))
            del self._text_ahead[:length]
        else:
            file.seek(self._left_at + length)
        self._left_at = file.tell()
        if read is None:
            # The file may grow.
            self._restart(self._left_at, _SMALL_BLOCK)
        return read


# What has been read ahead in each open file.
_readers: "weakref.WeakKeyDictionary[IO[Any], _Stream | _Cursor]" = weakref.WeakKeyDictionary()


def _next_in_file(file: IO[Any], variant: str | None) -> _Read | None:
    reader = _readers.get(file)
    if reader is None or (isinstance(reader, _Cursor) and (reader.variant != variant or file.tell() == 0)):
        reader = _readers[file] = (_Cursor if _can_go_back(file) else _Stream)(file, variant)
    return reader.next(file)


def _reader_of(source: Source, variant: str | None) -> Callable[[], _Read | None]:
    expect(variant, str | None, "the name of a variant")
    core = PgnReaderCore(variant, False)
    if isinstance(source, str) and source[-4:].lower() == ".pgn" and "\n" not in source:
        raise InvalidPgnError(f"a str is read as PGN text; for the file, give pathlib.Path({source!r})")
    if isinstance(source, str | bytes):
        blocks = (_encoded(source[start : start + _BLOCK]) for start in range(0, len(source), _BLOCK))
        return lambda: core.next(lambda: next(blocks, b""))
    if isinstance(source, os.PathLike):
        file = Path(source).open("rb")  # noqa: SIM115 (it is closed when the reader goes)

        def read() -> _Read | None:
            return core.next(lambda: file.read(_BLOCK))

        weakref.finalize(read, file.close)
        return read
    if not hasattr(source, "read"):
        kind = type(source).__name__
        raise InvalidPgnError(f"PGN is read from a str, bytes, a Path or an open file, not from a {kind}")
    return lambda: _next_in_file(source, variant)


def _game(read: _Read, stacklevel: int = 2) -> Game:
    core, remarks = read
    if core is None:
        raise InvalidPgnError(remarks[0])
    for remark in remarks:
        warnings.warn(remark, PgnWarning, stacklevel=stacklevel)
    return Game(core)


def read_games(source: Source, variant: str | None = None) -> Iterator[Game]:
    """The games of a text, of bytes in any encoding, of a `Path`, or of the rest of an open file.

    Each is read when its turn comes, so a file must stay open. A bad game raises `InvalidPgnError`, and the
    iterator can go on with the next.

    `variant` is that of the games whose headers name none. Without it, they get the one that the file as a whole
    shows. If that leaves a choice, `gardner` comes first, and a `PgnWarning` says so. A game that pentachess wrote
    carries any definition that it needs; for one of your own variant from elsewhere, give the `Variant`.
    """
    return map(_game, iter(_reader_of(source, variant), None))


def read_game(source: Source, variant: str | None = None) -> Game | None:
    """The first game that `read_games` would give, or None if there is no more.

    An open file is left at the start of the next game, so `tell` and `seek` can index it.
    """
    read = _reader_of(source, variant)()
    return None if read is None else _game(read, stacklevel=3)
