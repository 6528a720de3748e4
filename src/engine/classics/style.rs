//! Who plays: the main engine or one of the historical programs.

use std::fmt;
use std::str::FromStr;

use super::hp67::Hp67;
use super::mchess::Mchess;
use super::sc3::Sc3;
use crate::chess::Board;
use crate::engine::player::{Player, Request};

/// Who plays: the main engine or a historical program. It parses from its name and prints as that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// The main engine.
    #[default]
    Best,
    /// The HP-41C's 5x5 program.
    Mchess,
    /// The Single Chip Chess Computer, on any board.
    Sc3,
    /// The HP-67's mate of a lone king.
    Hp67,
}

/// A name that no style has. Its text lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown style '{0}'; the styles are Best, MCHESS, SC3 and HP67")]
pub struct UnknownStyle(String);

/// Why a historical program cannot answer a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfItsGame {
    #[error("MCHESS plays only on the 5x5 board, by Gardner's rules; playing as Best")]
    Mchess,
    #[error("HP67 plays only its own game, White's army against a lone king on 8x8; playing as Best")]
    Hp67,
}

impl Style {
    /// The main engine first.
    pub const ALL: [Self; 4] = [Self::Best, Self::Mchess, Self::Sc3, Self::Hp67];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Best => "Best",
            Self::Mchess => "MCHESS",
            Self::Sc3 => "SC3",
            Self::Hp67 => "HP67",
        }
    }

    /// The historical player for this one request, or `None` for the main engine.
    pub(crate) fn player_for(self, request: &Request) -> Result<Option<Box<dyn Player>>, OutOfItsGame> {
        Ok(Some(match self {
            Self::Best => return Ok(None),
            Self::Mchess if request.game.position().board() == Board::Five => Box::new(Mchess),
            Self::Mchess => return Err(OutOfItsGame::Mchess),
            Self::Sc3 => Box::new(Sc3),
            Self::Hp67 => Box::new(Hp67::for_request(request).ok_or(OutOfItsGame::Hp67)?),
        }))
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(text: &str) -> Result<Self, UnknownStyle> {
        let name = text.trim().replace('-', "");
        let named = Self::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(&name));
        named.ok_or_else(|| UnknownStyle(text.to_owned()))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
