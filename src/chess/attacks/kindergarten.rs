//! Attacks along one line of the larger boards, by "kindergarten" multiplication. Its two tables take 8 KiB, where
//! magic ones would push the network out of the cache.

use super::steps::walk;
use crate::chess::{Bitboard, Board, Square};

const A_FILE: u64 = Bitboard::file(0).0;
/// A product with one of these has the six inner squares of a line in its top bits.
const GATHER_ACROSS: u64 = Bitboard::file(1).0;
const GATHER_UP: u64 = 1 << 50 | 1 << 43 | 1 << 36 | 1 << 29 | 1 << 22 | 1 << 15;
const INNER_SHIFT: u32 = 58;

/// By the slider's place on its line, and the blockers on the inner squares.
struct LineTables {
    /// The attacked files, on every rank.
    across: [[u64; 64]; 8],
    /// The attacked ranks, on the a-file.
    up: [[u64; 64]; 8],
}

static TABLES: LineTables = {
    let mut tables = LineTables { across: [[0; 64]; 8], up: [[0; 64]; 8] };
    let mut n = 0;
    while n < 8 * 64 {
        let (place, inner) = (n / 64, n % 64);
        let attacked = walk(Square::new(place as u8, 0), &[(1, 0), (-1, 0)], (inner as u64) << 1, Board::Eight, 8);
        tables.across[place][inner] = attacked * A_FILE;
        let mut rank = 0;
        while rank < 8 {
            tables.up[place][inner] |= (attacked >> rank & 1) << (8 * rank);
            rank += 1;
        }
        n += 1;
    }
    tables
};

/// Along `line`, a rank or a diagonal through `square`.
#[inline(always)]
pub fn across(line: u64, square: Square, occupied: Bitboard) -> u64 {
    let inner = (occupied.0 & line).wrapping_mul(GATHER_ACROSS) >> INNER_SHIFT;
    TABLES.across[usize::from(square.file())][inner as usize] & line
}

#[inline(always)]
pub fn along_file(square: Square, occupied: Bitboard) -> u64 {
    let inner = (occupied.0 >> square.file() & A_FILE).wrapping_mul(GATHER_UP) >> INNER_SHIFT;
    TABLES.up[usize::from(square.rank() % 8)][inner as usize] << square.file()
}
