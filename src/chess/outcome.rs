//! The ways in which the rules end a game.

use super::Color;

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
