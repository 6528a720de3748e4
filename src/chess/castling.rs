//! Castling: where the king and the rook go, and who may still castle.

use super::{Bitboard, Color, Square};

/// The wing on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// O-O, away from the a-file.
    Kingside,
    /// O-O-O, towards the a-file.
    Queenside,
}

impl CastlingSide {
    /// The four castlings, in the order of a FEN's `KQkq`.
    pub(crate) const fn with_colors() -> [(Color, Self); 4] {
        use {CastlingSide::*, Color::*};
        [(White, Kingside), (White, Queenside), (Black, Kingside), (Black, Queenside)]
    }

    pub(super) const fn index_for(self, color: Color) -> usize {
        2 * color.index() + self as usize
    }

    pub(super) const fn letter_for(self, color: Color) -> char {
        ['K', 'Q', 'k', 'q'][self.index_for(color)]
    }
}

/// One of the four ways to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Castling {
    pub color: Color,
    pub side: CastlingSide,
    pub king_from: Square,
    pub king_to: Square,
    pub rook_from: Square,
    pub rook_to: Square,
}

impl Castling {
    pub const OF_CHESS: [Option<Self>; 4] = [
        Some(Self::new(Color::White, Square::new(4, 0), 7, 6)),
        Some(Self::new(Color::White, Square::new(4, 0), 0, 2)),
        Some(Self::new(Color::Black, Square::new(4, 7), 7, 6)),
        Some(Self::new(Color::Black, Square::new(4, 7), 0, 2)),
    ];

    /// The king goes to `target_file`, and the rook from `rook_file` to its other side.
    pub const fn new(color: Color, king_from: Square, rook_file: u8, target_file: u8) -> Self {
        let king_to = Square::new(target_file, king_from.rank());
        let (side, rook_to) = if rook_file > king_from.file() {
            (CastlingSide::Kingside, king_to.offset(-1))
        } else {
            (CastlingSide::Queenside, king_to.offset(1))
        };
        Self { color, side, king_from, king_to, rook_from: Square::new(rook_file, king_from.rank()), rook_to }
    }

    /// The move's second square. A king that goes only one step is written as taking its rook, to tell the two moves apart.
    pub fn written_target(&self) -> Square {
        if self.king_from.distance(self.king_to) == 1 { self.rook_from } else { self.king_to }
    }

    /// The squares that the king starts on, passes and lands on.
    pub fn king_path(&self) -> Bitboard {
        span(self.king_from, self.king_to)
    }

    pub fn must_be_empty(&self) -> Bitboard {
        (self.king_path() | span(self.rook_from, self.rook_to)) & !self.homes()
    }

    /// Where the king and the rook start.
    pub fn homes(&self) -> Bitboard {
        self.king_from.bit() | self.rook_from.bit()
    }
}

/// Two squares of a rank, and those between them.
fn span(a: Square, b: Square) -> Bitboard {
    let (first, last) = (a.min(b).bit().0, a.max(b).bit().0);
    Bitboard(last | (last - first))
}

/// The set of castlings whose king and rook have not moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CastlingRights(u8);

impl CastlingRights {
    const fn bit(color: Color, side: CastlingSide) -> u8 {
        1 << (side.index_for(color) ^ 1)
    }

    #[inline(always)]
    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn contains(self, color: Color, side: CastlingSide) -> bool {
        self.0 & Self::bit(color, side) != 0
    }

    pub fn set(&mut self, color: Color, side: CastlingSide, is_allowed: bool) {
        self.0 = if is_allowed { self.0 | Self::bit(color, side) } else { self.0 & !Self::bit(color, side) };
    }

    pub fn iter(self) -> impl Iterator<Item = (Color, CastlingSide)> {
        CastlingSide::with_colors().into_iter().filter(move |&(color, side)| self.contains(color, side))
    }

    /// Only the rights to castle in one of these ways.
    pub fn among<'a>(self, ways: impl Iterator<Item = &'a Castling>) -> Self {
        Self(self.0 & ways.fold(0, |bits, way| bits | Self::bit(way.color, way.side)))
    }
}
