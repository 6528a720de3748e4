//! Hash keys that are the same for a position and its mirror images.

use crate::chess::{Board, Color, Piece, PieceKind, Position};

const SYMMETRIES: usize = 8;
/// With more men than this, a search seldom meets a mirror image.
const MAX_MEN: u32 = 6;

/// For each piece and square, its random number in every mirror image of the board.
pub struct SymmetricKeys {
    numbers: Box<[[[u64; SYMMETRIES]; 64]; Piece::COUNT]>,
    black_to_move: u64,
}

impl SymmetricKeys {
    pub fn new(board: Board) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers = Box::new([[[0; SYMMETRIES]; 64]; Piece::COUNT]);
        for of_piece in numbers.iter_mut() {
            let plain: [u64; 64] = std::array::from_fn(|_| random.u64(..));
            for square in board.squares() {
                of_piece[square.index()] = std::array::from_fn(|symmetry| {
                    plain[board.image(square, symmetry as u8 % board.symmetries()).index()]
                });
            }
        }
        Self { numbers, black_to_move: random.u64(..) }
    }

    /// The least key of all the images of a position, or its usual key where it has no images.
    #[inline(always)]
    pub fn key(&self, position: &Position) -> u64 {
        if position.of_kind(PieceKind::Pawn).any()
            || position.has_castling_rights()
            || position.occupied().len() > MAX_MEN
        {
            return position.key();
        }
        let mut keys = [0; SYMMETRIES];
        for (square, piece) in position.placement() {
            let numbers = &self.numbers[piece.index()][square.index()];
            keys = std::array::from_fn(|symmetry| keys[symmetry] ^ numbers[symmetry]);
        }
        let turn = if position.side_to_move() == Color::Black { self.black_to_move } else { 0 };
        keys.into_iter().fold(u64::MAX, u64::min) ^ turn
    }
}
