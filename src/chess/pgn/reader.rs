//! Reading PGN a line at a time, as programs and people write it.

use std::collections::VecDeque;
use std::mem;

use super::draft::{Draft, Located};
use super::tokens::{Token, is_tag_line, next_token};
use super::{GameResult, PgnGame};
use crate::chess::Variant;

const MAX_GAME_BYTES: usize = 2 << 20;
const MAX_TAGS: usize = 256;

/// Why a game could not be read.
///
/// ```
/// # use pentachess::*;
/// assert_eq!(PgnGame::parse_all("\n1. Ke9", None).next().unwrap().unwrap_err().line, 2);
/// ```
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
    pub(crate) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

/// A game, and where it stood in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadGame {
    /// The line on which the game starts.
    pub line: usize,
    pub pgn: PgnGame,
    /// Whether a result closed the moves, which shows that the text was not cut short.
    pub is_closed: bool,
}

/// Turns lines into games. It keeps the main line with its comments, and skips variations and glyphs.
/// A bad game gives one error, and the next game is read as usual.
pub struct PgnReader {
    expected: Option<Variant>,
    current: PartialGame,
    ready: VecDeque<Result<ReadGame, PgnError>>,
}

/// The game being read.
#[derive(Default)]
struct PartialGame {
    first_line: Option<usize>,
    draft: Draft,
    bytes: usize,
    in_movetext: bool,
    after_blank_line: bool,
    /// The line on which an unclosed comment began.
    open_comment: Option<usize>,
    variation_depth: usize,
    variation_line: usize,
    error: Option<PgnError>,
}

impl PgnReader {
    /// A game's variant comes from its `Variant` tag, else from the board of its `FEN` tag, else it is the
    /// `expected` one. With none of these, it is the first variant in which all the moves are legal.
    pub fn new(expected: Option<Variant>) -> Self {
        Self { expected, current: PartialGame::default(), ready: VecDeque::new() }
    }

    pub fn push_line(&mut self, line: usize, text: &str) {
        if text.starts_with(['%', '#']) && self.current.open_comment.is_none() {
            return;
        }
        if self.starts_next_game(text) {
            self.finish();
        }
        self.current.count_bytes(line, text.len() + 1);
        let mut rest = self.current.continue_comment(text);
        while let Some((token, after)) = next_token(rest) {
            self.accept(line, token);
            rest = after;
        }
        self.current.after_blank_line = text.trim().is_empty();
    }

    /// Spoils the game being read, for a reason that only the caller can see.
    pub fn reject_game(&mut self, error: PgnError) {
        self.current.fail(error.line, error.cause);
    }

    /// Ends the game being read, as at the end of the text.
    pub fn finish(&mut self) {
        self.end_game(None);
    }

    /// The next game that has ended, if any has.
    pub fn next_game(&mut self) -> Option<Result<ReadGame, PgnError>> {
        self.ready.pop_front()
    }

    /// Tags end even a comment that was left open, and a book without tags starts each line with move 1.
    fn starts_next_game(&self, text: &str) -> bool {
        let PartialGame { draft, open_comment, variation_depth, .. } = &self.current;
        if open_comment.is_some() {
            return is_tag_line(text);
        }
        let first_move = text.trim_start().strip_prefix("1.");
        first_move.is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
            && draft.tags.is_empty()
            && !draft.moves.is_empty()
            && *variation_depth == 0
    }

    fn accept(&mut self, line: usize, token: Token) {
        if self.current.is_ended_by(&token) {
            self.finish();
        }
        match token {
            Token::Result(result) if self.current.variation_depth == 0 => self.end_game(Some(result)),
            token => self.current.add(line, token),
        }
    }

    fn end_game(&mut self, result: Option<GameResult>) {
        let mut game = mem::take(&mut self.current);
        if let Some(line) = game.open_comment {
            game.fail(line, "the comment that starts here has no closing '}'");
        } else if game.variation_depth > 0 {
            game.fail(game.variation_line, "the variation that starts here has no closing ')'");
        }
        if let Some(error) = game.error {
            self.ready.push_back(Err(error));
        } else if let Some(line) = game.first_line {
            let pgn = game.draft.into_game(result, self.expected);
            self.ready.push_back(pgn.map(|pgn| ReadGame { line, pgn, is_closed: result.is_some() }));
        }
    }
}

impl PartialGame {
    fn fail(&mut self, line: usize, cause: impl ToString) {
        self.error.get_or_insert_with(|| PgnError::new(line, cause));
    }

    fn count_bytes(&mut self, line: usize, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_GAME_BYTES {
            self.fail(line, format_args!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20));
        }
    }

    /// Takes the part of `text` that belongs to an open comment, and returns the rest.
    fn continue_comment<'a>(&mut self, text: &'a str) -> &'a str {
        if self.open_comment.is_none() {
            return text;
        }
        let closed = text.split_once('}');
        self.open_comment = self.open_comment.filter(|_| closed.is_none());
        let (comment, rest) = closed.unwrap_or((text, ""));
        self.add_comment(comment);
        rest
    }

    /// A tag starts the next game if it follows moves, or repeats a tag after a gap.
    fn is_ended_by(&self, token: &Token) -> bool {
        matches!(token, Token::Tag(name, _) if self.in_movetext || self.after_blank_line && self.draft.tag(name).is_some())
    }

    fn add(&mut self, line: usize, token: Token) {
        match token {
            Token::Tag(..) if self.draft.tags.len() == MAX_TAGS => {
                self.fail(line, format_args!("the game has more than {MAX_TAGS} tags"));
            }
            Token::Tag(name, value) => {
                // A comment before the tags is about the file, or the game before.
                if self.first_line.is_none() {
                    self.draft.preface.clear();
                }
                self.first_line.get_or_insert(line);
                self.draft.tags.push(Located { line, item: (name, value) });
            }
            Token::BrokenTag => self.fail(line, "a tag must have the form [Name \"value\"]"),
            Token::Comment(text) => self.add_comment(text),
            Token::OpenComment(text) => {
                self.open_comment = Some(line);
                self.add_comment(text);
            }
            Token::OpenVariation => {
                if self.variation_depth == 0 {
                    self.variation_line = line;
                }
                self.variation_depth += 1;
                self.in_movetext = true;
            }
            Token::CloseVariation if self.variation_depth == 0 => self.fail(line, "')' closes no variation"),
            Token::CloseVariation => self.variation_depth -= 1,
            Token::Move(text) => self.add_move(line, text),
            Token::Result(_) | Token::Filler => {}
        }
    }

    fn keeps_text(&self) -> bool {
        self.variation_depth == 0 && self.error.is_none()
    }

    fn add_move(&mut self, line: usize, text: String) {
        self.first_line.get_or_insert(line);
        self.in_movetext = true;
        if self.keeps_text() {
            self.draft.moves.push(Located { line, item: text });
            self.draft.comments.push(String::new());
        }
    }

    fn add_comment(&mut self, text: &str) {
        if !self.keeps_text() {
            return;
        }
        let comment = self.draft.comments.last_mut().unwrap_or(&mut self.draft.preface);
        for word in text.split_whitespace() {
            comment.extend([if comment.is_empty() { "" } else { " " }, word]);
        }
    }
}
