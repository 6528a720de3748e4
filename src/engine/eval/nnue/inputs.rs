//! How a position is shown to the network.

use crate::chess::{Board, Color, PerShape, Piece, Square};

/// The output layer has a set of weights for each of these stages of the game.
pub const BUCKETS: usize = 6;

/// One input for each piece on each square. The row of biases comes next, and has this number.
pub const fn count(board: Board) -> usize {
    Piece::COUNT * board.square_count()
}

/// Stands for an empty square. Its row, which follows the biases, is all zeros.
pub const fn none(board: Board) -> usize {
    count(board) + 1
}

/// The inputs and the buckets of one shape of board.
#[derive(Debug)]
pub struct InputMap {
    /// By side, mirroring, piece or none, and square.
    inputs: [[[[u16; 64]; Piece::COUNT + 1]; 2]; 2],
    /// By the number of men.
    buckets: [u8; 65],
}

impl InputMap {
    pub fn of(board: Board) -> &'static Self {
        static BY_SHAPE: PerShape<InputMap> = PerShape::new();
        BY_SHAPE.get(board, Self::new)
    }

    fn new(board: Board) -> Self {
        let mut inputs = [[[[none(board) as u16; 64]; Piece::COUNT + 1]; 2]; 2];
        let all = (0..Piece::COUNT).flat_map(|piece| board.squares().into_iter().map(move |square| (piece, square)));
        for (input, (piece, square)) in (0..).zip(all) {
            for (side, square) in [square, board.flip_rank(square)].into_iter().enumerate() {
                inputs[side][0][piece ^ side][square.index()] = input;
                inputs[side][1][piece ^ side][board.flip_file(square).index()] = input;
            }
        }
        Self { inputs, buckets: std::array::from_fn(|men| bucket(board, men).min(BUCKETS - 1) as u8) }
    }

    #[inline(always)]
    pub fn input(&self, view: View, piece: Option<Piece>, square: Square) -> usize {
        let piece = piece.map_or(Piece::COUNT, Piece::index);
        self.inputs[view.side.index()][usize::from(view.mirrored)][piece][square.index()].into()
    }

    #[inline(always)]
    pub fn bucket(&self, men: usize) -> usize {
        self.buckets[men].into()
    }
}

fn bucket(board: Board, men: usize) -> usize {
    const ON_5X5: [u8; 17] = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5];
    match board.shape() {
        (5, 5) => ON_5X5[men.min(ON_5X5.len() - 1)].into(),
        (6, 6) => men.saturating_sub(1) / 4,
        (8, 8) => men.saturating_sub(3) / 5,
        (files, _) => men.saturating_sub(3) * BUCKETS / (4 * usize::from(files) - 3),
    }
}

/// One side's way of looking at the board: as White, with its king on the left half or the middle
/// file. So both colours, both wings and mirrored arrays share what the network has learnt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub side: Color,
    pub mirrored: bool,
}

impl View {
    #[inline(always)]
    pub fn new(board: Board, side: Color, king: Square) -> Self {
        Self { side, mirrored: king.file() > (board.files() - 1) / 2 }
    }
}
