//! One position to learn from.

use crate::chess::{Bitboard, Board, Color, Piece, Position, Square};
use crate::engine::eval::nnue::inputs::{InputMap, View};

/// Chess has no more. A position of a crowded variant is left out until it is down to this.
pub const MAX_MEN: usize = 32;

/// A position with its target.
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

/// The inputs that are on.
pub struct Inputs {
    /// For each man, as the side to move sees it and as the other side does.
    rows: [[u16; 2]; MAX_MEN],
    pub men: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn rows(&self) -> &[[u16; 2]] {
        &self.rows[..self.men]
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
            View { mirrored: view.mirrored || mirrored && 2 * king.file() + 1 == board.files(), ..view }
        };
        let (map, views) = (InputMap::of(board), [view(self.side_to_move), view(!self.side_to_move)]);
        let mut inputs = Inputs { rows: [[0; 2]; MAX_MEN], men: self.occupied.len() as usize };
        for (man, square) in self.occupied.into_iter().enumerate() {
            let piece = Piece::ALL[usize::from(self.pieces[man / 2] >> (man % 2 * 4) & 15)];
            inputs.rows[man] = views.map(|view| map.input(view, Some(piece), square) as u16);
        }
        inputs
    }
}
