//! The two set games on 8x8 in which the person defends with a lone king.

use crate::chess::{Board, Color, Game, Piece, PieceKind, Position, Setup, Variant};
use crate::engine::classics::ARMY_FEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Exercise {
    /// The HP-67's game: White's whole army mates by move six
    Army,
    /// Queen and king, scattered at random, mate in the fewest moves
    Queen,
}

impl Exercise {
    pub const VARIANT: Variant = Variant::Chess;

    pub fn army() -> Position {
        Position::from_fen(ARMY_FEN).expect("the army's position is valid")
    }

    /// A queen and king that win against the lone king of `person`. A seed always gives the same position.
    pub fn scatter_queen(seed: u64, person: Color, to_move: Color) -> Position {
        let mut random = fastrand::Rng::with_seed(seed);
        let squares: Vec<_> = Board::Eight.squares().into_iter().collect();
        loop {
            let mut setup = Setup::new(Board::Eight);
            setup.side_to_move = to_move;
            for (color, kind) in [(!person, PieceKind::Queen), (!person, PieceKind::King), (person, PieceKind::King)] {
                setup.put(Piece::new(color, kind), squares[usize::from(random.u8(..64))]);
            }
            if let Some(position) = setup.validate().ok().filter(is_won) {
                return position;
            }
        }
    }

    /// A seed short enough to type again.
    pub fn fresh_seed() -> u64 {
        fastrand::u64(..1_000_000)
    }
}

/// The queen wins unless she is missing or falls at once, or the game is over already.
fn is_won(position: &Position) -> bool {
    Game::from_position(Exercise::VARIANT, *position).outcome().is_none()
        && position.legal_moves().into_iter().all(|mv| position.captured(mv).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scattering_has_three_pieces_and_a_queen_that_is_safe() {
        for seed in 0..2000 {
            let position = Exercise::scatter_queen(seed, Color::Black, Color::ALL[seed as usize % 2]);
            assert_eq!((position.occupied().len(), position.pieces(Color::White, PieceKind::Queen).len()), (3, 1));
            let moves = position.legal_moves();
            assert!(!moves.is_empty() && moves.iter().all(|&mv| position.after(mv).occupied().len() == 3));
        }
    }
}
