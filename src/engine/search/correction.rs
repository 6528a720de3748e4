//! Correction history: how far the evaluation has lately been from the search, in positions like this one.

use bytemuck::Zeroable;

use super::history::Counter;
use crate::chess::{Bitboard, Color, PieceKind, Position, SCRAMBLER};
use crate::engine::eval::{Depth, Value};
use crate::engine::tuning;

const SLOTS: usize = 1 << 12;
const MAX_BONUS: i32 = 2048;

/// By the pawns, by White's other men and by Black's; then by the side to move.
#[derive(Zeroable)]
pub struct Corrections([[[Counter; 2]; SLOTS]; 3]);

impl Corrections {
    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, position: &Position) -> Value {
        let (us, [pawns, white, black]) = (position.side_to_move().index(), slots(position));
        let sum = self.0[0][pawns][us].get() + self.0[1][white][us].get() + self.0[2][black][us].get();
        sum * tuning::correction_weight() / (1 << 14)
    }

    /// A search of `depth` found the position `error` better than its corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, depth: Depth, error: Value) {
        for (table, slot) in self.0.iter_mut().zip(slots(position)) {
            table[slot][position.side_to_move().index()].add((error * depth).clamp(-MAX_BONUS, MAX_BONUS));
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let (pawns, kings) = (position.of_kind(PieceKind::Pawn), position.of_kind(PieceKind::King));
    let (white, black) = (position.of_color(Color::White), position.of_color(Color::Black));
    [slot(pawns, pawns & white), slot(white & !pawns, white & kings), slot(black & !pawns, black & kings)]
}

/// A hash of two sets of squares, which saves keeping keys for them move by move.
#[inline(always)]
fn slot(first: Bitboard, second: Bitboard) -> usize {
    let mixed = first.0.wrapping_mul(SCRAMBLER).rotate_left(32) ^ second.0;
    (mixed.wrapping_mul(SCRAMBLER) >> (u64::BITS - SLOTS.ilog2())) as usize
}
