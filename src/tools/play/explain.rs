//! Answers to questions about the position: `moves`, `attackers` and `why`.

use super::GameState;
use crate::chess::{Bitboard, Piece, Square};

/// Some text, and the squares to mark on the board above it.
pub struct Explanation {
    pub marked: Bitboard,
    pub text: String,
}

/// The legal moves of the piece on `origin`, or of all pieces.
pub fn legal_moves(state: &GameState, origin: Option<Square>) -> Explanation {
    let (position, notation) = (state.game.position(), state.notation());
    let mut moves = position.legal_moves();
    moves.retain(|mv| origin.is_none_or(|origin| origin == mv.from()));
    let text = match origin.map(|origin| (origin, position.piece_on(origin))) {
        None => format!("Legal moves: {}", notation.of_moves(position, &moves)),
        Some((origin, None)) => format!("There is no piece on {}.", notation.square(origin)),
        Some((origin, Some(piece))) if piece.color() != position.side_to_move() => {
            format!("It is not the turn of {}.", notation.pieces(position, origin.bit()))
        }
        Some((origin, Some(_))) => {
            format!(
                "Legal moves of {}: {}",
                notation.pieces(position, origin.bit()),
                notation.of_moves(position, &moves)
            )
        }
    };
    Explanation { marked: moves.iter().map(|mv| mv.to()).collect(), text }
}

/// A square is defended by the side that stands on it; an empty one by the person.
pub fn attackers(state: &GameState, square: Square) -> Explanation {
    let (position, notation) = (state.game.position(), state.notation());
    let defender = position.piece_on(square).map_or(state.person, Piece::color);
    let marked = position.attackers(square, position.occupied());
    let [attackers, defenders] =
        [!defender, defender].map(|side| notation.pieces(position, marked & position.of_color(side)));
    let name = notation.square(square);
    Explanation { marked, text: format!("Attackers of {name}: {attackers}\nDefenders of {name}: {defenders}") }
}

/// The check and every answer to it, if there is a check.
pub fn check(state: &GameState) -> Option<Explanation> {
    state.game.position().explain_check_in(state.notation()).map(|(text, marked)| Explanation { marked, text })
}
