//! A position whose board is fixed at compile time, for hot loops.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Deref;

use super::PieceKind::{King, Knight, Pawn};
use super::{Bitboard, Color, Move, Piece, PieceKind, Position, Rules, Square, attacks};

/// A [`Position`] known to be on board `R`, with the same methods compiled for that board alone.
#[derive(Clone, Copy, Debug)]
pub struct PositionOn<R> {
    pub(super) position: Position,
    rules: PhantomData<R>,
}

impl Position {
    /// This position with its board fixed at compile time. Panics if it is on another board than `R`.
    pub(crate) fn on<R: Rules>(&self) -> PositionOn<R> {
        assert_eq!(self.board(), R::BOARD);
        PositionOn { position: *self, rules: PhantomData }
    }
}

impl<R> Deref for PositionOn<R> {
    type Target = Position;

    #[inline(always)]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl<R: Rules> PositionOn<R> {
    /// The pieces of both sides that attack `square`, were only `occupied` to block them.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn::<R>(Color::White, square) & self.pieces(Color::Black, Pawn)
            | attacks::pawn::<R>(Color::Black, square) & self.pieces(Color::White, Pawn)
            | attacks::knight::<R>(square) & self.of_kind(Knight)
            | attacks::king::<R>(square) & self.of_kind(King)
            | attacks::bishop::<R>(square, occupied) & self.diagonal_sliders()
            | attacks::rook::<R>(square, occupied) & self.straight_sliders()
    }

    /// What a legal move takes.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<PieceKind> {
        if R::DOUBLE_STEP { self.position.captured(mv) } else { self.piece_on(mv.to()).map(Piece::kind) }
    }

    /// The squares that the opponent attacks, also through the king of the side to move.
    #[inline(always)]
    pub fn threats(&self) -> Bitboard {
        let them = !self.side_to_move;
        let theirs = self.of_color(them);
        let occupied = self.occupied() ^ self.pieces(!them, King);
        let mut attacked = attacks::of_pawns::<R>(them, self.pieces(them, Pawn))
            | attacks::of_knights::<R>(self.pieces(them, Knight))
            | attacks::king::<R>(self.king(them));
        for square in self.diagonal_sliders() & theirs {
            attacked |= attacks::bishop::<R>(square, occupied);
        }
        for square in self.straight_sliders() & theirs {
            attacked |= attacks::rook::<R>(square, occupied);
        }
        attacked
    }

    /// By piece kind, the squares from which a man of the side to move would attack the other king.
    #[inline(always)]
    pub fn checking_squares(&self) -> [Bitboard; 6] {
        let (them, occupied) = (!self.side_to_move, self.occupied());
        let king = self.king(them);
        let (bishop, rook) = (attacks::bishop::<R>(king, occupied), attacks::rook::<R>(king, occupied));
        [attacks::pawn::<R>(them, king), attacks::knight::<R>(king), bishop, rook, bishop | rook, Bitboard::EMPTY]
    }

    /// The pieces of the side to move that alone shield their king from a slider.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        let king = self.king(self.side_to_move);
        let (ours, theirs) = (self.of_color(self.side_to_move), self.of_color(!self.side_to_move));
        let snipers = attacks::bishop::<R>(king, theirs) & self.diagonal_sliders()
            | attacks::rook::<R>(king, theirs) & self.straight_sliders();
        let mut pinned = Bitboard::EMPTY;
        for sniper in snipers & theirs {
            let shields = attacks::between(king, sniper) & ours;
            pinned |= select_unpredictable(shields.has_many(), Bitboard::EMPTY, shields);
        }
        pinned
    }
}
