//! The three boards and the rules that differ between them.

use std::fmt;

use super::PieceKind::{self, Bishop, Knight, Queen, Rook};
use super::{Bitboard, Color, Square};

/// A board with its rules, as constants, so that 5x5 code pays nothing for castling or en passant.
pub trait Rules: Copy + Send + Sync + 'static {
    const BOARD: Board;
    const CASTLING: bool = false;
    /// Whether pawns may open with two steps, and so be taken en passant.
    const DOUBLE_STEP: bool = false;

    /// Squares to a side.
    const SIZE: u8 = Self::BOARD.size();
    const IS_LARGE: bool = Self::SIZE > 5;
    const SQUARE_COUNT: usize = (Self::SIZE * Self::SIZE) as usize;
    const SQUARES: Bitboard = Self::BOARD.squares();
    const END_RANKS: Bitboard = Self::BOARD.end_ranks();
    const PROMOTIONS: &'static [PieceKind] = Self::BOARD.promotions();
}

#[derive(Clone, Copy, Debug)]
pub struct FiveByFive;

#[derive(Clone, Copy, Debug)]
pub struct SixBySix;

#[derive(Clone, Copy, Debug)]
pub struct EightByEight;

impl Rules for FiveByFive {
    const BOARD: Board = Board::Five;
}

impl Rules for SixBySix {
    const BOARD: Board = Board::Six;
}

impl Rules for EightByEight {
    const BOARD: Board = Board::Eight;
    const CASTLING: bool = true;
    const DOUBLE_STEP: bool = true;
}

/// A board, with the rules that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// 5x5, with no castling and no double step.
    Five = 5,
    /// 6x6, likewise, and with no promotion to a bishop.
    Six = 6,
    /// 8x8, with all the rules of chess.
    Eight = 8,
}

impl Board {
    pub(crate) const ALL: [Self; 3] = [Self::Five, Self::Six, Self::Eight];

    /// Squares to a side.
    pub const fn size(self) -> u8 {
        self as u8
    }

    /// Its place in [`ALL`](Self::ALL).
    pub(crate) const fn index(self) -> usize {
        self as usize / 2 - 2
    }

    pub(crate) fn of_size(size: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|board| u16::from(board.size()) == size)
    }

    pub(crate) const fn squares(self) -> Bitboard {
        Bitboard::board(self.size())
    }

    /// The first and last ranks, where no pawn can stand.
    pub(crate) const fn end_ranks(self) -> Bitboard {
        Bitboard((Bitboard::rank(0).0 | Bitboard::rank(self.size() - 1).0) & self.squares().0)
    }

    /// The rank that is number `rank`, from 0, as `color` counts them.
    pub(crate) const fn relative_rank(self, color: Color, rank: u8) -> u8 {
        match color {
            Color::White => rank,
            Color::Black => self.size() - 1 - rank,
        }
    }

    /// What a pawn may become, queen first.
    pub(crate) const fn promotions(self) -> &'static [PieceKind] {
        match self {
            Self::Five | Self::Eight => &[Queen, Rook, Bishop, Knight],
            Self::Six => &[Queen, Rook, Knight],
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.size())
    }
}

impl Square {
    /// The number of this square among only those of board `R`: 0 to 24 on 5x5.
    pub(crate) const fn dense<R: Rules>(self) -> usize {
        self.index() - (self.index() >> 3) * (8 - R::SIZE as usize)
    }
}

/// Evaluates an expression with a type name bound to the [`Rules`] of a [`Board`]:
/// `with_rules!(board, R => R::SIZE)`.
macro_rules! with_rules {
    ($board:expr, $rules:ident => $body:expr) => {
        match $board {
            $crate::chess::Board::Five => {
                type $rules = $crate::chess::FiveByFive;
                $body
            }
            $crate::chess::Board::Six => {
                type $rules = $crate::chess::SixBySix;
                $body
            }
            $crate::chess::Board::Eight => {
                type $rules = $crate::chess::EightByEight;
                $body
            }
        }
    };
}
pub(crate) use with_rules;
