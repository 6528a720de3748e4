//! Solving one ending by value iteration.
//!
//! Every position starts as a draw, and takes the value of its best move again and again until none
//! changes. Mates spread outwards and only get shorter. Distances fall by one along every best move,
//! so values that agree with all their successors can only be the true ones.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use super::arrangement::{Arrangement, Arrangements};
use super::grid::{self, DRAW, Geometry, Grids, ILLEGAL, cell, raise};
use crate::chess::PieceKind::Pawn;
use crate::chess::{AnyBoard, Board, Color, Piece, attacks, with_best_instructions};
use crate::tablebase::catalog::{Catalog, Entries};
use crate::tablebase::layout::Layout;
use crate::tablebase::{TableError, TableValue};

/// The entries of an ending whose every successor is in `successors`.
pub fn solve(layout: &Layout, successors: &Catalog<Entries>) -> Result<Vec<u8>, TableError> {
    let (mut values, mut exits) = (Values::new(layout), Exits::new(successors));
    let slices = values.arrangements.list.chunk_by(|a, b| a.pawns().eq(b.pawns()));
    let mut start = 0;
    for length in slices.map(<[_]>::len).collect::<Vec<_>>() {
        values.solve_slice(start..start + length, &mut exits);
        start += length;
    }
    values.entries(layout)
}

/// The index of an entry that does not follow from its moves, with the value that does. `tables` holds the ending
/// and its successors.
pub fn find_disagreement(layout: &Layout, tables: &Catalog<Entries>) -> Option<(usize, TableValue)> {
    let board = layout.ending.board();
    let (mut values, mut exits) = (Values::new(layout), Exits::new(tables));
    for (number, men) in values.arrangements.list.iter().enumerate() {
        for mover in Color::ALL {
            look_up(tables, board, men, mover, values.grids[mover.index()].get_mut(number));
        }
    }
    let (mut derived, mut spare) = (Grids::new(board, 1), Grids::new(board, 1));
    let (derived, spare, mut found) = (derived.get_mut(0), spare.get_mut(0), None);
    for (number, men) in values.arrangements.list.iter().enumerate() {
        for mover in Color::ALL {
            values.survey(number, mover, &mut exits, derived);
            let stored = values.grids[mover.index()].get(number);
            if values.derive(number, mover, derived, spare) {
                men.for_each_entry(mover, (layout, false), |cell, index| {
                    found = found.or((derived[cell] != stored[cell]).then(|| (index, grid::value(derived[cell]))));
                });
                return found;
            }
        }
    }
    None
}

struct Values {
    arrangements: Arrangements,
    geometry: Geometry,
    /// By the side to move and the arrangement.
    grids: [Grids; 2],
}

impl Values {
    fn new(layout: &Layout) -> Self {
        let (board, arrangements) = (layout.ending.board(), Arrangements::new(layout));
        let grids = Color::ALL.map(|_| Grids::new(board, arrangements.list.len()));
        Self { arrangements, geometry: Geometry::new(board), grids }
    }

    /// Solves the arrangements that have the same pawns. They fit a cache, and pawn moves lead only to solved ones.
    fn solve_slice(&mut self, slice: Range<usize>, exits: &mut Exits) {
        let board = self.geometry.board;
        let mut best_exits = Color::ALL.map(|_| Grids::new(board, slice.len()));
        for (place, number) in slice.clone().enumerate() {
            for mover in Color::ALL {
                self.survey(number, mover, exits, best_exits[mover.index()].get_mut(place));
                let (men, grid) = (&self.arrangements.list[number], self.grids[mover.index()].get_mut(number));
                men.for_each_legal(board, mover, |own, other| grid[cell(board, mover, own, other)] = DRAW);
            }
        }
        let mut is_stale = vec![[true; 2]; slice.len()];
        let (mut derived, mut spare) = (Grids::new(board, 1), Grids::new(board, 1));
        let (derived, spare) = (derived.get_mut(0), spare.get_mut(0));
        while is_stale.as_flattened().contains(&true) {
            for (place, number) in slice.clone().enumerate() {
                for mover in Color::ALL {
                    if !mem::take(&mut is_stale[place][mover.index()]) {
                        continue;
                    }
                    derived.copy_from_slice(best_exits[mover.index()].get(place));
                    if self.derive(number, mover, derived, spare) {
                        self.grids[mover.index()].get_mut(number).copy_from_slice(derived);
                        // Within a slice every move can be taken back, so the moves from here are also those to here.
                        is_stale[place][(!mover).index()] = true;
                        self.arrangements.for_each_quiet_move(number, !mover, |_, _, link| {
                            if let Some(place) = (link.number as usize).checked_sub(slice.start) {
                                is_stale[place][(!mover).index()] = true;
                            }
                        });
                    }
                }
            }
        }
    }

