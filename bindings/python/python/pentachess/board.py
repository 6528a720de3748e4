"""The board, with python-chess's names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from . import drawing, tables
from ._checks import expect, listed, shown, side, whole
from ._native import BoardCore, Move
from .errors import InvalidFenError, InvalidPgnError
from .outcome import Outcome, Termination
from .pieces import BLACK, PAWN, PIECE_TYPES, WHITE, Color, Piece, PieceType
from .squares import IntoSquareSet, Square, SquareSet, mask_of, square_rank
from .variant import Variant

if TYPE_CHECKING:
    from typing_extensions import Self

BoardT = TypeVar("BoardT", bound="Board")
Operand: TypeAlias = str | float | Move | Iterable[Move] | None

_ALL = mask_of(-1)
_EPD_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\r": r"\r", "\n": r"\n", '"': r"\""})
_PIECES = {(kind, color): Piece(kind, color) for kind in PIECE_TYPES for color in (WHITE, BLACK)}


class Board(BoardCore):
    """A game so far: a position, and the moves that led to it. The position is always valid.

    `variant` is one of `VARIANTS`, or a `Variant` of your own. Without it, it is `gardner`, or for a FEN of another
    shape the built-in one that starts so, or else the first with that shape. A FEN may also be the only argument.
    """

    def __init__(self, variant: str | None = None, fen: str | None = None) -> None:
        if fen is None and isinstance(variant, str) and "/" in variant:
            variant, fen = None, variant
        expect(variant, str | None, "the name of a variant")
        if not isinstance(fen, str | None):
            raise InvalidFenError(f"a FEN is a str, not {shown(fen)}")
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

    @property
    def variant(self) -> str:
        """The variant's name. Unless it is built in, this is a `Variant`, so it always makes another such board."""
        core = self._variant()
        return core.name() if core.is_built_in() else Variant._of(core)

    def pgn(self, headers: Mapping[str, str] | None = None) -> str:
        """The game as PGN, with any headers, such as `{"White": "Agent"}`."""
        from .pgn import Game

        expect(headers, Mapping | None, "a dict of headers")
        game = Game.from_board(self)
        game.headers.update(headers or {})
        return str(game)

    def copy(self, *, stack: bool | int = True) -> Self:
        """An independent board, with all the moves so far, none, or the last `stack`."""
        return self._of(self if stack is True else self._tail(whole("stack", stack, 0, 2**63)))

    def root(self) -> Self:
        """A board with the position before the first move."""
        return self._of(self._root())

    def mirror(self) -> Self:
        """A board with the ranks mirrored and the colours swapped, and no moves."""
        return self._of(self._mirror())

    def reset(self) -> None:
        """Returns to the variant's start."""
        self._start(self.variant, None)

    def set_fen(self, fen: str) -> None:
        """Starts from a position on the same board. If that is refused, nothing changes."""
        if not isinstance(fen, str):
            raise InvalidFenError(f"a FEN is a str, not {shown(fen)}")
        self._start(self.variant, fen)

    def epd(
        self,
        operations: Mapping[str, Operand] | None = None,
        *,
        shredder: bool = False,
        en_passant: Literal["legal", "xfen", "fen"] = "legal",
    ) -> str:
        """The first four fields of the `fen`, and any operations, such as `{"bm": move, "id": "mate in 2"}`."""
        expect(operations, Mapping | None, "a dict of operations")
        fields = self.fen(shredder=shredder, en_passant=en_passant).split()[:4]
        return " ".join(fields + [self._operation(*operation) for operation in (operations or {}).items()])

    def _operation(self, opcode: str, operand: Operand) -> str:
        if not (isinstance(opcode, str) and opcode[:1].isalpha() and opcode.isidentifier()):
            raise ValueError(f"{shown(opcode)} is not an opcode, such as 'bm' or 'id'")
        if isinstance(operand, str):
            words = ['"' + operand.translate(_EPD_ESCAPES) + '"']
        elif operand is None or isinstance(operand, int | float):
            words = [] if operand is None else [str(operand)]
        else:
            moves = [operand] if isinstance(operand, Move) else listed(operand, "moves")
            is_line = opcode == "pv"
            words = [*map(self.copy(stack=False).san_and_push, moves)] if is_line else sorted(map(self.san, moves))
        return " ".join([opcode, *words]) + ";"

    def ply(self) -> int:
        """Plies since the start of the game, by the move number."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    @property
    def squares(self) -> list[Square]:
        """The squares that this board has, from a1 along the ranks."""
        return [8 * rank + file for rank in range(self.ranks) for file in range(self.files)]

    def piece_at(self, square: Square) -> Piece | None:
        """What stands on a square."""
        found = self._piece_at(square)
        return None if found is None else _PIECES[found]

    def piece_type_at(self, square: Square) -> PieceType | None:
        """The type of what stands on a square."""
        found = self._piece_at(square)
        return None if found is None else found[0]

    def color_at(self, square: Square) -> Color | None:
        """The side of what stands on a square."""
        found = self._piece_at(square)
        return None if found is None else found[1]

    def piece_map(self, *, mask: int = _ALL) -> dict[Square, Piece]:
        """Every piece on the squares of `mask`, by its square, from the last square to the first."""
        return {at: piece for at in reversed(SquareSet(self.occupied) & mask) if (piece := self.piece_at(at))}

    def pieces(self, piece_type: PieceType, color: Color) -> SquareSet:
        """The squares of one side's pieces of one type."""
        return SquareSet(self.pieces_mask(piece_type, color))

    @property
    def occupied_co(self) -> list[int]:
        """Each side's pieces as a bitboard, by colour."""
        return [sum(self.pieces_mask(kind, color) for kind in PIECE_TYPES) for color in (BLACK, WHITE)]

    def piece_count(self) -> int:
        """How many pieces there are, with pawns and kings."""
        return self.occupied.bit_count()

    def attacks(self, square: Square) -> SquareSet:
        """The squares that the piece on a square attacks or defends."""
        return SquareSet(self._attacks(square))

    def attackers(self, color: Color, square: Square, occupied: IntoSquareSet | None = None) -> SquareSet:
        """One side's pieces that attack a square, pinned or not. If given, only `occupied` squares block them."""
        return SquareSet(self._attackers(color, square, self.occupied if occupied is None else mask_of(occupied)))

    def is_attacked_by(self, color: Color, square: Square, occupied: IntoSquareSet | None = None) -> bool:
        """Whether there are any `attackers`."""
        return bool(self.attackers(color, square, occupied))

    def checkers(self) -> SquareSet:
        """The pieces that give check."""
        king = self.king(self.turn)
        return SquareSet() if king is None else self.attackers(not self.turn, king)

    def has_kingside_castling_rights(self, color: Color) -> bool:
        """Whether a side keeps the right to castle short."""
        return self._has_castling_right(color, True)

    def has_queenside_castling_rights(self, color: Color) -> bool:
        """Whether a side keeps the right to castle long."""
        return self._has_castling_right(color, False)

    def has_castling_rights(self, color: Color) -> bool:
        """Whether a side keeps either right to castle."""
        return self.has_kingside_castling_rights(color) or self.has_queenside_castling_rights(color)

    def set_piece_map(self, pieces: Mapping[Square, Piece]) -> None:
        """Replaces all the pieces, and forgets the moves. The position must be valid."""
        expect(pieces, Mapping, "a dict of pieces by their squares")
        for piece in pieces.values():
            expect(piece, Piece, "a pentachess.Piece")
        self._set_pieces([(square, piece.piece_type, piece.color) for square, piece in pieces.items()])

    def set_piece_at(self, square: Square, piece: Piece | None) -> None:
        """Puts a piece on a square or empties it, and forgets the moves. The position must stay valid."""
        pieces = self.piece_map() | {whole("a square", square, 0, 63): piece}
        self.set_piece_map({at: found for at, found in pieces.items() if found is not None})

    def remove_piece_at(self, square: Square) -> Piece | None:
        """Empties a square as `set_piece_at` does, and returns what stood there."""
        piece = self.piece_at(square)
        self.set_piece_at(square, None)
        return piece

    def generate_legal_moves(self, from_mask: int = _ALL, to_mask: int = _ALL) -> Iterator[Move]:
        """The legal moves between the squares of two bitboards. The target of castling is the rook's square."""
        origins, targets = SquareSet(from_mask), SquareSet(to_mask)
        if origins == targets == _ALL:
            return iter(self.legal_moves)
        return iter([move for move in self.legal_moves if move.from_square in origins and self._aim(move) in targets])

    def generate_legal_captures(self, from_mask: int = _ALL, to_mask: int = _ALL) -> Iterator[Move]:
        """Those of `generate_legal_moves` that take a piece."""
        return iter([move for move in self.generate_legal_moves(from_mask, to_mask) if self.is_capture(move)])

    def _aim(self, move: Move) -> Square:
        castling = self._castling(move)
        return castling[1] if castling else move.to_square

    def find_move(self, from_square: Square, to_square: Square, promotion: PieceType | None = None) -> Move:
        """The legal move between two squares. Unless told otherwise, a pawn becomes the best piece that it may."""
        move = Move(from_square, to_square, promotion)
        promotes = self.piece_type_at(from_square) == PAWN and square_rank(to_square) in (0, self.ranks - 1)
        if promotes and promotion is None:
            move = Move(from_square, to_square, self._variant().first_promotion())
        return self.parse_uci(move.uci())

    def uci(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move in coordinates. With `chess960`, a king that castles always goes onto its rook."""
        if not self.is_legal(move):
            return move.uci()
        move = self.parse_uci(move.uci())
        return Move(move.from_square, self._aim(move) if chess960 else move.to_square, move.promotion).uci()

    def is_kingside_castling(self, move: Move) -> bool:
        """Whether a move would castle short."""
        castling = self._castling(move)
        return castling is not None and castling[0]

    def is_queenside_castling(self, move: Move) -> bool:
        """Whether a move would castle long."""
        return self.is_castling(move) and not self.is_kingside_castling(move)

    def gives_checkmate(self, move: Move) -> bool:
        """Whether a legal move mates."""
        board = self.copy(stack=False)
        board.push(move)
        return board.is_checkmate()

    def san_and_push(self, move: Move) -> str:
        """Makes a move, and returns its SAN."""
        san = self.san(move)
        self.push(move)
        return san

    def variation_san(self, variation: Iterable[Move]) -> str:
        """A line from here in SAN with its numbers, such as `1... exd3 2. cxd3`."""
        board, words = self.copy(stack=False), list[str]()
        for move in listed(variation, "moves"):
            number = f"{board.fullmove_number}. " if board.turn else "" if words else f"{board.fullmove_number}... "
            words.append(number + board.san_and_push(move))
        return " ".join(words)

    def outcome(self, *, claim_draw: bool | None = None) -> Outcome | None:
        """How the rules end the game here, if they do.

        By default the third repetition and the fifty-move rule draw at once. `claim_draw=False` plays on to the fifth
        repetition or 75 moves, and `claim_draw=True` draws as soon as `can_claim_draw`, both as in python-chess.
        A variant's own counts are never played past.
        """
        found = self._termination(claim_draw)
        return None if found is None else Outcome(Termination[found[0]], found[1])

    def result(self, *, claim_draw: bool | None = None) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while there is no `outcome`."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def is_repetition(self, count: int = 3) -> bool:
        """Whether this position has stood at least `count` times."""
        return self._has_stood(max(whole("count", count, -(2**63), 2**63), 0))

    def is_fivefold_repetition(self) -> bool:
        """Whether this position has stood five times."""
        return self.is_repetition(5)

    def can_claim_draw(self) -> bool:
        """Whether the side to move may claim a draw by repetition or by the fifty-move rule."""
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def is_valid(self) -> bool:
        """Always true, as an invalid position is refused when it is set."""
        return True

    def probe(self, tablebase: tables.Tablebase | None = None) -> tables.TableValue | None:
        """The exact value for the side to move, if the endgame tables cover the position."""
        expect(tablebase, tables.Tablebase | None, "a pentachess.Tablebase")
        return (tablebase or tables.installed()).probe(self)

    def unicode(
        self, *, invert_color: bool = False, borders: bool = False, empty_square: str = "⭘", orientation: Color = WHITE
    ) -> str:
        """The board in figurines."""
        expect(empty_square, str, "a str for the empty squares")
        figurines = {at: piece.unicode_symbol(invert_color=invert_color) for at, piece in self.piece_map().items()}
        return drawing.text(self.files, self.ranks, figurines, empty_square, side(orientation), borders)

    def svg(self, *, orientation: Color = WHITE, size: int | None = None, arrows: Iterable[Move] = ()) -> str:
        """The board as an SVG image `size` pixels wide, with the last move and any check marked."""
        last, arrows = [self.peek()] if self._plies() else [], listed(arrows, "moves")
        for arrow in arrows:
            expect(arrow, Move, "a pentachess.Move for each arrow")
        check = self.king(self.turn) if self.is_check() else None
        return drawing.svg(self.files, self.ranks, self.piece_map(), side(orientation), size, last, check, arrows)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        symbols = {at: piece.symbol() for at, piece in self.piece_map().items()}
        return drawing.text(self.files, self.ranks, symbols, ".", WHITE)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.variant!r}, fen={self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._variant(), self.fen()) == (other._variant(), other.fen())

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
