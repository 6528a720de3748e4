//! Grids: a byte for each pair of king squares, with the other men fixed.
//!
//! A move of another man leads from one grid to another, and a king's move shifts a grid. So one
//! move of hundreds of positions is a few vector instructions.

use crate::chess::{Bitboard, Board, Color, Square, attacks};
use crate::tablebase::TableValue;

/// A cell holds a position's worth to the side that has just moved, so the best move leads to the highest.
/// Between these two, the side to move mates in that many moves.
pub const ILLEGAL: u8 = 0;
pub const DRAW: u8 = 128;
/// The side to move is mated. Each step below it is one move further from mate.
const MATED: u8 = 255;
const CACHE_LINE: usize = 64;

pub const fn worth(value: TableValue) -> u8 {
    match value {
        TableValue::Win(plies) => plies.div_ceil(2) as u8,
        TableValue::Draw => DRAW,
        TableValue::Loss(plies) => MATED - (plies / 2) as u8,
    }
}

/// The value of a legal cell.
pub fn value(worth: u8) -> TableValue {
    match worth {
        ..DRAW => TableValue::Win(2 * u32::from(worth) - 1),
        DRAW => TableValue::Draw,
        _ => TableValue::Loss(2 * u32::from(MATED - worth)),
    }
}

/// The worth of a position whose best move leads to `best`. With no legal move, it is that of mate.
#[inline(always)]
pub fn before_move(best: u8) -> u8 {
    !best + u8::from(best >= DRAW)
}

/// The length of a grid, which is a whole number of vectors.
pub const fn cells(board: Board) -> usize {
    board.square_count().pow(2).next_multiple_of(CACHE_LINE)
}

/// The cell in which the king of `side` stands on `own`, and the other king on `other`.
#[inline(always)]
pub fn cell(board: Board, side: Color, own: Square, other: Square) -> usize {
    let (white, black) = if side == Color::White { (own, other) } else { (other, own) };
    board.number_of(white) * board.square_count() + board.number_of(black)
}

/// Keeps the better of `best` and `next` in the cells that `mask` allows.
#[inline(always)]
pub fn raise(best: &mut [u8], next: &[u8], mask: &[u8]) {
    let [next, mask] = [next, mask].map(|grid| grid.as_chunks::<CACHE_LINE>().0);
    for ((best, next), mask) in best.as_chunks_mut::<CACHE_LINE>().0.iter_mut().zip(next).zip(mask) {
        *best = std::array::from_fn(|cell| best[cell].max(next[cell] & mask[cell]));
    }
}

/// Numbered grids, which start with every cell illegal.
pub struct Grids {
    bytes: Vec<u8>,
    start: usize,
    cells: usize,
}

impl Grids {
    pub fn new(board: Board, count: usize) -> Self {
        let cells = cells(board);
        // A spare grid at each end lets the first and the last be shifted.
        let bytes = vec![ILLEGAL; (count + 2) * cells + CACHE_LINE];
        let start = cells + bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Self { bytes, start, cells }
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u8] {
        self.shifted(number, 0)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, number: usize) -> &mut [u8] {
        &mut self.bytes[self.start + number * self.cells..][..self.cells]
    }

    /// For each cell, the one that is `shift` cells further on.
    #[inline(always)]
    pub fn shifted(&self, number: usize, shift: isize) -> &[u8] {
        &self.bytes[(self.start + number * self.cells).wrapping_add_signed(shift)..][..self.cells]
    }
}

/// In which cells each move can be made, and how grids turn with the board.
pub struct Geometry {
    pub board: Board,
    /// The first allows every cell.
    masks: Grids,
    /// By origin and target: the mask of the cells with no king between the two.
    clear_paths: Vec<u16>,
    /// For each colour and direction: the shift, and the mask of the cells in which the king stays on the board.
    king_steps: [Vec<(isize, usize)>; 2],
    /// For each symmetry, the number of each square's image.
    images: [Vec<usize>; 8],
}

impl Geometry {
    pub fn new(board: Board) -> Self {
        // Each mask is the squares allowed to White's king and to Black's.
        let mut allowed = vec![[board.squares(); 2]];
        let mut number_of = |mask: [Bitboard; 2]| {
            allowed.iter().position(|&known| known == mask).unwrap_or_else(|| {
                allowed.push(mask);
                allowed.len() - 1
            })
        };
        let paths = board.squares().into_iter().flat_map(|from| board.squares().into_iter().map(move |to| (from, to)));
        let clear_paths = paths.map(|(from, to)| number_of([board.squares() & !attacks::between(from, to); 2]) as u16);
        let clear_paths = clear_paths.collect();
        let king_steps = Color::ALL.map(|side| {
            let steps = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)].map(|(files, ranks)| {
                let mut mask = [board.squares(); 2];
                let may_step = |from: &Square| board.step(*from, files, ranks).is_some();
                mask[side.index()] = board.squares().into_iter().filter(may_step).collect();
                let stride = if side == Color::White { board.square_count() } else { 1 };
                (isize::from(ranks * board.files() as i8 + files) * stride as isize, number_of(mask))
            });
            steps.to_vec()
        });
        let mut masks = Grids::new(board, allowed.len());
        for (number, &[whites, blacks]) in allowed.iter().enumerate() {
            for (white, black) in whites.into_iter().flat_map(|white| blacks.into_iter().map(move |b| (white, b))) {
                masks.get_mut(number)[cell(board, Color::White, white, black)] = u8::MAX;
            }
        }
        let images_under = |symmetry| {
            board
                .squares()
                .into_iter()
                .map(move |from| board.number_of(board.image(from, symmetry % board.symmetries())))
        };
        let images = std::array::from_fn(|symmetry| images_under(symmetry as u8).collect());
        Self { board, masks, clear_paths, king_steps, images }
    }

    #[inline(always)]
    pub fn clear_path(&self, from: Square, to: Square) -> &[u8] {
        self.masks.get(self.clear_paths[cell(self.board, Color::White, from, to)].into())
    }

    #[inline(always)]
    pub fn king_steps(&self, side: Color) -> impl Iterator<Item = (isize, &[u8])> {
        self.king_steps[side.index()].iter().map(|&(shift, mask)| (shift, self.masks.get(mask)))
    }

    /// Fills `grid` from `image`, the grid of the same men under `symmetry`.
    #[inline(always)]
    pub fn turn_back(&self, image: &[u8], symmetry: u8, grid: &mut [u8]) {
        let (squares, last) = (self.board.square_count(), self.board.square_count() - 1);
        let images = &self.images[usize::from(symmetry)][..squares];
        for (row, white) in grid.chunks_exact_mut(squares).zip(images) {
            let image_row = &image[white * squares..][..squares];
            for (cell, &black) in row.iter_mut().zip(images) {
                *cell = image_row[black.min(last)];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worths_step_and_rank_as_values_do() {
        for cell in 1..u8::MAX {
            assert_eq!(worth(value(cell)), cell);
            assert!(value(cell).before_move() < value(cell + 1).before_move());
            assert!(cell == DRAW - 1 || value(before_move(cell)) == value(cell).before_move(), "{cell}");
        }
        assert_eq!(value(before_move(ILLEGAL)), TableValue::Loss(0));
    }
}