    /// Fills `best` with the worth of the best exit, or of a double step that may be taken en passant. The position
    /// after such a step has no cell, but its worth follows from two that are solved.
    fn survey(&self, number: usize, mover: Color, exits: &mut Exits, best: &mut [u8]) {
        let (board, men) = (self.geometry.board, &self.arrangements.list[number]);
        exits.survey(&self.geometry, men, mover, best);
        if !board.has_en_passant() {
            return;
        }
        self.arrangements.for_each_quiet_move(number, mover, |from, to, link| {
            let takers = men.en_passant_takers(board, mover, from, to);
            if takers.is_empty() {
                return;
            }
            let (after, skipped) = (men.after(from, to), from.offset(mover.pawn_step()));
            let (mut worths, mut captures) = (vec![ILLEGAL; best.len()], vec![ILLEGAL; best.len()]);
            self.geometry.turn_back(self.grids[(!mover).index()].get(link.number as usize), link.symmetry, &mut worths);
            for taker in takers {
                let mut taken = men.after(taker, skipped);
                taken.0.retain(|&mut (_, square)| square != from);
                raise(&mut captures, exits.after_capture(board, taken, mover), self.geometry.clear_path(from, to));
            }
            after.for_each_legal(board, !mover, |own, other| {
                let cell = cell(board, !mover, own, other);
                let by_capture = grid::before_move(captures[cell]);
                let is_forced = || after.position(board, !mover, own, other).on::<AnyBoard>().safe_move_count() == 0;
                if captures[cell] != ILLEGAL && (by_capture < worths[cell] || worths[cell] == DRAW && is_forced()) {
                    worths[cell] = by_capture;
                }
            });
            raise(best, &worths, self.geometry.clear_path(from, to));
        });
    }

    /// Turns `best`, the worths of a grid's best exits, into the values that its moves give it. Returns whether
    /// those differ from the values that it has.
    #[inline(never)]
    fn derive(&self, number: usize, mover: Color, best: &mut [u8], spare: &mut [u8]) -> bool {
        let (own, next) = (&self.grids[mover.index()], &self.grids[(!mover).index()]);
        let (board, men) = (self.geometry.board, &self.arrangements.list[number]);
        let stalemate = if board.is_mated_only_in_check() { DRAW } else { grid::before_move(ILLEGAL) };
        with_best_instructions(
            #[inline(always)]
            || {
                self.arrangements.for_each_quiet_move(
                    number,
                    mover,
                    #[inline(always)]
                    |from, to, link| {
                        if men.en_passant_takers(board, mover, from, to).any() {
                            return;
                        }
                        let mut after = next.get(link.number as usize);
                        if link.symmetry != 0 {
                            self.geometry.turn_back(after, link.symmetry, spare);
                            after = spare;
                        }
                        raise(best, after, self.geometry.clear_path(from, to));
                    },
                );
                for (shift, mask) in self.geometry.king_steps(mover) {
                    raise(best, next.shifted(number, shift), mask);
                }
                let mut changes = 0;
                for ((best, &old), &passed) in best.iter_mut().zip(own.get(number)).zip(next.get(number)) {
                    // A side is in check if it would be illegal for it to pass.
                    let is_stalemate = (*best == ILLEGAL) & (passed != ILLEGAL);
                    let new = if is_stalemate { stalemate } else { grid::before_move(*best) };
                    *best = if old == ILLEGAL { ILLEGAL } else { new };
                    changes |= *best ^ old;
                }
                changes != 0
            },
        )
    }

