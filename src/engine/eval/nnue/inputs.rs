//! How a position is shown to the network.

use crate::chess::{Board, Color, Piece, Square};

/// The output layer has a set of weights for each of these stages of the game.
pub const BUCKETS: usize = 6;

/// One input for each piece on each square. The row of biases comes next, and has this number.
pub const fn count(board: Board) -> usize {
    Piece::COUNT * (board.size() as usize).pow(2)
}

/// Stands for an empty square. Its row, which follows the biases, is all zeros.
pub const fn none(board: Board) -> usize {
    count(board) + 1
}

#[inline(always)]
pub fn bucket(board: Board, men: usize) -> usize {
    const ON_5X5: [u8; 17] = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5];
    match board {
        Board::Five => ON_5X5[men.min(ON_5X5.len() - 1)].into(),
        Board::Six => (men.saturating_sub(1) / 4).min(BUCKETS - 1),
        Board::Eight => (men.saturating_sub(3) / 5).min(BUCKETS - 1),
    }
}

/// By side, mirroring, piece or none, and square.
type InputTable = [[[[u16; 64]; Piece::COUNT + 1]; 2]; 2];

static TABLES: [InputTable; 3] = [table(Board::Five), table(Board::Six), table(Board::Eight)];

const fn table(board: Board) -> InputTable {
    let (size, squares) = (board.size(), count(board) / Piece::COUNT);
    let mut inputs = [[[[none(board) as u16; 64]; Piece::COUNT + 1]; 2]; 2];
    let mut input = 0;
    while input < count(board) {
        let (piece, place) = (input / squares, (input % squares) as u8);
        let square = Square::new(place % size, place / size);
        let (for_black, black_square) = (piece ^ 1, square.flip_rank(size));
        inputs[0][0][piece][square.index()] = input as u16;
        inputs[0][1][piece][square.flip_file(size).index()] = input as u16;
        inputs[1][0][for_black][black_square.index()] = input as u16;
        inputs[1][1][for_black][black_square.flip_file(size).index()] = input as u16;
        input += 1;
    }
    inputs
}

/// One side's way of looking at the board: as White, with its king on the left half or the middle
/// file. So both colours, both wings and both 5x5 variants share what the network has learnt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub board: Board,
    pub side: Color,
    pub mirrored: bool,
}

impl View {
    #[inline(always)]
    pub fn new(board: Board, side: Color, king: Square) -> Self {
        Self { board, side, mirrored: king.file() > (board.size() - 1) / 2 }
    }

    #[inline(always)]
    pub fn input(self, piece: Option<Piece>, square: Square) -> usize {
        let piece = piece.map_or(Piece::COUNT, Piece::index);
        TABLES[self.board.index()][self.side.index()][usize::from(self.mirrored)][piece][square.index()].into()
    }
}
