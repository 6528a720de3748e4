//! A position as somebody described it, and its validation.

use super::PieceKind::{King, Pawn, Rook};
use super::castling::{CastlingRights, CastlingSide};
use super::{AnyBoard, Bitboard, Board, Color, Piece, PieceKind, Position, PositionOn, Square, zobrist};

/// Pieces on a board, not yet known to be a valid position. This is what a board editor holds.
///
/// ```
/// # use pentachess::*;
/// let mut setup = Variant::Gardner.start_position().setup();
/// setup.remove(Square::from_name("d1").unwrap()); // White gives the odds of the queen.
/// let game = Game::from_setup(Variant::Gardner, &setup)?;
/// assert_eq!(game.position().fen(), "rnbqk/ppppp/5/PPPPP/RNB1K w - - 0 1");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    board: Board,
    pieces: [Option<Piece>; 64],
    occupied: Bitboard,
    pub(super) castling: CastlingRights,
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The square that a pawn has just passed with a double step.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// From 1; it grows after each of Black's moves.
    pub fullmove_number: u32,
}

/// Why pieces that were read correctly make no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("{0} has no king; each side needs exactly one")]
    NoKing(Color),
    #[error("{0} has {1} kings; each side needs exactly one")]
    ManyKings(Color, u32),
    #[error("there is a pawn on {0}; no pawn may stand on the first or last rank")]
    PawnOnEndRank(Square),
    #[error("{0} is in check but is not the side to move")]
    WaitingSideInCheck(Color),
    #[error("the kings stand next to each other; they must be at least one square apart")]
    AdjacentKings,
    #[error("both kings are in check; only the side to move may be")]
    BothInCheck,
    #[error("{0} is not on the {1} board")]
    OffBoard(Square, Board),
    #[error("there is a {} on {}, and the variant has none", .0.name(), .1)]
    ForeignPiece(PieceKind, Square),
}

impl Position {
    /// A copy of this position that can be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            board: self.board(),
            pieces: std::array::from_fn(|index| self.piece_on(Square::from_index(index))),
            occupied: self.occupied(),
            castling: self.castling,
            side_to_move: self.side_to_move,
            en_passant: self.skipped_square(),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }
}

impl Setup {
    /// An empty board with White to move.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            pieces: [None; 64],
            occupied: Bitboard::EMPTY,
            side_to_move: Color::White,
            halfmove_clock: 0,
            fullmove_number: 1,
            castling: CastlingRights::default(),
            en_passant: None,
        }
    }

    /// The board that it stands on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The same pieces under the rules of another board.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        Self { board, ..self }
    }

    /// What stands on a square.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()]
    }

    /// Every piece with its square, from a1 along the ranks.
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied.into_iter().filter_map(|square| Some((square, self.piece_on(square)?)))
    }

    /// Puts a piece on a square, in place of whatever stood there.
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.pieces[square.index()] = Some(piece);
        self.occupied |= square.bit();
    }

    /// Empties a square, and returns what stood there.
    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        self.occupied &= !square.bit();
        self.pieces[square.index()].take()
    }

    /// Whether a side claims the right to castle on a wing.
    pub fn has_castling_right(&self, color: Color, side: CastlingSide) -> bool {
        self.castling.contains(color, side)
    }

    /// Gives or takes a right to castle. It counts only if the king and the rook stand on their first squares.
    pub fn set_castling_right(&mut self, color: Color, side: CastlingSide, is_allowed: bool) {
        self.castling.set(color, side, is_allowed);
    }

    /// The same position for the other side: turned top to bottom, with the colours swapped.
    #[must_use]
    pub fn with_colors_swapped(&self) -> Self {
        let flip = |square: Square| {
            if self.board.squares().contains(square) { self.board.flip_rank(square) } else { square }
        };
        let mut swapped = Self {
            side_to_move: !self.side_to_move,
            en_passant: self.en_passant.map(flip),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
            ..Self::new(self.board)
        };
        for (square, piece) in self.placement() {
            swapped.put(Piece::new(!piece.color(), piece.kind()), flip(square));
        }
        for (color, side) in self.castling.iter() {
            swapped.castling.set(!color, side, true);
        }
        swapped
    }

    /// The position, without any castling or en passant right that it cannot have.
    pub fn validate(&self) -> Result<Position, SetupError> {
        if let Some(square) = (self.occupied & !self.board.squares()).into_iter().next() {
            return Err(SetupError::OffBoard(square, self.board));
        }
        let mut position = Position::empty(self.board);
        // Los Alamos chess has always taken bishops in a set-up.
        let is_known = |kind| kind == King || self.board.rules().kinds.contains(&kind) || self.board == Board::Six;
        for (square, piece) in self.placement() {
            if !is_known(piece.kind()) {
                return Err(SetupError::ForeignPiece(piece.kind(), square));
            }
            position.put(piece, square);
        }
        for color in Color::ALL {
            match position.pieces(color, King).len() {
                // The king that was captured last.
                0 if self.board.has_king_capture() && color == self.side_to_move => {}
                0 => return Err(SetupError::NoKing(color)),
                1 => {}
                count => return Err(SetupError::ManyKings(color, count)),
            }
        }
        if let Some(square) = (position.of_kind(Pawn) & self.board.end_ranks()).into_iter().next() {
            return Err(SetupError::PawnOnEndRank(square));
        }
        let (us, them) = (self.side_to_move, !self.side_to_move);
        let is_in_check = |color: Color| position.attackers_of(!color, position.king(color)).any();
        if is_in_check(them) && !self.board.has_king_capture() {
            return Err(match position.king(us).distance(position.king(them)) {
                1 => SetupError::AdjacentKings,
                _ if is_in_check(us) => SetupError::BothInCheck,
                _ => SetupError::WaitingSideInCheck(them),
            });
        }
        position.halfmove_clock = self.halfmove_clock;
        position.fullmove_number = self.fullmove_number.max(1);
        Ok(self.add_turn_and_rights(position.on()))
    }

    fn add_turn_and_rights(&self, mut position: PositionOn<AnyBoard>) -> Position {
        let (board, us) = (self.board, self.side_to_move);
        if us == Color::Black {
            position.pass_the_turn();
        }
        position.position.find_checkers_of_any_king();
        let rights = self.castling.among(board.castlings().filter(|way| {
            position.pieces(way.color, King).contains(way.king_from)
                && position.pieces(way.color, Rook).contains(way.rook_from)
        }));
        position.position.castling = rights;
        position.position.key ^= zobrist::castling(rights);
        let could_be_skipped = |&target: &Square| {
            let (origin, arrival) = (target.offset(us.pawn_step()), target.offset(-us.pawn_step()));
            (board.squares() & !board.end_ranks()).contains(target)
                && board.rules().double_steps[(!us).index()].contains(origin)
                && position.pieces(!us, Pawn).contains(arrival)
                && (position.occupied() & (target.bit() | origin.bit())).is_empty()
        };
        if let Some(target) = self.en_passant.filter(could_be_skipped).filter(|_| board.has_en_passant()) {
            position.offer_en_passant(target);
        }
        *position
    }
}
