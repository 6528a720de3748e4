//! Whether a position ends the game, and with what result. Every layer asks here but the proofs' checker, which
//! keeps its own copy to stay independent. [`Game`](super::Game) adds repetition, which needs the history.

use super::PieceKind::{Bishop, King, Knight, Pawn, Queen};
use super::{Bitboard, Color, Position};

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that mates.
        winner: Color,
    },
    /// It has no move and is not in check.
    Stalemate,
    /// No series of moves can mate.
    InsufficientMaterial,
    /// A hundred plies have passed with no capture or pawn move.
    FiftyMoves,
    /// The position stands for the third time.
    Repetition,
}

impl Outcome {
    /// None for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// Whether nobody has won. Otherwise the side to move has lost.
    #[inline(always)]
    pub(crate) fn is_draw(self) -> bool {
        !matches!(self, Self::Checkmate { .. })
    }

    /// The result as PGN writes it.
    pub fn result(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The rule, in a few words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "fifty-move rule",
            Self::Repetition => "threefold repetition",
        }
    }
}

impl Position {
    /// The plies with no capture or pawn move that draw a game.
    pub(crate) const FIFTY_MOVE_PLIES: u32 = 100;

    /// How the rules end the game here, by every rule but repetition. Mate outranks every draw.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.legal_moves().is_empty() { Some(self.outcome_without_moves()) } else { self.draw_by_rule() }
    }

    /// The outcome, for a caller that has found no legal move.
    #[inline(always)]
    pub(crate) fn outcome_without_moves(&self) -> Outcome {
        if self.in_check() { Outcome::Checkmate { winner: !self.side_to_move() } } else { Outcome::Stalemate }
    }

    /// The outcome, if a draw rule ends the game. Unlike [`outcome`](Self::outcome), it is quick enough for every node
    /// of a search, which finds out for itself when there is no move.
    #[inline(always)]
    pub(crate) fn outcome_before_moves(&self) -> Option<Outcome> {
        self.draw_by_rule().and_then(|draw| if self.in_check() { self.outcome() } else { Some(draw) })
    }

    #[inline(always)]
    fn draw_by_rule(&self) -> Option<Outcome> {
        if self.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else {
            (self.plies_before_draw() == 0).then_some(Outcome::FiftyMoves)
        }
    }

    /// The plies left before the fifty-move rule draws, unless one is a capture or a pawn move.
    #[inline(always)]
    pub(crate) fn plies_before_draw(&self) -> u32 {
        Self::FIFTY_MOVE_PLIES.saturating_sub(self.halfmove_clock())
    }

    /// Whether the side to move is checkmated.
    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_moves().is_empty()
    }

    /// Whether no series of moves can mate: a lone minor piece, or only bishops of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.of_kind(Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.of_kind(Knight), self.of_kind(Bishop));
        let dark_bishops = bishops & Bitboard::DARK_SQUARES;
        !(knights | bishops).has_many() || knights.is_empty() && (dark_bishops.is_empty() || dark_bishops == bishops)
    }

    /// Whether a side has the men to mate, with any help from the other. If not, it cannot win on time.
    pub fn can_mate(&self, color: Color) -> bool {
        let [ours, theirs] = [color, !color].map(|side| self.of_color(side) & !self.of_kind(King));
        let (knights, bishops) = (self.of_kind(Knight), self.of_kind(Bishop));
        if ours.is_empty() {
            false
        } else if ours == ours & knights {
            // The king must be hemmed in by a man of its own, and a queen there would take the knight.
            ours.has_many() || (theirs & !self.of_kind(Queen)).any()
        } else if ours == ours & bishops {
            // A rook or a queen that hems the king in can always block.
            let has_both_colors = (bishops & Bitboard::DARK_SQUARES).any() && (bishops & !Bitboard::DARK_SQUARES).any();
            has_both_colors || (knights | self.of_kind(Pawn)).any()
        } else {
            true
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_can_mate_with_a_minor_piece_only_if_the_other_can_hem_its_king_in() {
        let cases = [
            ("5", "5", false),
            ("q4", "5", false),
            ("5", "P4", true),
            ("5", "R4", true),
            ("5", "N4", false),
            ("5", "NN3", true),
            ("5", "NB3", true),
            ("q4", "N4", false),
            ("r4", "N4", true),
            ("b4", "N4", true),
            ("5", "B1B2", false),
            ("5", "BB3", true),
            ("r4", "B4", false),
            ("b4", "B4", false),
            ("1b3", "B4", true),
            ("n4", "B4", true),
            ("p4", "B4", true),
        ];
        for (black, white, expected) in cases {
            let position = Position::from_fen(&format!("k4/{black}/5/{white}/2K2 b")).unwrap();
            assert_eq!(position.can_mate(Color::White), expected, "{white} against {black}");
        }
    }
}
