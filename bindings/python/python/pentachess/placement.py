"""The part of `Board` that tells what stands where."""

from ._native import BoardCore
from .pieces import BLACK, PIECE_TYPES, WHITE, Color, Piece, PieceType
from .squares import Square, SquareSet, parse_square


class Placement(BoardCore):
    """Pieces, attacks, and the rights to castle and to take en passant."""

    def board_fen(self) -> str:
        """The first field of the FEN."""
        return self.epd().split()[0]

    @property
    def squares(self) -> list[Square]:
        """The squares that this board has, from a1 along the ranks."""
        return [8 * rank + file for rank in range(self.size) for file in range(self.size)]

    def piece_at(self, square: Square) -> Piece | None:
        """What stands on a square."""
        found = self._piece_at(square)
        return None if found is None else Piece(*found)

    def piece_type_at(self, square: Square) -> PieceType | None:
        """The type of what stands on a square."""
        found = self._piece_at(square)
        return None if found is None else found[0]

    def color_at(self, square: Square) -> Color | None:
        """The side of what stands on a square."""
        found = self._piece_at(square)
        return None if found is None else found[1]

    def piece_map(self) -> dict[Square, Piece]:
        """Every piece, by its square."""
        return {square: piece for square in self.squares if (piece := self.piece_at(square))}

    def pieces(self, piece_type: PieceType, color: Color) -> SquareSet:
        """The squares of one side's pieces of one type."""
        return SquareSet(self._pieces(piece_type, color))

    def pieces_mask(self, piece_type: PieceType, color: Color) -> int:
        """`pieces` as a bitboard."""
        return int(self.pieces(piece_type, color))

    @property
    def occupied_co(self) -> list[int]:
        """Each side's pieces as a bitboard, by colour."""
        return [sum(self.pieces_mask(kind, color) for kind in PIECE_TYPES) for color in (BLACK, WHITE)]

    @property
    def occupied(self) -> int:
        """All the pieces as a bitboard."""
        return sum(self.occupied_co)

    def piece_count(self) -> int:
        """How many pieces there are, with pawns and kings."""
        return self.occupied.bit_count()

    def attacks(self, square: Square) -> SquareSet:
        """The squares that the piece on a square attacks or defends."""
        return SquareSet(self._attacks(square))

    def attackers(self, color: Color, square: Square) -> SquareSet:
        """One side's pieces that attack a square, pinned or not."""
        return SquareSet(self._attackers(color, square))

    def is_attacked_by(self, color: Color, square: Square) -> bool:
        """Whether a side attacks a square."""
        return bool(self._attackers(color, square))

    def checkers(self) -> SquareSet:
        """The pieces that give check."""
        return self.attackers(not self.turn, self.king(self.turn))

    def has_kingside_castling_rights(self, color: Color) -> bool:
        """Whether a side keeps the right to castle short."""
        return ("K" if color else "k") in self.epd().split()[2]

    def has_queenside_castling_rights(self, color: Color) -> bool:
        """Whether a side keeps the right to castle long."""
        return ("Q" if color else "q") in self.epd().split()[2]

    def has_castling_rights(self, color: Color) -> bool:
        """Whether a side keeps either right to castle."""
        return self.has_kingside_castling_rights(color) or self.has_queenside_castling_rights(color)

    @property
    def ep_square(self) -> Square | None:
        """The square on which a pawn can take en passant, if one legally can."""
        target = self.epd().split()[3]
        return None if target == "-" else parse_square(target)

    def has_legal_en_passant(self) -> bool:
        """Whether a pawn can be taken en passant."""
        return self.ep_square is not None
