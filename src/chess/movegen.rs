//! The legal moves: all of them, as sets of destinations handed to a sink, or the test of a single one.

use std::hint::select_unpredictable;

use super::PieceKind::{King, Knight, Pawn};
use super::{Bitboard, Move, MoveError, MoveList, Position, PositionOn, Rules, Square, attacks, with_rules};

impl Position {
    /// Every legal move, in no set order.
    pub fn legal_moves(&self) -> MoveList {
        with_rules!(self.board(), R => self.on::<R>().legal_moves())
    }

    /// Whether a move, which may come from any position, is legal in this one.
    pub fn is_legal(&self, mv: Move) -> bool {
        with_rules!(self.board(), R => self.on::<R>().is_legal(mv))
    }

    /// The position after a move, if that is legal.
    pub fn play(&self, mv: Move) -> Result<Self, MoveError> {
        if self.is_legal(mv) { Ok(self.after(mv)) } else { Err(MoveError::Illegal) }
    }
}

/// Receives legal moves. A sink that only counts can take each set whole.
pub trait MoveSink {
    fn accept(&mut self, mv: Move);

    /// One piece's moves to each of `targets`.
    #[inline(always)]
    fn accept_piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.accept(Move::new(from, to));
        }
    }

    /// The pawn moves that reach each of `targets` by `step`, with every promotion.
    #[inline(always)]
    fn accept_pawns<R: Rules>(&mut self, targets: Bitboard, step: i8) {
        for to in targets {
            let from = to.offset(-step);
            if R::END_RANKS.contains(to) {
                for &kind in R::PROMOTIONS {
                    self.accept(Move::promoting(from, to, kind));
                }
            } else {
                self.accept(Move::new(from, to));
            }
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn accept(&mut self, mv: Move) {
        self.push(mv);
    }
}

struct MoveCounter(u32);

impl MoveSink for MoveCounter {
    #[inline(always)]
    fn accept(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn accept_piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn accept_pawns<R: Rules>(&mut self, targets: Bitboard, _: i8) {
        self.0 += targets.len() + (targets & R::END_RANKS).len() * (R::PROMOTIONS.len() as u32 - 1);
    }
}

impl<R: Rules> PositionOn<R> {
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_all(&mut moves);
        moves
    }

    #[inline(always)]
    pub fn legal_move_count(&self) -> u32 {
        let mut counter = MoveCounter(0);
        self.generate_all(&mut counter);
        counter.0
    }

    #[inline(always)]
    pub fn generate_all(&self, sink: &mut impl MoveSink) {
        self.generate::<true, true>(self.threats(), sink);
    }

    /// Generates the `NOISY` moves (captures and promotions), the `QUIET` ones (the rest), or both.
    /// `threats` is [`Self::threats`], which the caller often has already.
    #[inline(always)]
    pub fn generate<const NOISY: bool, const QUIET: bool>(&self, threats: Bitboard, sink: &mut impl MoveSink) {
        let us = self.side_to_move;
        let (king, ours, occupied) = (self.king(us), self.of_color(us), self.occupied());
        let wanted = select::<NOISY>(self.of_color(!us)) | select::<QUIET>(!occupied);
        let pinned = self.pinned();
        let answers = self.answers_to_check(king);

        self.generate_pawn_moves::<NOISY, QUIET>(self.pieces(us, Pawn) & !pinned, answers, sink);
        let (free, targets) = (ours & !pinned, wanted & answers);
        for from in self.of_kind(Knight) & free {
            sink.accept_piece(from, attacks::knight::<R>(from) & targets);
        }
        for from in self.diagonal_sliders() & free {
            sink.accept_piece(from, attacks::bishop::<R>(from, occupied) & targets);
        }
        for from in self.straight_sliders() & free {
            sink.accept_piece(from, attacks::rook::<R>(from, occupied) & targets);
        }
        for from in pinned {
            self.generate_pinned_moves::<NOISY, QUIET>(from, wanted, answers & attacks::line(king, from), sink);
        }
        sink.accept_piece(king, attacks::king::<R>(king) & wanted & !threats);

        if R::CASTLING && QUIET {
            self.generate_castling(threats, sink);
        }
        if R::DOUBLE_STEP && NOISY {
            self.generate_en_passant(sink);
        }
    }

    /// The moves of a pinned piece, which must stay within `allowed`.
    #[inline(always)]
    fn generate_pinned_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        from: Square,
        wanted: Bitboard,
        allowed: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        match self.piece_on(from) {
            Some(piece) if piece.kind() != Pawn => {
                sink.accept_piece(from, attacks::of_piece::<R>(piece, from, self.occupied()) & wanted & allowed)
            }
            _ => self.generate_pawn_moves::<NOISY, QUIET>(from.bit(), allowed, sink),
        }
    }

    /// Where a piece other than the king must land: anywhere, unless there is a check to answer.
    #[inline(always)]
    fn answers_to_check(&self, king: Square) -> Bitboard {
        // The last square stands in if there is no checker, so that no branch is needed.
        let checker = (self.checkers | Square::new(7, 7).bit()).lowest();
        let of_single_check = self.checkers | attacks::between(king, checker);
        let of_check = select_unpredictable(self.checkers.has_many(), Bitboard::EMPTY, of_single_check);
        select_unpredictable(self.checkers.any(), of_check, R::SQUARES)
    }

    /// The squares that `pawns` reach by one step, and by two.
    #[inline(always)]
    fn pawn_pushes(&self, pawns: Bitboard) -> [Bitboard; 2] {
        let us = self.side_to_move;
        let single = attacks::forward(us, pawns) & !self.occupied();
        if !R::DOUBLE_STEP {
            return [single, Bitboard::EMPTY];
        }
        let third_rank = Bitboard::rank(R::BOARD.relative_rank(us, 2));
        [single, attacks::forward(us, single & third_rank) & !self.occupied()]
    }

    #[inline(always)]
    fn generate_pawn_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        pawns: Bitboard,
        allowed: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let us = self.side_to_move;
        let step = us.pawn_step();
        if NOISY {
            let victims = self.of_color(!us) & allowed;
            let [left, right] = attacks::pawn_captures::<R>(us, pawns);
            sink.accept_pawns::<R>(left & victims, step - 1);
            sink.accept_pawns::<R>(right & victims, step + 1);
        }
        let wanted = select::<NOISY>(R::END_RANKS) | select::<QUIET>(!R::END_RANKS);
        let [single, double] = self.pawn_pushes(pawns);
        sink.accept_pawns::<R>(single & wanted & allowed, step);
        sink.accept_pawns::<R>(double & wanted & allowed, 2 * step);
    }

    fn generate_castling(&self, threats: Bitboard, sink: &mut impl MoveSink) {
        for way in self.castling.iter().filter(|way| way.color == self.side_to_move) {
            let must_be_empty = attacks::between(way.king_from, way.rook_from);
            let must_be_safe = way.king_from.bit() | way.rook_to.bit() | way.king_to.bit();
            if (must_be_empty & self.occupied() | must_be_safe & threats).is_empty() {
                sink.accept(Move::castling(way.king_from, way.king_to));
            }
        }
    }

    fn generate_en_passant(&self, sink: &mut impl MoveSink) {
        if let Some(target) = self.en_passant {
            for from in self.en_passant_takers(target) {
                sink.accept(Move::en_passant(from, target));
            }
        }
    }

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
}

