//! Making a move, on a copy of the position.

use super::PieceKind::{Knight, Pawn, Rook};
use super::castling::Castling;
use super::{Bitboard, Color, Move, Piece, PositionOn, Rules, Square, attacks, zobrist};

impl<R: Rules> PositionOn<R> {
    /// The position after a legal move.
    #[must_use]
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        self.make_on_copy(mv, &mut next);
        next
    }

    /// Makes a legal move on `next`, a copy of this position. Hot loops call this, because returning
    /// a position copies it again while its last changes are still being written, which stalls.
    #[inline(always)]
    pub fn make_on_copy(&self, mv: Move, next: &mut Self) {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        let mover = self.mover(mv);
        let resets_clock = (self.of_kind(Pawn) & from.bit() | self.occupied() & to.bit()).any();

        next.position.relocate(mover, from, to);
        if let Some(kind) = mv.promotion() {
            next.position.remove(mover, to);
            next.position.put(Piece::new(us, kind), to);
        }
        next.position.halfmove_clock = if resets_clock { 0 } else { self.halfmove_clock.saturating_add(1) };
        next.position.fullmove_number = self.fullmove_number.saturating_add((us == Color::Black).into());
        next.pass_the_turn();

        if R::CASTLING && self.has_castling_rights() && ((from.bit() | to.bit()) & Castling::HOME_SQUARES).any() {
            next.update_castling(mv);
        }
        if R::DOUBLE_STEP && mover.kind() == Pawn {
            next.update_en_passant(mv);
        }
        next.position.checkers = next.find_checkers(self.king(!us));
    }

    /// The position with the other side to move. The side to move must not be in check.
    #[inline(always)]
    pub fn after_null_move(&self) -> Self {
        debug_assert!(!self.in_check());
        let mut next = *self;
        next.pass_the_turn();
        next
    }

    #[inline(always)]
    pub(super) fn pass_the_turn(&mut self) {
        self.position.side_to_move = !self.side_to_move;
        self.position.key ^= zobrist::BLACK_TO_MOVE;
        if R::DOUBLE_STEP {
            self.position.key ^= zobrist::en_passant(self.position.en_passant.take());
            self.position.skipped = None;
        }
    }

    #[inline(always)]
    pub(super) fn find_checkers(&self, king: Square) -> Bitboard {
        let us = self.side_to_move;
        let candidates = attacks::pawn::<R>(us, king) & self.of_kind(Pawn)
            | attacks::knight::<R>(king) & self.of_kind(Knight)
            | attacks::bishop::<R>(king, self.occupied()) & self.diagonal_sliders()
            | attacks::rook::<R>(king, self.occupied()) & self.straight_sliders();
        candidates & self.of_color(!us)
    }

    fn update_castling(&mut self, played: Move) {
        if played.is_castling() {
            let castling = Castling::landing_on(played.to());
            let rook = Piece::new(castling.color, Rook);
            self.position.remove(rook, castling.rook_from);
            self.position.put(rook, castling.rook_to);
        }
        let touched = played.from().bit() | played.to().bit();
        let kept = self.castling.filtered(|way| (touched & (way.king_from.bit() | way.rook_from.bit())).is_empty());
        self.position.key ^= zobrist::castling(self.castling) ^ zobrist::castling(kept);
        self.position.castling = kept;
    }

    fn update_en_passant(&mut self, pawn_move: Move) {
        let behind = pawn_move.to().offset(self.side_to_move.pawn_step());
        if pawn_move.is_en_passant() {
            self.position.remove(Piece::new(self.side_to_move, Pawn), behind);
        } else if pawn_move.from().rank().abs_diff(pawn_move.to().rank()) == 2 {
            self.offer_en_passant(behind);
        }
    }

    /// Records the square that a pawn has just skipped, if it can be taken there.
    pub(super) fn offer_en_passant(&mut self, target: Square) {
        self.position.skipped = Some(target);
        if self.en_passant_takers(target).any() {
            self.position.en_passant = Some(target);
            self.position.key ^= zobrist::en_passant(Some(target));
        }
    }
}
