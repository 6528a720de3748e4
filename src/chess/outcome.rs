//! The ways in which the rules end a game.

use super::PieceKind::{Bishop, King, Knight, Pawn, Queen};
use super::{Bitboard, Color, Position};

/// How the rules end a game.
///
/// ```
/// # use pentachess::*;
/// assert_eq!(Game::from_fen(Variant::Gardner, "k4/2Q2/1K3/5/5 b")?.outcome(), Some(Outcome::Stalemate));
/// # Ok::<(), Error>(())
/// ```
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
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Outcome::Checkmate { winner: Color::Black }.winner(), Some(Color::Black));
    /// ```
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// The result as PGN writes it.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Outcome::Stalemate.result(), "1/2-1/2");
    /// ```
    pub fn result(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The rule, in a few words.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(Outcome::Repetition.reason(), "threefold repetition");
    /// ```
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
    /// Whether no series of moves can mate: a lone minor piece, or only bishops of one colour.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert!(Position::from_fen("k4/5/5/5/3NK w")?.has_insufficient_material());
    /// # Ok::<(), Error>(())
    /// ```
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
    ///
    /// ```
    /// # use pentachess::*;
    /// let position = Position::from_fen("kq3/5/5/5/3NK w")?;
    /// assert!(position.can_mate(Color::Black) && !position.can_mate(Color::White));
    /// # Ok::<(), Error>(())
    /// ```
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
