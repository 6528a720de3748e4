//! A position as somebody described it, and its validation.

use super::PieceKind::{King, Pawn, Rook};
use super::castling::CastlingRights;
use super::{Board, Color, Piece, Position, PositionOn, Rules, Square, with_rules, zobrist};

/// Pieces on a board, not yet known to be a valid position.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) board: Board,
    pub(super) pieces: [Option<Piece>; 64],
    pub side_to_move: Color,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
    pub(super) castling: CastlingRights,
    pub(super) en_passant: Option<Square>,
}

/// Why pieces that were read correctly make no position.
///
/// ```
/// # use pentachess::*;
/// assert_eq!(Position::from_fen("5/5/5/5/K4 w"), Err(FenError::Invalid(SetupError::NoKing(Color::Black))));
/// ```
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
}

impl Setup {
    /// An empty board with White to move.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            pieces: [None; 64],
            side_to_move: Color::White,
            halfmove_clock: 0,
            fullmove_number: 1,
            castling: CastlingRights::default(),
            en_passant: None,
        }
    }

    /// Puts a piece on a square of the board, in place of whatever stood there.
    pub fn put(&mut self, piece: Piece, square: Square) {
        assert!(self.board.squares().contains(square), "{square} is not on a {} board", self.board);
        self.pieces[square.index()] = Some(piece);
    }

    /// The position, without any castling or en passant right that it cannot have.
    pub fn validate(&self) -> Result<Position, SetupError> {
        let mut position = Position::empty(self.board);
        for square in self.board.squares() {
            if let Some(piece) = self.pieces[square.index()] {
                position.put(piece, square);
            }
        }
        for color in Color::ALL {
            match position.pieces(color, King).len() {
                0 => return Err(SetupError::NoKing(color)),
                1 => {}
                count => return Err(SetupError::ManyKings(color, count)),
            }
        }
        if let Some(square) = (position.of_kind(Pawn) & self.board.end_ranks()).into_iter().next() {
            return Err(SetupError::PawnOnEndRank(square));
        }
        let waiting = !self.side_to_move;
        if (position.attackers(position.king(waiting), position.occupied()) & position.of_color(!waiting)).any() {
            return Err(SetupError::WaitingSideInCheck(waiting));
        }
        position.halfmove_clock = self.halfmove_clock;
        position.fullmove_number = self.fullmove_number.max(1);
        Ok(with_rules!(self.board, R => self.add_turn_and_rights(position.on::<R>())))
    }

    fn add_turn_and_rights<R: Rules>(&self, mut position: PositionOn<R>) -> Position {
        let us = self.side_to_move;
        if us == Color::Black {
            position.pass_the_turn();
        }
        position.position.checkers = position.find_checkers(position.king(us));
        if R::CASTLING {
            let rights = self.castling.filtered(|way| {
                position.king(way.color) == way.king_from && position.pieces(way.color, Rook).contains(way.rook_from)
            });
            position.position.castling = rights;
            position.position.key ^= zobrist::castling(rights);
        }
        let skipped = self.en_passant.filter(|&target| {
            R::DOUBLE_STEP
                && target.rank() == R::BOARD.relative_rank(!us, 2)
                && position.pieces(!us, Pawn).contains(target.offset(-us.pawn_step()))
                && (position.occupied() & (target.bit() | target.offset(us.pawn_step()).bit())).is_empty()
        });
        if let Some(target) = skipped {
            position.offer_en_passant(target);
        }
        *position
    }
}
