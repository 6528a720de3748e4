//! The moves that give check, found without making the others.

use arrayvec::ArrayVec;

use super::leaf::Position5;
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, FiveByFive, Move, MoveSink, Rules, Square, attacks};

/// Moves, each after the number of its replies. A check that does not fit is only a mate missed.
pub type Checks = ArrayVec<(u32, Move), 32>;

/// The most forcing come first. A promotion to a rook or a bishop is left out, as a queen gives the same check.
#[inline(always)]
pub fn checks(position: &Position5) -> Checks {
    let mut finder = CheckFinder::new(position);
    position.generate_all(&mut finder);
    finder.found.sort_unstable_by_key(|&(replies, _)| replies);
    finder.found
}

struct CheckFinder<'a> {
    position: &'a Position5,
    checking_squares: [Bitboard; 6],
    /// The squares whose man may uncover a check.
    screens: Bitboard,
    found: Checks,
}

impl<'a> CheckFinder<'a> {
    #[inline(always)]
    fn new(position: &'a Position5) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let (king, ours) = (position.king(!us), position.of_color(us));
        let checking_squares = position.checking_squares();
        let beyond = occupied & !(ours & checking_squares[Queen.index()]);
        let snipers = attacks::bishop::<FiveByFive>(king, beyond) & position.diagonal_sliders()
            | attacks::rook::<FiveByFive>(king, beyond) & position.straight_sliders();
        let screens =
            (snipers & ours).into_iter().fold(Bitboard::EMPTY, |all, sniper| all | attacks::between(king, sniper));
        Self { position, checking_squares, screens, found: Checks::new() }
    }
}

impl MoveSink for CheckFinder<'_> {
    #[inline(always)]
    fn accept(&mut self, mv: Move) {
        let mut next = *self.position;
        self.position.make_on_copy(mv, &mut next);
        if next.in_check() && !matches!(mv.promotion(), Some(Rook | Bishop)) {
            let _ = self.found.try_push((next.legal_move_count(), mv));
        }
    }

    #[inline(always)]
    fn accept_piece(&mut self, from: Square, targets: Bitboard) {
        let checking = match self.position.piece_on(from) {
            Some(piece) if !self.screens.contains(from) => self.checking_squares[piece.kind().index()],
            _ => targets,
        };
        for to in targets & checking {
            self.accept(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn accept_pawns<R: Rules>(&mut self, targets: Bitboard, step: i8) {
        let checking = self.checking_squares[Pawn.index()] | self.screens.shifted(step);
        for to in targets & (checking | R::END_RANKS) {
            if R::END_RANKS.contains(to) {
                self.accept(Move::promoting(to.offset(-step), to, Queen));
                self.accept(Move::promoting(to.offset(-step), to, Knight));
            } else {
                self.accept(Move::new(to.offset(-step), to));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::chess::testing::random_positions;

    #[test]
    fn every_check_is_found_with_its_replies() {
        for position in random_positions(Variant::Gardner, 5000, 1) {
            let position: Position5 = position.on();
            let is_wanted =
                |&mv: &Move| position.after(mv).in_check() && !matches!(mv.promotion(), Some(Rook | Bishop));
            let expected = position.legal_moves().into_iter().filter(is_wanted);
            let expected = Vec::from_iter(expected.map(|mv| (position.after(mv).legal_move_count(), mv)));
            let found = checks(&position);
            assert!(
                found.len() == expected.len() && found.iter().all(|check| expected.contains(check)),
                "{}",
                position.fen()
            );
        }
    }
}
