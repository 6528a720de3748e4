"""The board, with python-chess's names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import drawing, tables
from ._checks import expect, listed, whole
from ._native import BoardCore, Move
from .errors import InvalidFenError, InvalidMoveError, InvalidPgnError
from .outcome import Outcome, Termination
from .pieces import BLACK, PAWN, QUEEN, WHITE, Color, Piece, PieceType
from .placement import Placement
from .squares import Square, square_file, square_name, square_rank

if TYPE_CHECKING:
    from typing_extensions import Self

BoardT = TypeVar("BoardT", bound="Board")


class Board(Placement):
    """A game so far: a position, and the moves that led to it. The position is always valid.

    `variant` is `gardner`, `hpmini`, `losalamos` or `chess`. Without it, it is the one that the FEN's board
    suggests, or `gardner`. As in python-chess, a FEN may also be the only argument.
    """

    def __init__(self, variant: str | None = None, fen: str | None = None) -> None:
        if fen is None and isinstance(variant, str) and "/" in variant:
            variant, fen = None, variant
        expect(variant, str | None, "the name of a variant")
        if not isinstance(fen, str | None):
            raise InvalidFenError(f"a FEN is a str, not {fen!r}")
        self._start(variant, fen)

    @classmethod
    def _of(cls, core: BoardCore) -> Self:
        board = cls.__new__(cls)
        board._copy_from(core)
        return board

    @classmethod
    def from_pgn(cls, text: str, variant: str | None = None) -> Self:
        """The end of the first game in `text`, with its moves. `variant` serves if the headers name none."""
        from .pgn import read_game

        game = read_game(text, variant)
        if game is None:
            raise InvalidPgnError("the text holds no game")
        return cls._of(game.end_board())

    def pgn(self, headers: Mapping[str, str] | None = None) -> str:
        """The game as PGN, with any headers, such as `{"White": "Agent"}`."""
        from .pgn import Game

        expect(headers, Mapping | None, "a dict of headers")
        game = Game.from_board(self)
        game.headers.update(headers or {})
        return str(game)

    def copy(self, *, stack: bool | int = True) -> Self:
        """An independent board, with all the moves so far, none, or the last `stack`."""
        board = self._of(self)
        if stack is not True:
            last = [board.pop() for _ in range(min(whole("stack", stack, 0, 2**63), len(self.move_stack)))]
            board.clear_stack()
            for move in reversed(last):
                board.push(move)
        return board

    def root(self) -> Self:
        """A board with the position before the first move."""
        board = self._of(self)
        board.set_fen(self._root_fen())
        return board

    def mirror(self) -> Self:
        """A board with the ranks mirrored and the colours swapped, and no moves."""
        placement, _, castling, target, *counters = self.fen().split()
        placement = "/".join(reversed(placement.split("/"))).swapcase()
        target = target.translate(str.maketrans("36", "63"))
        board = self._of(self)
        board.set_fen(" ".join([placement, "b" if self.turn else "w", castling.swapcase(), target, *counters]))
        return board

    def reset(self) -> None:
        """Returns to the variant's start."""
        self._start(self.variant, None)

    def set_fen(self, fen: str) -> None:
        """Starts from a position on the same board. If that is refused, nothing changes."""
        if not isinstance(fen, str):
            raise InvalidFenError(f"a FEN is a str, not {fen!r}")
        self._start(self.variant, fen)

    def clear_stack(self) -> None:
        """Keeps the position, and forgets the moves."""
        self.set_fen(self.fen())

    def ply(self) -> int:
        """Plies since the start of the game, by the move number."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    def set_piece_map(self, pieces: Mapping[Square, Piece]) -> None:
        """Replaces all the pieces, and forgets the moves. The position must be valid."""
        expect(pieces, Mapping, "a dict of pieces by their squares")
        for square, piece in pieces.items():
            expect(piece, Piece, "a pentachess.Piece")
            if square not in self.squares:
                raise ValueError(f"{square_name(square)} is not on the {self.size}x{self.size} board")
        ranks = ["".join(str(pieces.get(8 * r + f, "1")) for f in range(self.size)) for r in range(self.size)]
        placement = re.sub("1+", lambda run: str(len(run[0])), "/".join(reversed(ranks)))
        self.set_fen(" ".join([placement, *self.fen().split()[1:]]))

    def set_piece_at(self, square: Square, piece: Piece | None) -> None:
        """Puts a piece on a square or empties it, and forgets the moves. The position must stay valid."""
        pieces = self.piece_map() | {whole("a square", square, 0, 63): piece}
        self.set_piece_map({at: found for at, found in pieces.items() if found is not None})

    def remove_piece_at(self, square: Square) -> Piece | None:
        """Empties a square as `set_piece_at` does, and returns what stood there."""
        piece = self.piece_at(square)
        self.set_piece_at(square, None)
        return piece

    def generate_legal_moves(self) -> Iterator[Move]:
        """The legal moves, one by one."""
        return iter(self.legal_moves)

    def generate_legal_captures(self) -> Iterator[Move]:
        """The legal moves that take a piece."""
        return iter([move for move in self.legal_moves if self.is_capture(move)])

    def find_move(self, from_square: Square, to_square: Square, promotion: PieceType | None = None) -> Move:
        """The legal move between two squares. A pawn becomes a queen unless told otherwise."""
        move = Move(from_square, to_square, promotion)
        promotes = self.piece_type_at(from_square) == PAWN and square_rank(to_square) in (0, self.size - 1)
        if promotes and promotion is None:
            move = Move(from_square, to_square, QUEEN)
        return self.parse_uci(move.uci())

    def uci(self, move: Move) -> str:
        """A move in coordinates."""
        if not isinstance(move, Move):
            raise InvalidMoveError(f"{move!r} is not a pentachess.Move")
        return move.uci()

    def is_kingside_castling(self, move: Move) -> bool:
        """Whether a legal move castles short."""
        return self.is_castling(move) and square_file(move.to_square) > square_file(move.from_square)

    def is_queenside_castling(self, move: Move) -> bool:
        """Whether a legal move castles long."""
        return self.is_castling(move) and not self.is_kingside_castling(move)

    def gives_checkmate(self, move: Move) -> bool:
        """Whether a legal move mates."""
        board = self._of(self)
        board.push(move)
        return board.is_checkmate()

    def san_and_push(self, move: Move) -> str:
        """Makes a move, and returns its SAN."""
        san = self.san(move)
        self.push(move)
        return san

    def variation_san(self, variation: Iterable[Move]) -> str:
        """A line from here in SAN with its numbers, such as `1...exd3 2. cxd3`."""
        board, words = self.copy(stack=False), list[str]()
        for move in listed(variation, "moves"):
            number = f"{board.fullmove_number}. " if board.turn else "" if words else f"{board.fullmove_number}..."
            words.append(number + board.san_and_push(move))
        return " ".join(words)

    def outcome(self, *, claim_draw: bool = True) -> Outcome | None:
        """How the rules end the game here, if they do.

        The third repetition and the fifty-move rule draw at once. With `claim_draw=False` neither ever does.
        """
        found = self._outcome(claim_draw)
        return None if found is None else Outcome(Termination[found[0]], found[1])

    def result(self, *, claim_draw: bool = True) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def is_fifty_moves(self) -> bool:
        """Whether the fifty-move rule is what ends the game here."""
        return self.outcome() == Outcome(Termination.FIFTY_MOVES, None)

    can_claim_fifty_moves = is_fifty_moves

    def is_seventyfive_moves(self) -> bool:
        """Whether play has gone on to 75 moves without a capture or a pawn move."""
        return self.halfmove_clock >= 150 and bool(self.legal_moves)

    def is_fivefold_repetition(self) -> bool:
        """Whether play has gone on until this position has stood five times."""
        return self.is_repetition(5)

    def can_claim_threefold_repetition(self) -> bool:
        """Whether this position has stood three times. Unlike python-chess, it does not look a move ahead."""
        return self.is_repetition()

    def is_valid(self) -> bool:
        """Always true, as an invalid position is refused when it is set."""
        return True

    def can_claim_draw(self) -> bool:
        """Whether this position is drawn by repetition or by the fifty-move rule."""
        return self.is_game_over() and not self.is_game_over(claim_draw=False)

    def probe(self, tablebase: tables.Tablebase | None = None) -> tables.TableValue | None:
        """The exact value for the side to move, if the endgame tables cover the position."""
        expect(tablebase, tables.Tablebase | None, "a pentachess.Tablebase")
        return (tablebase or tables.installed()).probe(self)

    def unicode(self, *, invert_color: bool = False, empty_square: str = "⭘", orientation: Color = WHITE) -> str:
        """The board in figurines."""
        figurines = {at: piece.unicode_symbol(invert_color=invert_color) for at, piece in self.piece_map().items()}
        return drawing.text(self.size, figurines, empty_square, orientation)

    def svg(self, *, orientation: Color = WHITE, size: int | None = None, arrows: Iterable[Move] = ()) -> str:
        """The board as an SVG image `size` pixels wide, with the last move and any check marked."""
        last, arrows = self.move_stack[-1:], listed(arrows, "moves")
        for arrow in arrows:
            expect(arrow, Move, "a pentachess.Move for each arrow")
        check = self.king(self.turn) if self.is_check() else None
        return drawing.svg(self.size, self.piece_map(), orientation, size, last, check, arrows)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return drawing.text(self.size, {at: piece.symbol() for at, piece in self.piece_map().items()}, ".", WHITE)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.variant!r}, fen={self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.variant, self.fen()) == (other.variant, other.fen())

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        state = (1, self.variant, self._root_fen(), " ".join(map(str, self.move_stack)), vars(self))
        return _blank, (type(self),), state

    def __setstate__(self, state: tuple[int, str, str, str, dict[str, Any]]) -> None:
        if state[0] != 1:
            raise ValueError(f"this board was pickled in version {state[0]}, by a later release of pentachess")
        _, variant, fen, moves, attributes = state
        self._start(variant, fen)
        for move in moves.split():
            self.push_uci(move)
        vars(self).update(attributes)


def _blank(cls: type[BoardT]) -> BoardT:
    """For pickle, as a subclass may take other arguments."""
    return cls.__new__(cls)
