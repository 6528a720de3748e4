//! A game with its tags, comments, glyphs and variations.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::chess::{Color, Game, Move, MoveError, Outcome, Position};

/// Variations within variations are read and written to this depth.
pub const MAX_DEPTH: usize = 64;
/// The tags that every game has before `Result`, each with its value when unknown.
pub const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// The tags that are written from a game's other fields.
const DERIVED_TAGS: [&str; 5] = ["Result", "Variant", DEFINITION_TAG, "SetUp", "FEN"];
/// It has the keys of a variant that is not built in.
pub const DEFINITION_TAG: &str = "VariantDefinition";

/// Whether this is a tag that no game has twice.
pub fn is_standard_tag(name: &str) -> bool {
    ROSTER.iter().map(|(known, _)| known).chain(&DERIVED_TAGS).any(|known| known.eq_ignore_ascii_case(name))
}

/// A game with what PGN says about it. It prints as PGN. A move is named by its `ply`, which counts from 0.
///
/// ```
/// # use pentachess::*;
/// let mut game = Game::new(Variant::Gardner);
/// let safer = game.position().parse_move("b3")?;
/// game.play(game.position().parse_move("d3")?)?;
///
/// let mut pgn = PgnGame::new(game);
/// pgn.set_tag("White", "pentachess");
/// pgn.add_glyph(0, 2);
/// pgn.add_variation(0, &[safer])?.comments = vec!["safer".to_owned()];
/// assert!(pgn.to_string().ends_with("1. d3 $2 (1. b3 {safer}) *\n\n"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// Names and values in order. `Result`, `Variant`, `VariantDefinition`, `SetUp` and `FEN` are written from the other fields instead.
    pub tags: Vec<(String, String)>,
    /// The main line, up to its first null move. [`Self::replay`] gives all of it.
    pub game: Game,
    /// The comment before the first move; empty for none.
    pub preface: String,
    /// The comment after each move; empty or missing for none.
    pub comments: Vec<String>,
    /// As the text gives it, which need not follow from the moves.
    pub result: GameResult,
    /// What the user should know about how the game was read, such as that its variant is ambiguous.
    pub warnings: Vec<PgnError>,
    pub(crate) glyphs: BTreeMap<usize, Vec<u8>>,
    pub(crate) variations: BTreeMap<usize, Vec<PgnGame>>,
    /// The moves from the first null move on, each with the position before it.
    pub(crate) from_null_move: Vec<(Position, Option<Move>)>,
}

impl PgnGame {
    /// A game with no tags or comments, and the result that the rules give it.
    pub fn new(game: Game) -> Self {
        Self { result: game.outcome().map_or(GameResult::Unknown, GameResult::from), ..Self::without_result(game) }
    }

    pub(super) fn without_result(game: Game) -> Self {
        let (tags, preface, comments, warnings, glyphs, variations, from_null_move) = Default::default();
        let result = GameResult::Unknown;
        Self { tags, game, preface, comments, result, warnings, glyphs, variations, from_null_move }
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Adds or replaces a tag. When it is written, all but letters, digits and hyphens in the name become
    /// underscores, and control characters in the value become spaces.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }

    /// Each move of the main line with the position in which it was played. `None` is a null move, with which
    /// annotators pass the turn to show a threat.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Option<Move>)> {
        self.game.replay().map(|(before, mv)| (before, Some(mv))).chain(self.after_game().iter().copied())
    }

    /// How many moves [`Self::replay`] gives.
    pub fn plies(&self) -> usize {
        self.game.moves().len() + self.after_game().len()
    }

    /// The position at the end of the main line.
    pub fn end(&self) -> Position {
        match self.after_game().last() {
            None => *self.game.position(),
            Some((before, Some(mv))) => before.after(*mv),
            Some((before, None)) => before.pass().expect("`push` checked the null move"),
        }
    }

