//! Rook and bishop attacks on 5x5 by one multiplication, from tables small enough for the L1 cache.

use super::steps::{BISHOP_STEPS, ROOK_STEPS, Step, walk};
use crate::chess::{Bitboard, Board, Square, zobrist};

const SIZE: u8 = Board::Five.size();

/// A slider's attacks from each square, for up to `N` arrangements of blockers.
pub struct MagicTable<const N: usize> {
    /// The squares on which a piece can block the slider.
    masks: [u64; 64],
    multipliers: [u64; 64],
    attacks: [[u64; N]; 64],
}

pub static ROOK: MagicTable<64> = MagicTable::new(&ROOK_STEPS);
pub static BISHOP: MagicTable<16> = MagicTable::new(&BISHOP_STEPS);

impl<const N: usize> MagicTable<N> {
    #[inline(always)]
    pub fn attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let square = square.index();
        Bitboard(self.attacks[square][Self::slot(occupied.0 & self.masks[square], self.multipliers[square])])
    }

    #[inline(always)]
    const fn slot(blockers: u64, multiplier: u64) -> usize {
        (blockers.wrapping_mul(multiplier) >> (64 - N.ilog2())) as usize
    }

    const fn new(steps: &[Step]) -> Self {
        let mut table = Self { masks: [0; 64], multipliers: [0; 64], attacks: [[0; N]; 64] };
        let mut n = 0;
        while n < SIZE * SIZE {
            table.fill(Square::new(n % SIZE, n / SIZE), steps);
            n += 1;
        }
        table
    }

    const fn fill(&mut self, square: Square, steps: &[Step]) {
        let mask = blocker_squares(square, steps);
        let multiplier = Self::find_multiplier(mask);
        self.masks[square.index()] = mask;
        self.multipliers[square.index()] = multiplier;
        let mut blockers = mask;
        loop {
            self.attacks[square.index()][Self::slot(blockers, multiplier)] =
                walk(square, steps, blockers, Board::Five, SIZE);
            if blockers == 0 {
                return;
            }
            blockers = (blockers - 1) & mask;
        }
    }

    /// Tries sparse random numbers until one gives every subset of `mask` a slot of its own.
    const fn find_multiplier(mask: u64) -> u64 {
        let mut seed = 0;
        loop {
            let multiplier = zobrist::random(seed) & zobrist::random(seed + 1) & zobrist::random(seed + 2);
            let mut taken = 1_u64;
            let mut blockers = mask;
            while blockers != 0 && taken >> Self::slot(blockers, multiplier) & 1 == 0 {
                taken |= 1 << Self::slot(blockers, multiplier);
                blockers = (blockers - 1) & mask;
            }
            if blockers == 0 {
                return multiplier;
            }
            seed += 3;
        }
    }
}

/// The slider's rays without their last squares, behind which there is nothing to hide.
const fn blocker_squares(from: Square, steps: &[Step]) -> u64 {
    let mut mask = 0;
    let mut n = 0;
    while n < steps.len() {
        let (files, ranks) = steps[n];
        let mut square = from;
        while let Some(next) = Board::Five.step(square, files, ranks) {
            mask |= square.bit().0;
            square = next;
        }
        n += 1;
    }
    mask & !from.bit().0
}
