//! The variants by name: each is a board and a start position.

use std::fmt;
use std::str::FromStr;

use super::Board;

/// A board and a start position. It parses from its name and prints as that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The HP-41C's game: Gardner's array, mirrored.
    #[default]
    HpMini,
    /// Martin Gardner's 5x5 chess.
    Gardner,
    /// 6x6, with no bishops.
    LosAlamos,
    /// Standard chess.
    Chess,
}

/// A name that no variant has. Its text lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant '{0}'; the variants are hpmini, gardner (or 5x5+0_fairy), losalamos and chess (or standard)")]
pub struct UnknownVariant(String);

impl Variant {
    /// From the smallest board to the largest.
    pub const ALL: [Self; 4] = [Self::HpMini, Self::Gardner, Self::LosAlamos, Self::Chess];

    /// The variant's name, then the aliases by which GUIs know it.
    pub(crate) const fn names(self) -> &'static [&'static str] {
        match self {
            Self::HpMini => &["hpmini"],
            Self::Gardner => &["gardner", "5x5+0_fairy"],
            Self::LosAlamos => &["losalamos"],
            Self::Chess => &["chess", "standard"],
        }
    }

    /// Its value of `UCI_Variant`.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The board that it is played on.
    pub const fn board(self) -> Board {
        match self {
            Self::HpMini | Self::Gardner => Board::Five,
            Self::LosAlamos => Board::Six,
            Self::Chess => Board::Eight,
        }
    }

    pub(crate) const fn start_fen(self) -> &'static str {
        match self {
            Self::HpMini => "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1",
            Self::Gardner => "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1",
            Self::LosAlamos => "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1",
            Self::Chess => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        }
    }

    /// The variants played on `board`, the usual one first.
    pub(crate) fn played_on(board: Board) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |variant| variant.board() == board)
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        Self::ALL
            .into_iter()
            .find(|variant| variant.names().iter().any(|name| name.eq_ignore_ascii_case(text.trim())))
            .ok_or_else(|| UnknownVariant(text.to_owned()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
