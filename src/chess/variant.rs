//! The variants by name: each is a board and a start position.

use std::fmt;
use std::str::FromStr;

use super::{Board, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// The HP-41C's game: Gardner's array, mirrored.
    #[default]
    HpMini,
    Gardner,
    LosAlamos,
    Chess,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant '{0}'; the variants are hpmini, gardner (or 5x5+0_fairy), losalamos and chess (or standard)")]
pub struct UnknownVariant(String);

impl Variant {
    pub const ALL: [Self; 4] = [Self::HpMini, Self::Gardner, Self::LosAlamos, Self::Chess];

    /// The variant's name, then the aliases by which GUIs know it.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::HpMini => &["hpmini"],
            Self::Gardner => &["gardner", "5x5+0_fairy"],
            Self::LosAlamos => &["losalamos"],
            Self::Chess => &["chess", "standard"],
        }
    }

    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    pub const fn board(self) -> Board {
        match self {
            Self::HpMini | Self::Gardner => Board::Five,
            Self::LosAlamos => Board::Six,
            Self::Chess => Board::Eight,
        }
    }

    pub const fn start_fen(self) -> &'static str {
        match self {
            Self::HpMini => "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1",
            Self::Gardner => "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1",
            Self::LosAlamos => "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1",
            Self::Chess => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        }
    }

    pub fn start_position(self) -> Position {
        Position::from_fen(self.start_fen()).expect("every start position is valid")
    }

    /// The variants played on `board`, the usual one first.
    pub fn played_on(board: Board) -> impl Iterator<Item = Self> {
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
