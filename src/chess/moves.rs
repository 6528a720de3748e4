//! Moves, packed into 16 bits, and the ways in which one is refused.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::{Board, PieceKind, Square};

/// More legal moves than any position has, even a board crowded with queens.
pub const MAX_MOVES: usize = 384;

/// Moves on the stack. It dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MAX_MOVES>);

impl MoveList {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        self.0.retain(|mv| keep(mv));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = arrayvec::IntoIter<Move, MAX_MOVES>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// A move. It prints in lower-case coordinates; castling is the king's move, or where
/// that is one step, the king taking its rook.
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
    pub(crate) fn new(from: Square, to: Square) -> Self {
        Self::tagged(from, to, 0)
    }

    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, kind: PieceKind) -> Self {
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
    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits). The move may be illegal in any position.
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).filter(|_| bits >= PRESENT.get()).map(Self)
    }

    /// The same, without a test, for bits that are known to come from a move.
    #[inline(always)]
    pub(crate) fn from_known_bits(bits: u16) -> Self {
        Self(PRESENT | bits)
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index((self.0.get() >> 6 & 63) as usize)
    }

    /// The square on which it lands, but for a castling that is written as taking the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index((self.0.get() & 63) as usize)
    }

    #[inline(always)]
    const fn tag(self) -> u16 {
        self.0.get() >> 12 & 7
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        use PieceKind::{Bishop, Knight, Queen, Rook};
        const BY_TAG: [Option<PieceKind>; 8] =
            [None, None, None, None, Some(Knight), Some(Bishop), Some(Rook), Some(Queen)];
        BY_TAG[self.tag() as usize]
    }

    /// Whether this is none of promotion, castling and en passant.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.tag() == 0
    }

    /// Whether it castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.tag() == CASTLING
    }

    /// Whether it takes en passant.
    #[inline(always)]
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

/// The HP-41C's codes for the pieces that a pawn may become.
pub(super) const PROMOTION_CODES: [(&str, PieceKind); 4] =
    [("5.09", PieceKind::Queen), ("2.05", PieceKind::Rook), ("4.03", PieceKind::Bishop), ("3.03", PieceKind::Knight)];

/// Why some text is not a legal move. Each message reads on from the text: "'e9' is not a move…".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not written like a move.
    #[error("is not a move; write the two squares, as in d2d3 or c4d5q")]
    Unreadable,
    /// [`Position::why_illegal`](super::Position::why_illegal) gives the reason.
    #[error("is illegal")]
    Illegal,
    /// More than one piece can make it.
    #[error("is ambiguous; name the file or rank of the piece that moves")]
    Ambiguous,
    /// It names no piece that a pawn may become on this board.
    #[error("is a promotion and needs one of these pieces: {}", promotion_choices(*.0))]
    NeedsPromotionPiece(Board),
}

fn promotion_choices(board: Board) -> String {
    let describe = |&kind: &PieceKind| {
        let letter = kind.letter().to_ascii_lowercase();
        match PROMOTION_CODES.iter().find(|(_, coded)| board.shape() == (5, 5) && *coded == kind) {
            Some((code, _)) => format!("{letter} ({}, {code})", kind.name()),
            None => format!("{letter} ({})", kind.name()),
        }
    };
    board.promotions().iter().map(describe).collect::<Vec<_>>().join(", ")
}
