//! A valid position: what stands where, what attacks what, and how a move changes it.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Deref;

use super::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use super::castling::{Castling, CastlingRights, CastlingSide};
use super::{AnyBoard, Bitboard, Board, Color, Move, Piece, PieceKind, Rules, Square, attacks, with_rules, zobrist};

/// A valid position on any board. It comes only from a FEN, a [`Setup`](super::Setup) or a legal move.
///
/// ```
/// # use pentachess::*;
/// let start = Variant::Gardner.start_position();
/// let next = start.play(start.parse_move("d3")?)?;
/// assert_eq!(next.fen(), "rnbqk/ppppp/3P1/PPP1P/RNBQK b - - 0 1");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The last set stays empty. It lets a move that takes nothing be made like one that does.
    by_kind: [Bitboard; 7],
    by_color: [Bitboard; 2],
    by_square: [Option<Piece>; 64],
    pub(super) key: u64,
    pub(super) checkers: Bitboard,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
    pub(super) side_to_move: Color,
    pub(super) castling: CastlingRights,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    skipped: Option<Square>,
    board: Board,
}

/// Positions are equal if their FENs are.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let state = |position: &Self| (position.key, position.halfmove_clock, position.fullmove_number, position.board);
        state(self) == state(other) && self.by_square == other.by_square
    }
}

impl Eq for Position {}

impl Position {
    pub(super) fn empty(board: Board) -> Self {
        Self {
            by_kind: [Bitboard::EMPTY; 7],
            by_color: [Bitboard::EMPTY; 2],
            by_square: [None; 64],
            key: 0,
            checkers: Bitboard::EMPTY,
            halfmove_clock: 0,
            fullmove_number: 1,
            side_to_move: Color::White,
            castling: CastlingRights::default(),
            en_passant: None,
            skipped: None,
            board,
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.by_square[square.index()] = Some(piece);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.by_square[square.index()] = None;
    }

    /// Moves a piece onto whatever stands on `to`, with no branch on whether anything does.
    #[inline(always)]
    fn relocate(&mut self, mover: Piece, from: Square, to: Square) {
        let (us, victim, both) = (mover.color(), self.piece_on(to), from.bit() | to.bit());
        self.by_kind[victim.map_or(Piece::COUNT, Piece::index) / 2] &= !to.bit();
        self.by_kind[mover.index() / 2] ^= both;
        self.by_color[us.index()] ^= both;
        self.by_color[(!us).index()] &= !to.bit();
        self.by_square[from.index()] = None;
        self.by_square[to.index()] = Some(mover);
        self.key ^= zobrist::piece(Some(mover), from) ^ zobrist::piece(Some(mover), to) ^ zobrist::piece(victim, to);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.index() / 2] ^= square.bit();
        self.by_color[piece.color().index()] ^= square.bit();
        self.key ^= zobrist::piece(Some(piece), square);
    }

    /// The board that it stands on.
    #[inline(always)]
    pub fn board(&self) -> Board {
        self.board
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// A hash of all that makes two positions the same for the repetition rule. It may change between releases.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Plies since the last capture or pawn move. Under some rules only a pawn's promotion counts.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// From 1; it grows after each of Black's moves.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether either side keeps a right to castle.
    #[inline(always)]
    pub(crate) fn has_castling_rights(&self) -> bool {
        self.castling.bits() != 0
    }

    /// Whether a side keeps the right to castle on a wing. The move itself may be illegal for now.
    pub fn has_castling_right(&self, color: Color, side: CastlingSide) -> bool {
        self.castling.contains(color, side)
    }

    /// The square that a pawn has just passed with a double step, whether or not it can be taken there.
    pub fn skipped_square(&self) -> Option<Square> {
        self.skipped
    }

    /// The square on which a pawn can legally take en passant. This is the one that [`fen`](Self::fen) writes.
    pub fn en_passant_square(&self) -> Option<Square> {
        self.en_passant
    }

    /// What stands on a square.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.by_square[square.index()]
    }

