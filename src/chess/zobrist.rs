//! The random numbers that are combined into a position's key.

use super::castling::CastlingRights;
use super::{Piece, Square};

/// An odd multiplier that spreads similar numbers far apart, and sets one family of keys apart from another.
pub const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The `n`th output of the SplitMix64 generator.
pub const fn random(n: u64) -> u64 {
    let mut z = (n + 1).wrapping_mul(SCRAMBLER);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The last row, for no piece, is zeros.
static PIECE_KEYS: [[u64; 64]; Piece::COUNT + 1] = {
    let mut keys = [[0; 64]; Piece::COUNT + 1];
    let mut n = 0;
    while n < Piece::COUNT * 64 {
        keys[n / 64][n % 64] = random(n as u64);
        n += 1;
    }
    keys
};

pub const BLACK_TO_MOVE: u64 = random(1000);

#[inline(always)]
pub fn piece(piece: Option<Piece>, square: Square) -> u64 {
    PIECE_KEYS[piece.map_or(Piece::COUNT, Piece::index)][square.index()]
}

pub fn castling(rights: CastlingRights) -> u64 {
    random(2000).wrapping_mul(rights.bits().into())
}

pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| random(3000 + u64::from(square.file())))
}
