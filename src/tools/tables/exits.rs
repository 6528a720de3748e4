//! Exits: the captures and promotions, which lead out of an ending into one that is solved.

use std::collections::HashMap;

use super::arrangement::Arrangement;
use super::grid::{self, Geometry, Grids, ILLEGAL, cell, raise};
use crate::chess::PieceKind::Pawn;
use crate::chess::{Color, Piece, Rules, attacks, with_best_instructions};
use crate::tablebase::TableValue;
use crate::tablebase::catalog::{Catalog, Entries};

/// A lookup, as a branch on who wins would often be mispredicted.
static WORTH_OF_ENTRY: [u8; 256] = {
    let mut worths = [ILLEGAL; 256];
    let mut byte = 0;
    while byte < worths.len() {
        worths[byte] = grid::worth(TableValue::from_byte(byte as u8));
        byte += 1;
    }
    worths
};

/// Fills the legal cells of `grid` from the table that has these men.
pub fn look_up<R: Rules>(tables: &Catalog<Entries>, men: &Arrangement, mover: Color, grid: &mut [u8]) {
    let pieces = men.0.iter().map(|&(piece, _)| piece);
    let (table, swap_colors) = tables.table_of(R::BOARD, pieces).expect("successors are solved first");
    let entries: &[u8] = &table.store;
    with_best_instructions(
        #[inline(always)]
        || {
            men.for_each_entry::<R>(
                mover,
                (&table.layout, swap_colors),
                #[inline(always)]
                |cell, index| grid[cell] = WORTH_OF_ENTRY[usize::from(entries[index])],
            );
        },
    );
}

pub struct Exits<'a> {
    successors: &'a Catalog<Entries>,
    /// Many captures lead to the same grid.
    after_captures: HashMap<(Arrangement, Color), Vec<u8>>,
}

impl<'a> Exits<'a> {
    pub fn new(successors: &'a Catalog<Entries>) -> Self {
        Self { successors, after_captures: HashMap::new() }
    }

    /// Fills `best` with the worth of the best exit of `mover`.
    pub fn survey<R: Rules>(&mut self, geometry: &Geometry<R>, men: &Arrangement, mover: Color, best: &mut [u8]) {
        best.fill(ILLEGAL);
        for (place, &(piece, from)) in men.0.iter().enumerate() {
            if piece.color() != mover {
                let mut after = men.clone();
                after.0.remove(place);
                let next = self.after_capture::<R>(after, !mover);
                for own in attacks::king::<R>(from) {
                    for other in R::SQUARES {
                        let best = &mut best[cell::<R>(mover, own, other)];
                        *best = next[cell::<R>(mover, from, other)].max(*best);
                    }
                }
                continue;
            }
            for to in men.targets::<R>((piece, from)) {
                let (captures, promotes) =
                    (men.occupied().contains(to), piece.kind() == Pawn && R::END_RANKS.contains(to));
                if !captures && !promotes {
                    continue;
                }
                let same_kind = [piece.kind()];
                for &kind in if promotes { R::PROMOTIONS } else { &same_kind } {
                    let mut after = men.clone();
                    after.0[place] = (Piece::new(mover, kind), to);
                    after.0.retain(|&mut (man, square)| square != to || man.color() == mover);
                    if captures {
                        raise::<R>(best, self.after_capture::<R>(after, !mover), geometry.clear_path(from, to));
                    } else {
                        raise::<R>(best, &grid_of::<R>(self.successors, &after, !mover), geometry.clear_path(from, to));
                    }
                }
            }
        }
    }

    fn after_capture<R: Rules>(&mut self, men: Arrangement, mover: Color) -> &[u8] {
        self.after_captures.entry((men, mover)).or_insert_with_key(|(men, _)| grid_of::<R>(self.successors, men, mover))
    }
}

fn grid_of<R: Rules>(tables: &Catalog<Entries>, men: &Arrangement, mover: Color) -> Vec<u8> {
    let mut grid = vec![ILLEGAL; Grids::<R>::CELLS];
    look_up::<R>(tables, men, mover, &mut grid);
    grid
}
