//! The symmetries of a board, and the placements of two kings that differ under them.

use crate::chess::{Board, PerShape, Square};

/// Where one symmetry takes each square, as a number among the squares of the board alone.
pub type Mapping = [u8; 64];

/// How to turn the board so that two kings stand as the tables store them.
#[derive(Clone, Copy, Default)]
pub struct Orientation {
    /// The kings' place in [`Symmetries::king_pairs`].
    pub pair: u16,
    /// Two mappings that do it. They differ only for kings that stand on an axis of symmetry.
    pub mappings: [u8; 2],
}

pub struct Symmetries {
    /// The identity comes first.
    pub mappings: Vec<Mapping>,
    /// The squares by their numbers.
    pub squares: Vec<Square>,
    /// White's and Black's king: the lowest of each set of placements that are images of each other.
    pub king_pairs: Vec<[Square; 2]>,
    orientations: Vec<Orientation>,
}

impl Symmetries {
    /// The first `count` of the board's symmetries: one, two or all.
    pub fn of(board: Board, count: u8) -> &'static Self {
        static KNOWN: [PerShape<Symmetries>; 3] = [const { PerShape::new() }; 3];
        KNOWN[usize::from(count.min(3) - 1)].get(board, |board| Self::new(board, count))
    }

    fn new(board: Board, count: u8) -> Self {
        let squares: Vec<Square> = board.squares().into_iter().collect();
        let mut mappings = vec![[0; 64]; count.into()];
        for (symmetry, mapping) in (0..).zip(&mut mappings) {
            for &square in &squares {
                let image = board.image(square, symmetry);
                mapping[square.index()] = board.number_of(image) as u8;
            }
        }
        let mut symmetries =
            Self { mappings, squares, king_pairs: Vec::new(), orientations: vec![Orientation::default(); 64 * 64] };
        for white in board.squares() {
            for black in board.squares().into_iter().filter(|&black| white.distance(black) > 1) {
                symmetries.orientations[white.index() * 64 + black.index()] = symmetries.orient([white, black], board);
            }
        }
        symmetries
    }

    /// Kings must come in rising order, so that each pair's lowest image is known before the others.
    fn orient(&mut self, kings: [Square; 2], board: Board) -> Orientation {
        let turned = |symmetry| kings.map(|king| board.image(king, symmetry));
        let symmetries = 0..self.mappings.len() as u8;
        let first = symmetries.clone().min_by_key(|&symmetry| turned(symmetry)).unwrap_or(0);
        let lowest = turned(first);
        let last = symmetries.rev().find(|&symmetry| turned(symmetry) == lowest).unwrap_or(first);
        let pair = if lowest == kings {
            self.king_pairs.push(kings);
            self.king_pairs.len() as u16 - 1
        } else {
            self.orientation(lowest[0], lowest[1]).pair
        };
        Orientation { pair, mappings: [first, last] }
    }

    /// For kings that do not touch.
    #[inline]
    pub fn orientation(&self, white: Square, black: Square) -> Orientation {
        self.orientations[white.index() * 64 + black.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn king_pairs_are_as_many_as_counting_gives() {
        let pairs = |board| [8, 2].map(|count| Symmetries::of(board, count).king_pairs.len());
        assert_eq!(pairs(Board::Five), [63, 234]);
        assert_eq!(pairs(Board::Eight), [462, 1806]);
    }
}
