//! Castling, which only the 8x8 board has.

use super::{Bitboard, Color, Square};

/// The wing on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// O-O, towards the h-file.
    Kingside,
    /// O-O-O, towards the a-file.
    Queenside,
}

/// One of the four ways to castle.
pub struct Castling {
    pub color: Color,
    /// Its letter in a FEN.
    pub letter: char,
    pub king_from: Square,
    pub king_to: Square,
    pub rook_from: Square,
    pub rook_to: Square,
    right: u8,
}

impl Castling {
    pub const ALL: [Self; 4] = [
        Self::new(Color::White, 'K', true),
        Self::new(Color::White, 'Q', false),
        Self::new(Color::Black, 'k', true),
        Self::new(Color::Black, 'q', false),
    ];
    /// Where the kings and rooks start. No move that leaves these alone changes a right.
    pub const HOME_SQUARES: Bitboard = Bitboard(0x91 | 0x91 << 56);

    const fn new(color: Color, letter: char, short: bool) -> Self {
        let rank = 7 * color.index() as u8;
        let (king_to, rook_from, rook_to) = if short { (6, 7, 5) } else { (2, 0, 3) };
        Self {
            color,
            letter,
            king_from: Square::new(4, rank),
            king_to: Square::new(king_to, rank),
            rook_from: Square::new(rook_from, rank),
            rook_to: Square::new(rook_to, rank),
            right: 1 << (2 * color.index() + short as usize),
        }
    }

    pub fn of(color: Color, side: CastlingSide) -> &'static Self {
        &Self::ALL[2 * color.index() + side as usize]
    }

    /// The castling that brings the king to `square`.
    pub fn landing_on(square: Square) -> &'static Self {
        &Self::ALL[2 * usize::from(square.rank() > 0) + usize::from(square.file() < 4)]
    }
}

/// The set of castlings whose king and rook have not moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CastlingRights(u8);

impl CastlingRights {
    pub const fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, castling: &Castling) -> bool {
        self.0 & castling.right != 0
    }

    pub fn set(&mut self, castling: &Castling, is_allowed: bool) {
        self.0 = if is_allowed { self.0 | castling.right } else { self.0 & !castling.right };
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Castling> {
        Castling::ALL.iter().filter(move |castling| self.contains(castling))
    }

    /// Only the rights for which `keep` holds.
    pub fn filtered(self, keep: impl Fn(&Castling) -> bool) -> Self {
        Self(self.iter().filter(|castling| keep(castling)).map(|castling| castling.right).sum())
    }
}