    /// The squares that have a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(crate) fn of_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub(crate) fn of_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares of one side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.of_color(color) & self.of_kind(kind)
    }

    /// Every piece with its square, from a1 along the ranks.
    pub(crate) fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.of_kind(Rook) | self.of_kind(Queen)
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.of_kind(Bishop) | self.of_kind(Queen)
    }

    /// The square of a side's king. Where a king can be [captured](Self::king_square), one that is gone gives a1.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.pieces(color, King).0.trailing_zeros() as usize % 64)
    }

    /// The square of a side's king, unless it has been captured.
    pub fn king_square(&self, color: Color) -> Option<Square> {
        self.pieces(color, King).into_iter().next()
    }

    /// Whether the side to move can take the other king, which only the rules of king capture allow.
    pub(crate) fn can_capture_king(&self) -> bool {
        let us = self.side_to_move;
        self.board.has_king_capture() && self.king_square(!us).is_some_and(|king| self.attackers_of(us, king).any())
    }

    /// The pieces that give check to the side to move: those that attack its king.
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The piece that makes a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).expect("a legal move starts from a piece")
    }

    /// What a legal move takes.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<PieceKind> {
        self.on::<AnyBoard>().captured(mv)
    }

    /// The pieces of one side that attack a square, pinned or not. None attack a square off the board.
    pub fn attackers_of(&self, color: Color, square: Square) -> Bitboard {
        self.attackers_through(color, square, self.occupied())
    }

    /// The same, were only the squares of `blockers` to stop a slider.
    pub fn attackers_through(&self, color: Color, square: Square, blockers: Bitboard) -> Bitboard {
        if !self.board().squares().contains(square) {
            return Bitboard::EMPTY;
        }
        self.attackers(square, blockers) & self.of_color(color)
    }

    /// The squares that the piece on a square attacks or defends.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_on(square) else { return Bitboard::EMPTY };
        attacks::of_piece(self.board, piece, square, self.occupied())
    }

    /// The pieces of both sides that attack `square`, were only `occupied` to block them.
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.on::<AnyBoard>().attackers(square, occupied)
    }

    /// The position after a legal move.
    #[must_use]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = with_rules!(self.board, R => *self.on::<R>().after(mv));
        if self.board.has_king_capture() {
            next.find_checkers_of_any_king();
        }
        next
    }

    /// Making a move assumes that the kings stay on the board and apart, as they do in a search.
    pub(super) fn find_checkers_of_any_king(&mut self) {
        let attackers = |king| self.attackers_of(!self.side_to_move, king);
        self.checkers = self.king_square(self.side_to_move).map_or(Bitboard::EMPTY, attackers);
    }

    /// The way in which a legal castling move castles.
    pub(crate) fn castling_of(&self, mv: Move) -> &'static Castling {
        let is_meant = |way: &&Castling| way.king_from == mv.from() && way.written_target() == mv.to();
        self.board.castlings().find(is_meant).expect("the move castles")
    }

    /// The wing on which a legal move castles, if it does.
    pub fn castling_side(&self, mv: Move) -> Option<CastlingSide> {
        mv.is_castling().then(|| self.castling_of(mv).side)
    }

    /// The position after a null move, which only gives the turn away. A side in check cannot pass.
    pub fn pass(&self) -> Option<Self> {
        (!self.in_check()).then(|| Self {
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            ..*self.on::<AnyBoard>().after_null_move()
        })
    }

    /// This position for code that is compiled for `R`. Panics if that is for another board.
    #[inline(always)]
    pub(crate) fn on<R: Rules>(&self) -> PositionOn<R> {
        assert!(R::FIXED.is_none_or(|board| board.classic() == self.board.classic()));
        PositionOn { position: *self, rules: PhantomData }
    }
}

/// A [`Position`] in hot code, whose methods are compiled for the [`Rules`] `R`.
#[derive(Clone, Copy, Debug)]
pub struct PositionOn<R> {
    pub(super) position: Position,
    rules: PhantomData<R>,
}

impl<R> Deref for PositionOn<R> {
    type Target = Position;

    #[inline(always)]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl<R: Rules> PositionOn<R> {
    #[inline(always)]
    pub fn board(&self) -> Board {
        R::FIXED.unwrap_or(self.position.board)
    }