    /// An entry without a position repeats the one before it, which compresses best.
    fn entries(&self, layout: &Layout) -> Result<Vec<u8>, TableError> {
        let mut entries = vec![ILLEGAL; layout.entry_count()];
        for (number, men) in self.arrangements.list.iter().enumerate() {
            for mover in Color::ALL {
                let grid = self.grids[mover.index()].get(number);
                with_best_instructions(
                    #[inline(always)]
                    || {
                        men.for_each_entry(
                            mover,
                            (layout, false),
                            #[inline(always)]
                            |cell, index| entries[index] = grid[cell],
                        )
                    },
                );
            }
        }
        // A longer mate would pass for a draw.
        if entries.contains(&(DRAW - 1)) {
            return Err(TableError::MateTooLong(layout.ending.clone()));
        }
        let byte_of: [u8; 256] = std::array::from_fn(|worth| grid::value(worth.max(1) as u8).to_byte().unwrap_or(0));
        let mut worth = DRAW;
        for entry in &mut entries {
            worth = std::hint::select_unpredictable(*entry == ILLEGAL, worth, *entry);
            *entry = byte_of[usize::from(worth)];
        }
        Ok(entries)
    }
}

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
pub fn look_up(tables: &Catalog<Entries>, board: Board, men: &Arrangement, mover: Color, grid: &mut [u8]) {
    let pieces = men.0.iter().map(|&(piece, _)| piece);
    let (table, swap_colors) = tables.table_of(board, pieces).expect("successors are solved first");
    let entries: &[u8] = &table.store;
    with_best_instructions(
        #[inline(always)]
        || {
            men.for_each_entry(
                mover,
                (&table.layout, swap_colors),
                #[inline(always)]
                |cell, index| grid[cell] = WORTH_OF_ENTRY[usize::from(entries[index])],
            );
        },
    );
}

/// The captures and promotions, which lead out of an ending into one that is solved.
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
    pub fn survey(&mut self, geometry: &Geometry, men: &Arrangement, mover: Color, best: &mut [u8]) {
        let board = geometry.board;
        best.fill(ILLEGAL);
        for (place, &(piece, from)) in men.0.iter().enumerate() {
            if piece.color() != mover {
                let mut after = men.clone();
                after.0.remove(place);
                let next = self.after_capture(board, after, !mover);
                for own in attacks::king(board, from) {
                    for other in board.squares() {
                        let best = &mut best[cell(board, mover, own, other)];
                        *best = next[cell(board, mover, from, other)].max(*best);
                    }
                }
                continue;
            }
            for to in men.targets(board, (piece, from)) {
                let (captures, promotes) =
                    (men.occupied().contains(to), piece.kind() == Pawn && board.end_ranks().contains(to));
                if !captures && !promotes {
                    continue;
                }
                let same_kind = [piece.kind()];
                for &kind in if promotes { board.promotions() } else { &same_kind } {
                    let mut after = men.clone();
                    after.0[place] = (Piece::new(mover, kind), to);
                    after.0.retain(|&mut (man, square)| square != to || man.color() == mover);
                    if captures {
                        raise(best, self.after_capture(board, after, !mover), geometry.clear_path(from, to));
                    } else {
                        raise(best, &grid_of(self.successors, board, &after, !mover), geometry.clear_path(from, to));
                    }
                }
            }
        }
    }

    fn after_capture(&mut self, board: Board, men: Arrangement, mover: Color) -> &[u8] {
        self.after_captures
            .entry((men, mover))
            .or_insert_with_key(|(men, _)| grid_of(self.successors, board, men, mover))
    }
}

fn grid_of(tables: &Catalog<Entries>, board: Board, men: &Arrangement, mover: Color) -> Vec<u8> {
    let mut grid = vec![ILLEGAL; grid::cells(board)];
    look_up(tables, board, men, mover, &mut grid);
    grid
}
