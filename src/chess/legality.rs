//! The checked ways to move, and whether one given move is legal, without generating the others.

use super::PieceKind::{King, Pawn};
use super::{Bitboard, Move, MoveError, MoveList, Position, PositionOn, Rules, Square, attacks, with_rules};

impl Position {
    /// Every legal move, in no set order.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3R/5/5/5/K4 b")?;
    /// assert_eq!(position.legal_moves().len(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        with_rules!(self.board(), R => self.on::<R>().legal_moves())
    }

    /// Whether a move, which may come from any position, is legal in this one.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// let mv = start.parse_move("Nc3")?;
    /// assert!(start.is_legal(mv) && !start.play(mv)?.is_legal(mv));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_legal(&self, mv: Move) -> bool {
        with_rules!(self.board(), R => self.on::<R>().is_legal(mv))
    }

    /// The position after a move, if that is legal.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// let mv = start.parse_move("Nc3")?;
    /// assert_eq!(start.play(mv)?.play(mv), Err(MoveError::Illegal));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn play(&self, mv: Move) -> Result<Self, MoveError> {
        if self.is_legal(mv) { Ok(self.after(mv)) } else { Err(MoveError::Illegal) }
    }

    /// The position after a legal move.
    #[must_use]
    pub(crate) fn after(&self, mv: Move) -> Self {
        with_rules!(self.board(), R => *self.on::<R>().after(mv))
    }
}

impl<R: Rules> PositionOn<R> {
    /// Whether any 16 bits, such as a move from the transposition table, are a legal move here.
    #[inline(always)]
    pub fn is_legal(&self, candidate: Move) -> bool {
        let (us, from, to) = (self.side_to_move, candidate.from(), candidate.to());
        let Some(mover) = self.piece_on(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        let is_pawn = mover.kind() == Pawn;
        let well_formed = match candidate.promotion() {
            Some(kind) => is_pawn && R::END_RANKS.contains(to) && R::PROMOTIONS.contains(&kind),
            None if candidate.is_plain() => !(is_pawn && R::END_RANKS.contains(to)),
            None => return self.is_among_generated(candidate),
        };
        let reach = if is_pawn {
            let [single, double] = self.pawn_pushes(from.bit());
            single | double | attacks::pawn::<R>(us, from) & self.of_color(!us)
        } else {
            attacks::of_piece::<R>(mover, from, self.occupied()) & !self.of_color(us)
        };
        let king = if mover.kind() == King { to } else { self.king(us) };
        well_formed && reach.contains(to) && self.is_safe_after(king, from, to, to)
    }

    #[cold]
    fn is_among_generated(&self, candidate: Move) -> bool {
        self.legal_moves().contains(&candidate)
    }

    /// Whether `king` is unattacked once a piece has gone `from` `to` and taken what is on `victim`.
    #[inline(always)]
    fn is_safe_after(&self, king: Square, from: Square, to: Square, victim: Square) -> bool {
        let occupied = self.occupied() & !from.bit() & !victim.bit() | to.bit();
        (self.attackers(king, occupied) & self.of_color(!self.side_to_move) & !victim.bit()).is_empty()
    }

    /// The pawns that may legally take en passant on `target`.
    pub(super) fn en_passant_takers(&self, target: Square) -> Bitboard {
        let us = self.side_to_move;
        let victim = target.offset(-us.pawn_step());
        let neighbours = attacks::pawn::<R>(!us, target) & self.pieces(us, Pawn);
        neighbours.into_iter().filter(|&from| self.is_safe_after(self.king(us), from, target, victim)).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::random_positions;
    use crate::chess::{Move, Variant, with_rules};

    #[test]
    fn exactly_the_generated_moves_are_legal() {
        for variant in Variant::ALL {
            for position in random_positions(variant, 60, 7) {
                let mut generated: Vec<u16> = position.legal_moves().iter().map(|mv| mv.to_bits()).collect();
                generated.sort_unstable();
                let candidates = (0..=u16::MAX).filter_map(Move::from_bits);
                let accepted: Vec<u16> = with_rules!(variant.board(), R => {
                    let position = position.on::<R>();
                    candidates.filter(|&candidate| position.is_legal(candidate)).map(Move::to_bits).collect()
                });
                assert_eq!(accepted, generated, "{}", position.fen());
            }
        }
    }
}
