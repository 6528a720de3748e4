//! A valid position, and the questions it can answer.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Deref;

use super::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use super::castling::CastlingRights;
use super::{Bitboard, Board, Color, Move, MoveList, Piece, PieceKind, Rules, Square, attacks, with_rules, zobrist};

/// A valid position on any board. It comes only from a [`Setup`](super::Setup) or a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    board: Board,
}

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
            board,
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.by_square[square.index()] = Some(piece);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.by_square[square.index()] = None;
    }

    /// Moves a piece onto whatever stands on `to`, with no branch on whether anything does.
    #[inline(always)]
    pub(super) fn relocate(&mut self, mover: Piece, from: Square, to: Square) {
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

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// A hash of all that makes two positions the same for the repetition rule.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether either side keeps a right to castle.
    pub fn has_castling_rights(&self) -> bool {
        self.castling.bits() != 0
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.by_square[square.index()]
    }

    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    pub fn of_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    pub fn of_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.of_color(color) & self.of_kind(kind)
    }

    /// Every piece with its square, from a1 along the ranks.
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// The rooks and queens of both sides.
    pub fn straight_sliders(&self) -> Bitboard {
        self.of_kind(Rook) | self.of_kind(Queen)
    }

    /// The bishops and queens of both sides.
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.of_kind(Bishop) | self.of_kind(Queen)
    }

    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, King).lowest()
    }

    /// The pieces that give check to the side to move.
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The piece that makes a legal move.
    #[inline(always)]
    pub fn mover(&self, legal: Move) -> Piece {
        self.piece_on(legal.from()).expect("a legal move starts from a piece")
    }

    /// What a legal move takes.
    #[inline(always)]
    pub fn captured(&self, legal: Move) -> Option<PieceKind> {
        if legal.is_en_passant() { Some(Pawn) } else { self.piece_on(legal.to()).map(Piece::kind) }
    }

    /// Whether no series of moves can mate: a lone minor piece, or only bishops of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.of_kind(Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.of_kind(Knight), self.of_kind(Bishop));
        let dark_bishops = bishops & Bitboard::DARK_SQUARES;
        !(knights | bishops).has_many() || knights.is_empty() && (dark_bishops.is_empty() || dark_bishops == bishops)
    }

    /// This position with its board fixed at compile time.
    ///
    /// # Panics
    /// If the position is on another board than `R`.
    pub fn on<R: Rules>(&self) -> PositionOn<R> {
        assert_eq!(self.board, R::BOARD);
        PositionOn { position: *self, rules: PhantomData }
    }

    pub fn legal_moves(&self) -> MoveList {
        with_rules!(self.board, R => self.on::<R>().legal_moves())
    }

    /// The position after a legal move.
    #[must_use]
    pub fn after(&self, legal: Move) -> Self {
        with_rules!(self.board, R => *self.on::<R>().after(legal))
    }

    /// The pieces of both sides that attack `square`, were only `occupied` to block them.
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        with_rules!(self.board, R => self.on::<R>().attackers(square, occupied))
    }
}

/// A [`Position`] known to be on board `R`, with the same methods compiled for that board alone.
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
    pub fn captured(&self, legal: Move) -> Option<PieceKind> {
        if R::DOUBLE_STEP { self.position.captured(legal) } else { self.piece_on(legal.to()).map(Piece::kind) }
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
