//! Why a game ended, in the words that scripts written for cutechess-cli look for.

use std::fmt;

use super::engine::Fault;
use crate::chess::pgn::GameResult;
use crate::chess::{Color, Outcome};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Rules(Outcome),
    Adjudicated { winner: Option<Color> },
    MoveLimit,
    Forfeit { loser: Color, fault: Fault },
}

impl Termination {
    pub fn result(&self) -> GameResult {
        match *self {
            Self::Rules(outcome) => outcome.into(),
            Self::Adjudicated { winner } => winner.map_or(GameResult::Draw, GameResult::Win),
            Self::MoveLimit => GameResult::Draw,
            Self::Forfeit { loser, .. } => GameResult::Win(!loser),
        }
    }

    /// The side whose engine broke down, after which a match goes on only with `-recover`.
    pub fn crashed_side(&self) -> Option<Color> {
        match self {
            Self::Forfeit { loser, fault: Fault::Disconnected(_) | Fault::Stalled(_) | Fault::Flooded(_) } => {
                Some(*loser)
            }
            _ => None,
        }
    }

    /// The value of the PGN tag `Termination`.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::Rules(_) => "normal",
            Self::Adjudicated { .. } | Self::MoveLimit => "adjudication",
            Self::Forfeit { fault, .. } => match fault {
                Fault::Overstepped(_) => "time forfeit",
                Fault::IllegalMove(_) => "illegal move",
                Fault::Disconnected(_) => "abandoned",
                Fault::Stalled(_) => "stalled connection",
                Fault::Flooded(_) => "rules infraction",
            },
        }
    }
}

/// The kind of ending, then any details after a colon.
impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rules(Outcome::Checkmate { winner }) => write!(f, "{winner} mates"),
            Self::Rules(Outcome::Stalemate) => f.write_str("Draw by stalemate"),
            Self::Rules(Outcome::InsufficientMaterial) => f.write_str("Draw by insufficient mating material"),
            Self::Rules(Outcome::FiftyMoves) => f.write_str("Draw by fifty moves rule"),
            Self::Rules(Outcome::Repetition) => f.write_str("Draw by 3-fold repetition"),
            Self::Adjudicated { winner: Some(winner) } => write!(f, "{winner} wins by adjudication"),
            Self::Adjudicated { winner: None } => f.write_str("Draw by adjudication"),
            Self::MoveLimit => f.write_str("Draw by adjudication: maximal game length"),
            Self::Forfeit { loser, fault: Fault::Stalled(how) } => write!(f, "{loser}'s connection stalls: {how}"),
            Self::Forfeit { loser, fault } => write!(f, "{loser} {fault}"),
        }
    }
}
