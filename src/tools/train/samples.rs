//! A position to learn from, packed small.

use crate::chess::{Bitboard, Board, Color, Piece, Position, Square};
use crate::engine::eval::nnue::inputs::View;

/// No game from the start position has more.
pub const MAX_MEN: usize = 32;

/// A position with its target, small enough for tens of millions to fit in memory.
#[derive(Clone, Copy)]
pub struct TrainingSample {
    occupied: Bitboard,
    /// Their pieces in order, two to a byte.
    pieces: [u8; MAX_MEN / 2],
    /// White's and Black's.
    kings: [Square; 2],
    side_to_move: Color,
    /// The points that the side to move can expect, with `u16::MAX` for a whole one.
    target: u16,
}

/// The inputs that are on, as the side to move sees them and as the other side does.
pub struct Inputs {
    by_side: [[u16; MAX_MEN]; 2],
    pub men: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn of_side(&self, side: usize) -> &[u16] {
        &self.by_side[side][..self.men]
    }
}

impl TrainingSample {
    pub fn new(position: &Position, target: f32) -> Self {
        let mut pieces = [0; MAX_MEN / 2];
        for (man, (_, piece)) in position.placement().enumerate() {
            pieces[man / 2] |= (piece.index() as u8) << (man % 2 * 4);
        }
        let kings = Color::ALL.map(|side| position.king(side));
        let target = (target * f32::from(u16::MAX)).round() as u16;
        Self { occupied: position.occupied(), pieces, kings, side_to_move: position.side_to_move(), target }
    }

    #[inline(always)]
    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }

    /// With `mirrored`, those of the mirror image, which differ if a king is on the middle file.
    #[inline(always)]
    pub fn inputs(&self, board: Board, mirrored: bool) -> Inputs {
        let view = |side: Color| {
            let king = self.kings[side.index()];
            let view = View::new(board, side, king);
            View { mirrored: view.mirrored || mirrored && 2 * king.file() + 1 == board.size(), ..view }
        };
        let views = [view(self.side_to_move), view(!self.side_to_move)];
        let mut inputs = Inputs { by_side: [[0; MAX_MEN]; 2], men: self.occupied.len() as usize };
        for (man, square) in self.occupied.into_iter().enumerate() {
            let piece = Piece::ALL[usize::from(self.pieces[man / 2] >> (man % 2 * 4) & 15)];
            for (inputs, view) in inputs.by_side.iter_mut().zip(views) {
                inputs[man] = view.input(Some(piece), square) as u16;
            }
        }
        inputs
    }
}
