//! Move generation: all moves, as sets of destinations handed to a sink, or the test of a single one.
//!
//! A *safe* move leaves the mover's king unattacked. Under most rules those are the legal moves. Under king capture
//! the others are legal too, but they lose at once, so a search still looks only at the safe ones.

use std::hint::select_unpredictable;

use super::PieceKind::{King, Knight, Pawn};
use super::{Bitboard, Board, Move, MoveError, MoveList, Position, PositionOn, Rules, Square, attacks, with_rules};

impl Position {
    /// Whether the side to move has its king, and cannot take the other.
    pub(crate) fn has_safe_kings(&self) -> bool {
        self.king_square(self.side_to_move()).is_some() && !self.can_capture_king()
    }

    /// A move that takes the other king, which only the rules of king capture allow.
    pub(crate) fn capture_of_king(&self) -> Option<Move> {
        self.legal_moves().into_iter().find(|mv| Some(mv.to()) == self.king_square(!self.side_to_move()))
    }

    /// Every legal move, in no set order. There is none once a king is captured or a limit on the game's length is reached.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        with_rules!(self.board(), R => self.on::<R>().generate_legal(&mut moves));
        moves
    }

    /// Whether a move, which may come from any position, is legal in this one.
    pub fn is_legal(&self, mv: Move) -> bool {
        if self.board().has_king_capture() {
            return self.legal_moves().contains(&mv);
        }
        with_rules!(self.board(), R => self.on::<R>().is_safe(mv)) && self.plies_before_limit() != Some(0)
    }

    /// The position after a move, if that is legal.
    pub fn play(&self, mv: Move) -> Result<Self, MoveError> {
        if self.is_legal(mv) { Ok(self.after(mv)) } else { Err(MoveError::Illegal) }
    }
}

