//! Portable Game Notation. A [`PgnGame`] writes itself through `Display`; a [`PgnReader`] is fed lines.

mod draft;
mod reader;
mod tokens;
mod writer;

use std::fmt;

pub use draft::infer_variant;
pub use reader::{PgnError, PgnReader, ReadGame};

use super::{Color, Game, Outcome};

/// A game with what PGN says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PgnGame {
    /// Names and values in order. `Result`, `Variant`, `SetUp` and `FEN` are written from the other fields instead.
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// The comment before the first move; empty for none.
    pub preface: String,
    /// The comment after each move; empty or missing for none.
    pub comments: Vec<String>,
    pub result: GameResult,
}

impl PgnGame {
    /// A game with no tags or comments, and the result that the rules give it.
    pub fn new(game: Game) -> Self {
        let result = game.outcome().map_or(GameResult::Unknown, GameResult::from);
        Self { tags: Vec::new(), game, preface: String::new(), comments: Vec::new(), result }
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Adds or replaces a tag. The name is letters, digits and underscores; the value is any text.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }
}

/// How a game came out. It prints as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
    /// The game goes on, or its result is lost.
    Unknown,
}

impl GameResult {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}

#[cfg(test)]
mod tests;
