//! Records: a position of up to 25 squares and its move, in 16 bytes.

use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, CastlingSide, Color, Move, Piece, PieceKind, Position, Setup, Square};

pub const MAX_SQUARES: usize = 25;
const PROMOTIONS: [Option<PieceKind>; 5] = [None, Some(Knight), Some(Bishop), Some(Rook), Some(Queen)];
/// A square's code for a pawn that can be taken en passant, and for each side's rook that may still castle.
const PASSING_PAWN: u128 = 13;
const CASTLING_ROOKS: [u128; 2] = [14, 15];
/// The move and the note together. From `FIRST_PART` on, they are the number of a part that has the move.
const TAIL: u64 = 0xff_ffff;
const FIRST_PART: u64 = 0xd0_0000;

/// From the highest bit: 4 for the side to move, 4 for each square from a1, 12 for the move and 12 for a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record([u64; 2]);

impl Record {
    /// A record with no move.
    pub fn of(position: &Position) -> Self {
        let (board, mover) = (position.board(), position.side_to_move());
        let code = |(square, piece): (Square, Piece)| (piece.index() as u128 + 1) << shift(board, square);
        let mut bits = position.placement().map(code).sum::<u128>() | (mover as u128) << 124;
        let mut mark = |square, code: u128| bits = bits & !(15 << shift(board, square)) | code << shift(board, square);
        if let Some(skipped) = position.en_passant_square() {
            mark(skipped.offset(-mover.pawn_step()), PASSING_PAWN);
        }
        for way in board.castlings().filter(|way| position.has_castling_right(way.color, way.side)) {
            mark(way.rook_from, CASTLING_ROOKS[way.color.index()]);
        }
        Self::from_bits(bits)
    }

    pub(super) fn from_bits(bits: u128) -> Self {
        Self([(bits >> 64) as u64, bits as u64])
    }

    pub(super) fn bits(self) -> u128 {
        u128::from(self.0[0]) << 64 | u128::from(self.0[1])
    }

    /// Equal only for records of one position, and in the same order as the records.
    pub fn key(self) -> u128 {
        self.bits() >> 24
    }

    /// With a halfmove clock of 0. `None` if the bits make no valid position.
    pub fn position(self, board: Board) -> Option<Position> {
        self.position_at(board, 0)
    }

    pub fn position_at(self, board: Board, halfmove_clock: u32) -> Option<Position> {
        let mut setup = Setup::new(board);
        let mover = *Color::ALL.get((self.bits() >> 124) as usize)?;
        (setup.side_to_move, setup.halfmove_clock) = (mover, halfmove_clock);
        for square in board.squares() {
            let piece = match self.bits() >> shift(board, square) & 15 {
                0 => continue,
                code @ ..PASSING_PAWN => Piece::ALL[code as usize - 1],
                PASSING_PAWN => {
                    setup.en_passant = board.step(square, 0, mover.pawn_step().signum());
                    Piece::new(!mover, Pawn)
                }
                code => {
                    let color = Color::ALL[(code - CASTLING_ROOKS[0]) as usize];
                    let is_its = |&side: &CastlingSide| board.castling_squares(color, side).unzip().1 == Some(square);
                    setup.set_castling_right(
                        color,
                        [CastlingSide::Kingside, CastlingSide::Queenside].into_iter().find(is_its)?,
                        true,
                    );
                    Piece::new(color, Rook)
                }
            };
            setup.put(piece, square);
        }
        setup.validate().ok()
    }

    pub fn with_move(self, board: Board, mv: Option<Move>) -> Self {
        Self([self.0[0], self.0[1] & !0xff_f000 | mv.map_or(0, |mv| code_of(board, mv)) << 12])
    }

    /// The record's move, if it has one that is legal in `position`.
    pub fn move_in(self, position: &Position) -> Option<Move> {
        position.legal_moves().iter().copied().find(|&mv| code_of(position.board(), mv) == self.0[1] >> 12 & 0xfff)
    }

    /// The record that leaves its position to a part, by its place in the certificate's list.
    pub fn resting_on(self, part: usize) -> Self {
        Self([self.0[0], self.0[1] & !TAIL | (FIRST_PART + part as u64).min(TAIL)])
    }

    pub fn part(self) -> Option<usize> {
        (self.0[1] & TAIL).checked_sub(FIRST_PART).map(|part| part as usize)
    }

    /// For the solver's own use. In a certificate it is 0.
    pub fn note(self) -> u16 {
        self.0[1] as u16 & 0xfff
    }

    pub fn with_note(self, note: u16) -> Self {
        Self([self.0[0], self.0[1] & !0xfff | u64::from(note & 0xfff)])
    }
}

fn shift(board: Board, square: Square) -> usize {
    120 - 4 * board.number_of(square)
}

fn code_of(board: Board, mv: Move) -> u64 {
    let promotion = PROMOTIONS.iter().position(|&kind| kind == mv.promotion()).unwrap_or(0);
    ((promotion * MAX_SQUARES + board.number_of(mv.from())) * MAX_SQUARES + board.number_of(mv.to())) as u64
}