#[inline(always)]
fn select<const WANTED: bool>(squares: Bitboard) -> Bitboard {
    if WANTED { squares } else { Bitboard::EMPTY }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::random_positions;
    use crate::chess::{Move, MoveList, Position, Rules, Variant, with_rules};

    fn check_halves<R: Rules>(position: &Position) {
        let position = position.on::<R>();
        let (mut noisy, mut quiet) = (MoveList::new(), MoveList::new());
        position.generate::<true, false>(position.threats(), &mut noisy);
        position.generate::<false, true>(position.threats(), &mut quiet);
        let is_noisy = |mv: &Move| position.captured(*mv).is_some() || mv.promotion().is_some();
        let (expected_noisy, expected_quiet): (Vec<Move>, Vec<Move>) =
            position.legal_moves().into_iter().partition(is_noisy);
        assert_eq!(position.legal_move_count() as usize, noisy.len() + quiet.len());
        assert_eq!((noisy.to_vec(), quiet.to_vec()), (expected_noisy, expected_quiet), "{}", position.fen());
    }

    #[test]
    fn noisy_and_quiet_moves_together_are_all_moves() {
        for variant in Variant::ALL {
            for position in random_positions(variant, 1000, 3) {
                with_rules!(variant.board(), R => check_halves::<R>(&position));
            }
        }
    }

    #[test]
    fn a_ring_of_queens_fits_the_move_list() {
        let fen = "knQQQQQQ/nnQ4Q/QQ5Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - -";
        assert!(Position::from_fen(fen).unwrap().legal_moves().len() > 256);
    }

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