    /// The pieces of both sides that attack `square`, were only `occupied` to block them.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(self.board(), Color::White, square) & self.pieces(Color::Black, Pawn)
            | attacks::pawn(self.board(), Color::Black, square) & self.pieces(Color::White, Pawn)
            | attacks::knight(self.board(), square) & self.of_kind(Knight)
            | attacks::king(self.board(), square) & self.of_kind(King)
            | attacks::bishop(self.board(), square, occupied) & self.diagonal_sliders()
            | attacks::rook(self.board(), square, occupied) & self.straight_sliders()
    }

    /// What a legal move takes.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<PieceKind> {
        if R::FIXED.is_none() && (mv.is_en_passant() | mv.is_castling()) {
            return mv.is_en_passant().then_some(Pawn);
        }
        self.piece_on(mv.to()).map(Piece::kind)
    }

    /// The squares that the opponent attacks, also through the king of the side to move.
    #[inline(always)]
    pub fn threats(&self) -> Bitboard {
        let them = !self.side_to_move;
        let theirs = self.of_color(them);
        let occupied = self.occupied() ^ self.pieces(!them, King);
        let mut attacked = attacks::of_pawns(self.board(), them, self.pieces(them, Pawn))
            | attacks::of_knights(self.board(), self.pieces(them, Knight))
            | attacks::king(self.board(), self.king(them));
        for square in self.diagonal_sliders() & theirs {
            attacked |= attacks::bishop(self.board(), square, occupied);
        }
        for square in self.straight_sliders() & theirs {
            attacked |= attacks::rook(self.board(), square, occupied);
        }
        attacked
    }

    /// By piece kind, the squares from which a piece of the side to move would attack the other king.
    #[inline(always)]
    pub fn checking_squares(&self) -> [Bitboard; 6] {
        let (them, occupied) = (!self.side_to_move, self.occupied());
        let king = self.king(them);
        let (bishop, rook) =
            (attacks::bishop(self.board(), king, occupied), attacks::rook(self.board(), king, occupied));
        [
            attacks::pawn(self.board(), them, king),
            attacks::knight(self.board(), king),
            bishop,
            rook,
            bishop | rook,
            Bitboard::EMPTY,
        ]
    }

    /// The pieces of the side to move that alone shield their king from a slider.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        let king = self.king(self.side_to_move);
        let (ours, theirs) = (self.of_color(self.side_to_move), self.of_color(!self.side_to_move));
        let snipers = attacks::bishop(self.board(), king, theirs) & self.diagonal_sliders()
            | attacks::rook(self.board(), king, theirs) & self.straight_sliders();
        let mut pinned = Bitboard::EMPTY;
        for sniper in snipers & theirs {
            let shields = attacks::between(king, sniper) & ours;
            pinned |= select_unpredictable(shields.has_many(), Bitboard::EMPTY, shields);
        }
        pinned
    }

    /// Whether `king` is unattacked once a piece has gone `from` `to` and taken what is on `victim`.
    #[inline(always)]
    pub(super) fn is_safe_after(&self, king: Square, from: Square, to: Square, victim: Square) -> bool {
        let occupied = self.occupied() & !from.bit() & !victim.bit() | to.bit();
        (self.attackers(king, occupied) & self.of_color(!self.side_to_move) & !victim.bit()).is_empty()
    }

    /// The pawns that can take en passant on `target`, or only those that leave their king safe.
    pub(super) fn en_passant_takers(&self, target: Square, must_be_safe: bool) -> Bitboard {
        let us = self.side_to_move;
        let victim = target.offset(-us.pawn_step());
        let neighbours = attacks::pawn(self.board(), !us, target) & self.pieces(us, Pawn);
        neighbours
            .into_iter()
            .filter(|&from| !must_be_safe || self.is_safe_after(self.king(us), from, target, victim))
            .collect()
    }
}

