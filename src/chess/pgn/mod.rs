//! Portable Game Notation. A [`PgnGame`] writes itself through `Display`; a [`PgnReader`] is fed lines.

mod draft;
mod notes;
mod reader;
mod tokens;
mod writer;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

pub(crate) use draft::infer_variant;
pub use reader::PgnError;
pub(crate) use reader::{PgnReader, ReadGame};
pub(crate) use tokens::is_tag_line;

use super::{Color, Game, Outcome, Variant};

/// The tags that every game has before `Result`, each with its value when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// The tags that are written from a game's other fields.
const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// Whether this is a tag that no game has twice.
fn is_standard_tag(name: &str) -> bool {
    ROSTER.iter().map(|(known, _)| known).chain(&DERIVED_TAGS).any(|known| known.eq_ignore_ascii_case(name))
}

/// A game with what PGN says about it. It prints as PGN.
///
/// ```
/// # use pentachess::*;
/// let mut game = Game::new(Variant::Gardner);
/// game.play(game.position().parse_move("d3")?)?;
/// assert!(PgnGame::new(game).to_string().ends_with("1. d3 *\n\n"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// Names and values in order. `Result`, `Variant`, `SetUp` and `FEN` are written from the other fields instead.
    pub tags: Vec<(String, String)>,
    /// The main line.
    pub game: Game,
    /// The comment before the first move; empty for none.
    pub preface: String,
    /// The comment after each move; empty or missing for none.
    pub comments: Vec<String>,
    /// As the text gives it, which need not follow from the moves.
    pub result: GameResult,
    pub(crate) glyphs: BTreeMap<usize, Vec<u8>>,
    pub(crate) variations: BTreeMap<usize, Vec<PgnGame>>,
}

impl PgnGame {
    /// A game with no tags or comments, and the result that the rules give it.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert_eq!(PgnGame::new(Game::new(Variant::Gardner)).result, GameResult::Unknown);
    /// ```
    pub fn new(game: Game) -> Self {
        Self { result: game.outcome().map_or(GameResult::Unknown, GameResult::from), ..Self::unjudged(game) }
    }

    fn unjudged(game: Game) -> Self {
        let (tags, preface, comments, glyphs, variations) = Default::default();
        Self { tags, game, preface, comments, result: GameResult::Unknown, glyphs, variations }
    }

    /// The games in a text. A bad one gives an error, and the next is read as usual. `variant` serves for
    /// those whose tags name neither a variant nor a position.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut games = PgnGame::parse_all("1. d3 exd3 *\n1. d9 *", Some(Variant::Gardner));
    /// assert_eq!(games.next().unwrap()?.game.moves().len(), 2);
    /// assert_eq!(games.next().unwrap().unwrap_err().line, 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn parse_all(text: &str, variant: Option<Variant>) -> impl Iterator<Item = Result<Self, PgnError>> {
        let mut reader = PgnReader::new(variant);
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let mut lines = (1..).zip(lines).map(Some).chain([None]);
        std::iter::from_fn(move || {
            loop {
                if let Some(read) = reader.next_game() {
                    return Some(read.map(|read| read.pgn));
                }
                match lines.next()? {
                    Some((number, line)) => reader.push_line(number, line),
                    None => reader.finish(),
                }
            }
        })
    }

    /// The value of a tag, whatever the case of its name.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut pgn = PgnGame::new(Game::new(Variant::Gardner));
    /// pgn.set_tag("White", "pentachess");
    /// assert_eq!(pgn.tag("white"), Some("pentachess"));
    /// ```
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Adds or replaces a tag. When it is written, all but letters, digits and hyphens in the name become
    /// underscores, and control characters in the value become spaces.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut pgn = PgnGame::new(Game::new(Variant::Gardner));
    /// pgn.set_tag("White", "pentachess");
    /// assert!(pgn.to_string().contains("[White \"pentachess\"]"));
    /// ```
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }
}

/// How a game came out. It prints as PGN writes it.
///
/// ```
/// # use pentachess::*;
/// assert_eq!(GameResult::Win(Color::Black).to_string(), "0-1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side has won.
    Win(Color),
    /// Neither has.
    Draw,
    /// The game goes on, or its result is lost.
    Unknown,
}

impl GameResult {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        // Halves and dashes in Latin-1 arrive as the replacement character.
        match text.replace([char::REPLACEMENT_CHARACTER, '–'], "-").as_str() {
            "---" | "-:-" if text.starts_with(char::REPLACEMENT_CHARACTER) => Some(Self::Draw),
            "1-0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }
}

/// A text that is not a game's result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.40}' is not a result: 1-0, 0-1, 1/2-1/2 or *")]
pub struct UnknownResult(String);

impl FromStr for GameResult {
    type Err = UnknownResult;

    fn from_str(text: &str) -> Result<Self, UnknownResult> {
        Self::parse(text.trim()).ok_or_else(|| UnknownResult(text.to_owned()))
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