    /// The game is a public field, and may have changed since a null move was added.
    fn after_game(&self) -> &[(Position, Option<Move>)] {
        let fits = self.from_null_move.first().is_some_and(|(before, _)| before == self.game.position());
        if fits { &self.from_null_move } else { &[] }
    }

    /// Adds a legal move to the main line, or for `None` a null move, which a side in check may not make.
    pub fn push(&mut self, mv: Option<Move>) -> Result<(), MoveError> {
        self.from_null_move.truncate(self.after_game().len());
        match (mv, self.end()) {
            (Some(mv), _) if self.from_null_move.is_empty() => return self.game.play(mv),
            (_, end) if mv.map_or(!end.in_check(), |mv| end.is_legal(mv)) => self.from_null_move.push((end, mv)),
            _ => return Err(MoveError::Illegal),
        }
        Ok(())
    }

    /// The numeric annotation glyphs (NAGs) of a move. Signs are read as their numbers: `!` 1, `?` 2, `!!` 3,
    /// `??` 4, `!?` 5, `?!` 6, `=` 10, `+-` 18 and so on.
    pub fn glyphs(&self, ply: usize) -> &[u8] {
        self.glyphs.get(&ply).map_or(&[], Vec::as_slice)
    }

    /// Gives a glyph to a move, unless it has it.
    pub fn add_glyph(&mut self, ply: usize, glyph: u8) {
        if !self.glyphs(ply).contains(&glyph) {
            self.glyphs.entry(ply).or_default().push(glyph);
        }
    }

    pub(crate) fn remove_glyph(&mut self, ply: usize, glyph: u8) {
        self.glyphs.entry(ply).or_default().retain(|&known| known != glyph);
        if self.glyphs(ply).is_empty() {
            self.glyphs.remove(&ply);
        }
    }

    pub(crate) fn remove_variation(&mut self, ply: usize, place: usize) {
        self.variations.entry(ply).or_default().remove(place);
        if self.variations(ply).is_empty() {
            self.variations.remove(&ply);
        }
    }

    /// Whether it has only legal moves, and no note of any kind.
    pub(crate) fn is_bare(&self) -> bool {
        let has_no_comment = self.preface.is_empty() && self.comments.iter().all(String::is_empty);
        has_no_comment && self.glyphs.is_empty() && self.variations.is_empty() && self.after_game().is_empty()
    }

    /// The lines that could have been played in place of a move. Each is a game that starts in the position
    /// before that move, with comments, glyphs and variations of its own.
    pub fn variations(&self, ply: usize) -> &[Self] {
        self.variations.get(&ply).map_or(&[], Vec::as_slice)
    }

    /// Adds a line in place of a move, and returns it to be annotated in turn. Fails if there is no such move, or
    /// the line is illegal. A line with no move, or nested more than 64 deep, is not written.
    pub fn add_variation(&mut self, ply: usize, moves: &[Move]) -> Result<&mut Self, MoveError> {
        let before = match ply.checked_sub(self.game.moves().len()) {
            None => self.game.position_at(ply),
            Some(later) => self.after_game().get(later).map(|(before, _)| *before),
        };
        let mut line = Game::from_position(self.game.variant(), before.ok_or(MoveError::Illegal)?);
        moves.iter().try_for_each(|&mv| line.play(mv))?;
        Ok(self.variations.entry(ply).or_default().push_mut(Self::without_result(line)))
    }
}

/// A problem in a text of games.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PgnError {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl PgnError {
    pub(super) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

/// How a game came out. It prints as PGN writes it, and also parses from spellings such as `½-½` and `1:0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side has won.
    Win(Color),
    /// Neither has.
    Draw,
    /// The game goes on, or its result is lost.
    Unknown,
}

/// A text that is not a game's result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.40}' is not a result: 1-0, 0-1, 1/2-1/2 or *")]
pub struct UnknownResult(String);

impl GameResult {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" | "1–0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0–1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½:½" | "0.5-0.5" | "0.5–0.5" => {
                Some(Self::Draw)
            }
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }
}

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
