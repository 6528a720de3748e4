//! A variant: a name, a board with its rules, and a start position.

use std::fmt;

use crate::chess::interner::Interner;
use crate::chess::{Board, Position};

/// A board with its rules, and a start position. It prints as its name. A built-in one also parses from that, and
/// [`Variants`](super::Variants) has those of a user's file.
///
/// ```
/// # use pentachess::*;
/// let variant: Variant = "microchess".parse()?;
/// assert_eq!((variant.board().files(), variant.board().ranks()), (4, 5));
/// assert_eq!(Game::new(variant).position().legal_moves().len(), 11);
/// # Ok::<(), Error>(())
/// ```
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
    /// Any other.
    #[doc(hidden)]
    Defined(&'static Definition),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Definition {
    name: String,
    board: Board,
    start_fen: String,
}

static DEFINITIONS: Interner<Definition> = Interner::new();

impl Variant {
    /// The four that have a name in Rust, from the smallest board to the largest. [`Variants`](super::Variants) lists
    /// every built-in one.
    pub const ALL: [Self; 4] = [Self::HpMini, Self::Gardner, Self::LosAlamos, Self::Chess];

    pub(super) fn starting_at(name: &str, start: &Position) -> Self {
        let definition = Definition { name: name.to_owned(), board: start.board(), start_fen: start.fen() };
        let is_same = |variant: &Self| {
            variant.name().eq_ignore_ascii_case(name)
                && (variant.board(), variant.start_fen()) == (start.board(), &definition.start_fen)
        };
        Self::ALL.into_iter().find(is_same).unwrap_or_else(|| Self::Defined(DEFINITIONS.get(definition)))
    }

    /// A variant under whose rules a position stands: one that this process has read, or else a new one that starts there.
    pub(in crate::chess) fn having(position: &Position) -> Self {
        let read = DEFINITIONS.find(|definition| definition.board == position.board());
        read.map_or_else(|| Self::starting_at("custom", position), Self::Defined)
    }

    /// Its value of `UCI_Variant`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HpMini => "hpmini",
            Self::Gardner => "gardner",
            Self::LosAlamos => "losalamos",
            Self::Chess => "chess",
            Self::Defined(definition) => definition.name.as_str(),
        }
    }

    /// Its name, then the alias by which some GUIs know it.
    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let alias = match self {
            Self::Gardner => Some("5x5+0_fairy"),
            Self::Chess => Some("standard"),
            _ => None,
        };
        [self.name()].into_iter().chain(alias)
    }

    /// The board that it is played on, with its rules.
    pub const fn board(self) -> Board {
        match self {
            Self::HpMini | Self::Gardner => Board::Five,
            Self::LosAlamos => Board::Six,
            Self::Chess => Board::Eight,
            Self::Defined(definition) => definition.board,
        }
    }

    pub(crate) const fn start_fen(self) -> &'static str {
        match self {
            Self::HpMini => "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1",
            Self::Gardner => "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1",
            Self::LosAlamos => "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1",
            Self::Chess => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            Self::Defined(definition) => definition.start_fen.as_str(),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
