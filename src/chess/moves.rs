//! Moves, packed into 16 bits.

use std::fmt;
use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use super::{PieceKind, Square};

/// More legal moves than any position has, even a board crowded with queens.
pub const MAX_MOVES: usize = 384;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// A move. It prints in lower-case coordinates; castling is the king's step of two files.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// From the lowest bit: six of target, six of origin, three of tag, and one that is always set.
const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();
const CASTLING: u16 = 1;
const EN_PASSANT: u16 = 2;
const KNIGHT_PROMOTION: u16 = 4;

impl Move {
    #[inline(always)]
    fn tagged(from: Square, to: Square, tag: u16) -> Self {
        Self(PRESENT | (tag << 12 | (from.index() as u16) << 6 | to.index() as u16))
    }

    /// A move or capture that is not a promotion, castling or en passant.
    #[inline(always)]
    pub fn new(from: Square, to: Square) -> Self {
        Self::tagged(from, to, 0)
    }

    #[inline(always)]
    pub fn promoting(from: Square, to: Square, kind: PieceKind) -> Self {
        debug_assert!(!matches!(kind, PieceKind::Pawn | PieceKind::King));
        Self::tagged(from, to, KNIGHT_PROMOTION + (kind.index() - PieceKind::Knight.index()) as u16)
    }

    pub(super) fn castling(from: Square, to: Square) -> Self {
        Self::tagged(from, to, CASTLING)
    }

    pub(super) fn en_passant(from: Square, to: Square) -> Self {
        Self::tagged(from, to, EN_PASSANT)
    }

    /// The move as a number that is never 0.
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits). The move may be illegal in any position.
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).filter(|_| bits >= PRESENT.get()).map(Self)
    }

    /// The same, without a test, for bits that are known to come from a move.
    #[inline(always)]
    pub fn from_known_bits(bits: u16) -> Self {
        Self(PRESENT | bits)
    }

    pub const fn from(self) -> Square {
        Square::from_index((self.0.get() >> 6 & 63) as usize)
    }

    pub const fn to(self) -> Square {
        Square::from_index((self.0.get() & 63) as usize)
    }

    const fn tag(self) -> u16 {
        self.0.get() >> 12 & 7
    }

    pub const fn promotion(self) -> Option<PieceKind> {
        use PieceKind::{Bishop, Knight, Queen, Rook};
        const BY_TAG: [Option<PieceKind>; 8] =
            [None, None, None, None, Some(Knight), Some(Bishop), Some(Rook), Some(Queen)];
        BY_TAG[self.tag() as usize]
    }

    /// Whether this is none of promotion, castling and en passant.
    pub const fn is_plain(self) -> bool {
        self.tag() == 0
    }

    pub const fn is_castling(self) -> bool {
        self.tag() == CASTLING
    }

    pub const fn is_en_passant(self) -> bool {
        self.tag() == EN_PASSANT
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        match self.promotion() {
            Some(kind) => write!(f, "{}", kind.letter().to_ascii_lowercase()),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
