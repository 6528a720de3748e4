//! How a position is shown to the network.

use crate::chess::{Color, FiveByFive, Piece, Position, Rules, Square};

const SIZE: u8 = FiveByFive::SIZE;
const SQUARES: usize = FiveByFive::SQUARE_COUNT;

/// One input for each piece on each square.
pub const COUNT: usize = Piece::COUNT * SQUARES;
/// Stands for an empty square. Its row, which follows the biases, is all zeros.
pub const NONE: usize = COUNT + 1;
/// The output layer has a set of weights for each of these stages of the game.
pub const BUCKETS: usize = 6;

pub fn bucket(men: usize) -> usize {
    const BY_MEN: [u8; 17] = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5];
    BY_MEN[men.min(BY_MEN.len() - 1)].into()
}

/// One side's way of looking at the board: as White, with its king on the left half or the middle
/// file. So both colours and both 5x5 variants share what the network has learnt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub side: Color,
    pub mirrored: bool,
}

/// By side, mirroring, piece or none, and square.
static INPUTS: [[[[u16; 64]; Piece::COUNT + 1]; 2]; 2] = {
    let mut inputs = [[[[NONE as u16; 64]; Piece::COUNT + 1]; 2]; 2];
    let mut input = 0;
    while input < COUNT {
        let (piece, place) = (input / SQUARES, (input % SQUARES) as u8);
        let square = Square::new(place % SIZE, place / SIZE);
        let (for_black, black_square) = (piece ^ 1, square.flip_rank(SIZE));
        inputs[0][0][piece][square.index()] = input as u16;
        inputs[0][1][piece][square.flip_file(SIZE).index()] = input as u16;
        inputs[1][0][for_black][black_square.index()] = input as u16;
        inputs[1][1][for_black][black_square.flip_file(SIZE).index()] = input as u16;
        input += 1;
    }
    inputs
};

impl View {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        Self::with_king_on(side, position.king(side))
    }

    #[inline(always)]
    pub fn with_king_on(side: Color, king: Square) -> Self {
        Self { side, mirrored: king.file() > SIZE / 2 }
    }

    #[inline(always)]
    pub fn input(self, piece: Option<Piece>, square: Square) -> usize {
        let piece = piece.map_or(Piece::COUNT, Piece::index);
        INPUTS[self.side.index()][usize::from(self.mirrored)][piece][square.index()].into()
    }
}