/// Receives moves. A sink that only counts can take each set whole.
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
    fn accept_pawns(&mut self, board: Board, targets: Bitboard, step: i8) {
        for to in targets {
            let from = to.offset(-step);
            if board.end_ranks().contains(to) {
                for &kind in board.promotions() {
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
    fn accept_pawns(&mut self, board: Board, targets: Bitboard, _: i8) {
        self.0 +=
            targets.len() + (targets & board.end_ranks()).len() * (board.promotions().len() as u32).saturating_sub(1);
    }
}

impl<R: Rules> PositionOn<R> {
    pub fn safe_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate::<true, true>(self.threats(), &mut moves);
        moves
    }

    #[inline(always)]
    pub fn safe_move_count(&self) -> u32 {
        let mut counter = MoveCounter(0);
        self.generate::<true, true>(self.threats(), &mut counter);
        counter.0
    }

    #[inline(always)]
    pub(super) fn legal_move_count(&self) -> u32 {
        let mut counter = MoveCounter(0);
        self.generate_legal(&mut counter);
        counter.0
    }

    #[inline(always)]
    pub(super) fn generate_legal(&self, sink: &mut impl MoveSink) {
        if self.plies_before_limit() == Some(0) {
            return;
        }
        if !self.board().has_king_capture() {
            self.generate::<true, true>(self.threats(), sink);
        } else if self.of_kind(King).has_many() {
            self.generate_moves::<true, true, false>(Bitboard::EMPTY, sink);
        }
    }

    /// Of the safe moves, generates the `NOISY` ones (captures and promotions), the `QUIET` ones (the rest), or both.
    /// `threats` is [`Self::threats`], which the caller often has already.
    #[inline(always)]
    pub fn generate<const NOISY: bool, const QUIET: bool>(&self, threats: Bitboard, sink: &mut impl MoveSink) {
        self.generate_moves::<NOISY, QUIET, true>(threats, sink);
    }

    #[inline(always)]
    fn generate_moves<const NOISY: bool, const QUIET: bool, const SAFE: bool>(
        &self,
        threats: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let us = self.side_to_move;
        let (king, ours, occupied) = (self.king(us), self.of_color(us), self.occupied());
        let wanted = select::<NOISY>(self.of_color(!us)) | select::<QUIET>(!occupied);
        let pinned = if SAFE { self.pinned() } else { Bitboard::EMPTY };
        let answers = if SAFE { self.answers_to_check(king) } else { self.board().squares() };

        self.generate_pawn_moves::<NOISY, QUIET>(self.pieces(us, Pawn) & !pinned, answers, sink);
        let (free, targets) = (ours & !pinned, wanted & answers);
        for from in self.of_kind(Knight) & free {
            sink.accept_piece(from, attacks::knight(self.board(), from) & targets);
        }
        for from in self.diagonal_sliders() & free {
            sink.accept_piece(from, attacks::bishop(self.board(), from, occupied) & targets);
        }
        for from in self.straight_sliders() & free {
            sink.accept_piece(from, attacks::rook(self.board(), from, occupied) & targets);
        }
        for from in pinned {
            self.generate_pinned_moves::<NOISY, QUIET>(from, wanted, answers & attacks::line(king, from), sink);
        }
        sink.accept_piece(king, attacks::king(self.board(), king) & wanted & !threats);

        if R::FIXED.is_none() && QUIET && self.has_castling_rights() {
            self.generate_castling(threats, SAFE, sink);
        }
        if let Some(target) = self.en_passant.filter(|_| R::FIXED.is_none() && NOISY) {
            self.generate_en_passant(target, SAFE, sink);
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
            Some(piece) if piece.kind() != Pawn => sink
                .accept_piece(from, attacks::of_piece(self.board(), piece, from, self.occupied()) & wanted & allowed),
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
        select_unpredictable(self.checkers.any(), of_check, self.board().squares())
    }

    /// The squares that `pawns` reach by one step, and by two.
    #[inline(always)]
    fn pawn_pushes(&self, pawns: Bitboard) -> [Bitboard; 2] {
        let us = self.side_to_move;
        let single = attacks::forward(us, pawns) & !self.occupied();
        if !self.board().has_double_step() {
            return [single, Bitboard::EMPTY];
        }
        let may_go_on = single & attacks::forward(us, self.board().rules().double_steps[us.index()]);
        [single, attacks::forward(us, may_go_on) & !self.occupied()]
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
            let [left, right] = attacks::pawn_captures(self.board(), us, pawns);
            sink.accept_pawns(self.board(), left & victims, step - 1);
            sink.accept_pawns(self.board(), right & victims, step + 1);
        }
        let wanted = select::<NOISY>(self.board().end_ranks()) | select::<QUIET>(!self.board().end_ranks());
        let [single, double] = self.pawn_pushes(pawns);
        sink.accept_pawns(self.board(), single & wanted & allowed, step);
        sink.accept_pawns(self.board(), double & wanted & allowed, 2 * step);
    }

    fn generate_castling(&self, threats: Bitboard, must_be_safe: bool, sink: &mut impl MoveSink) {
        let (board, us) = (self.board(), self.side_to_move);
        for way in board.castlings().filter(|way| way.color == us && self.castling.contains(us, way.side)) {
            let must_be_unattacked = if board.has_king_capture() { way.king_to.bit() } else { way.king_path() };
            // Where the rook does not start in the corner, it may have hidden an attacker.
            let is_exposed =
                || (self.attackers(way.king_to, self.occupied() ^ way.rook_from.bit()) & self.of_color(!us)).any();
            let is_open = (way.must_be_empty() & self.occupied() | must_be_unattacked & threats).is_empty();
            if is_open && !(must_be_safe && is_exposed()) {
                sink.accept(Move::castling(way.king_from, way.written_target()));
            }
        }
    }

    fn generate_en_passant(&self, target: Square, must_be_safe: bool, sink: &mut impl MoveSink) {
        for from in self.en_passant_takers(target, must_be_safe) {
            sink.accept(Move::en_passant(from, target));
        }
    }

    /// Whether any 16 bits, such as a move from the transposition table, are a safe move here.
    #[inline(always)]
    pub fn is_safe(&self, candidate: Move) -> bool {
        let (us, from, to) = (self.side_to_move, candidate.from(), candidate.to());
        let Some(mover) = self.piece_on(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        let is_pawn = mover.kind() == Pawn;
        let well_formed = match candidate.promotion() {
            Some(kind) => is_pawn && self.board().end_ranks().contains(to) && self.board().promotions().contains(&kind),
            None if candidate.is_plain() => !(is_pawn && self.board().end_ranks().contains(to)),
            None => return self.is_among_generated(candidate),
        };
        let reach = if is_pawn {
            let [single, double] = self.pawn_pushes(from.bit());
            single | double | attacks::pawn(self.board(), us, from) & self.of_color(!us)
        } else {
            attacks::of_piece(self.board(), mover, from, self.occupied()) & !self.of_color(us)
        };
        let king = if mover.kind() == King { to } else { self.king(us) };
        well_formed && reach.contains(to) && self.is_safe_after(king, from, to, to)
    }

    #[cold]
    fn is_among_generated(&self, candidate: Move) -> bool {
        self.safe_moves().contains(&candidate)
    }
}

#[inline(always)]
fn select<const WANTED: bool>(squares: Bitboard) -> Bitboard {
    if WANTED { squares } else { Bitboard::EMPTY }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::{random_positions, test_variants};
    use crate::chess::{Move, MoveList, Position, Rules, with_rules};

    fn check_halves<R: Rules>(position: &Position) {
        let position = position.on::<R>();
        let (mut noisy, mut quiet) = (MoveList::new(), MoveList::new());
        position.generate::<true, false>(position.threats(), &mut noisy);
        position.generate::<false, true>(position.threats(), &mut quiet);
        let is_noisy = |mv: &Move| position.captured(*mv).is_some() || mv.promotion().is_some();
        let (expected_noisy, expected_quiet): (Vec<Move>, Vec<Move>) =
            position.safe_moves().into_iter().partition(is_noisy);
        assert_eq!(position.safe_move_count() as usize, noisy.len() + quiet.len());
        assert_eq!((noisy.to_vec(), quiet.to_vec()), (expected_noisy, expected_quiet), "{}", position.fen());
    }

    #[test]
    fn noisy_and_quiet_moves_together_are_all_moves() {
        for variant in test_variants() {
            for position in
                random_positions(variant, 500, 3).into_iter().filter(|position| !position.can_capture_king())
            {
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
    fn exactly_the_generated_moves_are_safe() {
        for variant in test_variants() {
            for position in random_positions(variant, 30, 7).into_iter().filter(|position| !position.can_capture_king())
            {
                let safe = position.legal_moves().into_iter().filter(|&mv| !position.after(mv).can_capture_king());
                let mut generated: Vec<u16> = safe.map(Move::to_bits).collect();
                generated.sort_unstable();
                let candidates = (0..=u16::MAX).filter_map(Move::from_bits);
                let accepted: Vec<u16> = with_rules!(variant.board(), R => {
                    let position = position.on::<R>();
                    candidates.filter(|&candidate| position.is_safe(candidate)).map(Move::to_bits).collect()
                });
                assert_eq!(accepted, generated, "{}", position.fen());
            }
        }
    }
}