// Making a move, on a copy of the position.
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
        let resets_clock = self.is_progress(mv);

        if R::FIXED.is_none() && mv.is_castling() {
            next.castle(self.castling_of(mv));
        } else {
            next.position.relocate(mover, from, to);
        }
        if let Some(kind) = mv.promotion() {
            next.position.remove(mover, to);
            next.position.put(Piece::new(us, kind), to);
        }
        next.position.halfmove_clock = if resets_clock { 0 } else { self.halfmove_clock.saturating_add(1) };
        next.position.fullmove_number = self.fullmove_number.saturating_add((us == Color::Black).into());
        next.pass_the_turn();

        let touched = from.bit() | to.bit();
        if R::FIXED.is_none()
            && self.has_castling_rights()
            && (touched & (self.of_kind(King) | self.of_kind(Rook))).any()
        {
            next.update_castling_rights(touched);
        }
        if self.board().has_en_passant() && mover.kind() == Pawn {
            next.update_en_passant(mv);
        }
        next.position.checkers = next.find_checkers(self.king(!us));
    }

    /// Whether a legal move sets the halfmove clock to 0.
    #[inline(always)]
    pub fn is_progress(&self, mv: Move) -> bool {
        let victim = self.of_color(!self.side_to_move) & mv.to().bit();
        if self.board().rules().pawn_moves_are_progress {
            (self.of_kind(Pawn) & mv.from().bit() | victim).any()
        } else {
            victim.any() || mv.is_en_passant() || mv.promotion().is_some()
        }
    }

    /// The position with the other side to move. The side to move must not be in check.
    #[inline(always)]
    pub fn after_null_move(&self) -> Self {
        debug_assert!(!self.in_check());
        let mut next = *self;
        next.position.fullmove_number = self.fullmove_number.saturating_add((self.side_to_move == Color::Black).into());
        next.pass_the_turn();
        next
    }

    #[inline(always)]
    pub(super) fn pass_the_turn(&mut self) {
        self.position.side_to_move = !self.side_to_move;
        self.position.key ^= zobrist::BLACK_TO_MOVE;
        if self.board().has_en_passant() {
            self.position.key ^= zobrist::en_passant(self.position.en_passant.take());
            self.position.skipped = None;
        }
    }

    #[inline(always)]
    pub(super) fn find_checkers(&self, king: Square) -> Bitboard {
        let us = self.side_to_move;
        let candidates = attacks::pawn(self.board(), us, king) & self.of_kind(Pawn)
            | attacks::knight(self.board(), king) & self.of_kind(Knight)
            | attacks::bishop(self.board(), king, self.occupied()) & self.diagonal_sliders()
            | attacks::rook(self.board(), king, self.occupied()) & self.straight_sliders();
        candidates & self.of_color(!us)
    }

    #[cold]
    fn castle(&mut self, way: &Castling) {
        let [king, rook] = [King, Rook].map(|kind| Piece::new(way.color, kind));
        self.position.remove(king, way.king_from);
        self.position.remove(rook, way.rook_from);
        self.position.put(king, way.king_to);
        self.position.put(rook, way.rook_to);
    }

    fn update_castling_rights(&mut self, touched: Bitboard) {
        let kept = self.castling.among(self.board().castlings().filter(|way| (touched & way.homes()).is_empty()));
        self.position.key ^= zobrist::castling(self.castling) ^ zobrist::castling(kept);
        self.position.castling = kept;
    }

    fn update_en_passant(&mut self, pawn_move: Move) {
        let behind = pawn_move.to().offset(self.side_to_move.pawn_step());
        if pawn_move.is_en_passant() {
            self.position.remove(Piece::new(self.side_to_move, Pawn), behind);
        } else if pawn_move.is_plain() && pawn_move.from().rank().abs_diff(pawn_move.to().rank()) == 2 {
            self.offer_en_passant(behind);
        }
    }

    /// Records the square that a pawn has just skipped, if it can be taken there.
    pub(super) fn offer_en_passant(&mut self, target: Square) {
        self.position.skipped = Some(target);
        if self.en_passant_takers(target, !self.board().has_king_capture()).any() {
            self.position.en_passant = Some(target);
            self.position.key ^= zobrist::en_passant(Some(target));
        }
    }
}
