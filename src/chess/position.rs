//! A valid position, and the questions it can answer.

use super::PieceKind::{Bishop, King, Pawn, Queen, Rook};
use super::castling::CastlingRights;
use super::{Bitboard, Board, Color, Move, Piece, PieceKind, Square, zobrist};

/// A valid position on any board. It comes only from a checked FEN or a legal move.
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
    /// The square that a pawn has just passed over, whether or not it can be taken there.
    pub(super) skipped: Option<Square>,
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

    /// The board that it stands on.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.board(), Board::Five);
    /// ```
    pub fn board(&self) -> Board {
        self.board
    }

    /// Whose turn it is.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.side_to_move(), Color::White);
    /// ```
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// A hash of all that makes two positions the same for the repetition rule. It may change between releases.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.key(), Position::from_fen("rnbqk/ppppp/5/PPPPP/RNBQK w - - 4 3")?.key());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Plies since the last capture or pawn move.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// let mv = start.parse_move("Nc3")?;
    /// assert_eq!(start.play(mv)?.halfmove_clock(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// From 1; it grows after each of Black's moves.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.fullmove_number(), 1);
    /// ```
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether either side keeps a right to castle.
    pub(crate) fn has_castling_rights(&self) -> bool {
        self.castling.bits() != 0
    }

    /// What stands on a square.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// let c4 = Square::from_name("c4").unwrap();
    /// assert_eq!(start.piece_on(c4), Some(Piece::BlackPawn));
    /// ```
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.by_square[square.index()]
    }

    /// The squares that have a piece.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.occupied().len(), 20);
    /// ```
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    pub(crate) fn of_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    pub(crate) fn of_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares of one side's pieces of one kind.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.pieces(Color::Black, PieceKind::Pawn).len(), 5);
    /// ```
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.of_color(color) & self.of_kind(kind)
    }

    /// Every piece with its square, from a1 along the ranks.
    pub(crate) fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// The rooks and queens of both sides.
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.of_kind(Rook) | self.of_kind(Queen)
    }

    /// The bishops and queens of both sides.
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.of_kind(Bishop) | self.of_kind(Queen)
    }

    /// The square of a side's king.
    ///
    /// ```
    /// # use pentachess::*;
    /// let start = Variant::Gardner.start_position();
    /// assert_eq!(start.king(Color::Black).to_string(), "e5");
    /// ```
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, King).lowest()
    }

    /// The pieces that give check to the side to move.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3R/5/5/5/K4 b")?;
    /// assert_eq!(position.checkers().into_iter().next(), Square::from_name("e5"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3R/5/5/5/K4 b")?;
    /// assert!(position.in_check());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The piece that makes a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).expect("a legal move starts from a piece")
    }

    /// What a legal move takes.
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("k3r/5/5/5/K3R w")?;
    /// assert_eq!(position.captured(position.parse_move("Rxe5")?), Some(PieceKind::Rook));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<PieceKind> {
        if mv.is_en_passant() { Some(Pawn) } else { self.piece_on(mv.to()).map(Piece::kind) }
    }
}
