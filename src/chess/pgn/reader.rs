//! Reading PGN a line at a time, as programs and people write it.

use std::collections::VecDeque;
use std::mem;

use super::draft::{Draft, Hints, Located};
use super::tokens::{Token, is_tag_line, next_token};
use super::{GameResult, PgnGame, is_standard_tag};
use crate::chess::Variant;

const MAX_GAME_BYTES: usize = 2 << 20;
const MAX_TAGS: usize = 256;
/// So many lines of bare moves are enough to tell whether each is a game.
const LINES_TO_JUDGE: usize = 32;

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

/// Turns lines into games. A bad game gives one error, and the next game is read as usual.
pub struct PgnReader {
    hints: Hints,
    /// Whether the text has shown itself to be lists of bare moves, one to a line.
    is_one_to_a_line: bool,
    current: PartialGame,
    ready: VecDeque<Result<ReadGame, PgnError>>,
}

/// The game being read.
#[derive(Default)]
struct PartialGame {
    first_line: Option<usize>,
    draft: Draft,
    bytes: usize,
    plies: usize,
    lines: usize,
    /// Whether a tag, a move number or something left open ties its lines together.
    is_joined: bool,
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
        let hints = Hints { variant: expected, plies: usize::MAX };
        Self { hints, is_one_to_a_line: false, current: PartialGame::default(), ready: VecDeque::new() }
    }

    /// Cuts each game short, so that a bad move later in it does not matter.
    pub fn stop_after(&mut self, plies: usize) {
        self.hints.plies = plies;
    }

    pub fn push_line(&mut self, line: usize, text: &str) {
        if text.starts_with(['%', '#']) && self.current.open_comment.is_none() {
            return;
        }
        // Tags end even a comment that was left open.
        if self.current.open_comment.is_some() && is_tag_line(text) {
            self.finish();
        }
        self.current.count_bytes(line, text.len() + 1);
        let mut rest = self.current.continue_comment(line, text);
        while let Some((token, after)) = next_token(rest) {
            self.accept(line, token);
            rest = after;
        }
        let game = &mut self.current;
        game.after_blank_line = text.trim().is_empty();
        game.is_joined |= game.open_comment.is_some() || game.variation_depth > 0;
        game.lines += usize::from(game.plies > 0 && !game.after_blank_line);
        if !game.is_joined && (self.is_one_to_a_line || game.lines == LINES_TO_JUDGE && self.readings().0) {
            self.finish();
        }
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

    fn accept(&mut self, line: usize, token: Token) {
        if self.current.is_ended_by(line, &token) {
            self.finish();
        }
        match token {
            Token::Result(result) if self.current.variation_depth == 0 => self.end_game(Some(result)),
            token => self.current.add(line, token),
        }
    }

    /// Whether most lines of a game of bare moves are games of their own, and whether it is legal as a whole.
    fn readings(&self) -> (bool, bool) {
        let PartialGame { draft, is_joined: false, error: None, .. } = &self.current else { return (false, true) };
        let is_legal = |draft: &Draft, plies| draft.to_game(None, Hints { plies, ..self.hints }).is_ok();
        let lines = draft.lines().count();
        if lines < 2 {
            return (false, true);
        }
        let games = draft.lines().filter(|(_, line)| is_legal(line, self.hints.plies)).count();
        let is_whole = is_legal(draft, usize::MAX);
        (games == lines || !is_whole && 2 * games > lines, is_whole)
    }

    fn end_game(&mut self, result: Option<GameResult>) {
        let (are_apart, is_whole) = self.readings();
        let mut game = mem::take(&mut self.current);
        if let Some(line) = game.open_comment {
            game.fail(line, "the comment that starts here has no closing '}'");
        } else if game.variation_depth > 0 {
            game.fail(game.variation_line, "the variation that starts here has no closing ')'");
        } else if are_apart && is_whole && result.is_none() {
            let cause = "it is ambiguous whether these lines are one game or one each; end each game with *";
            game.fail(game.first_line.unwrap_or_default(), cause);
        }
        let read = |line, draft: &Draft, result: Option<GameResult>| {
            draft.to_game(result, self.hints).map(|pgn| ReadGame { line, pgn, is_closed: result.is_some() })
        };
        if let Some(error) = game.error {
            self.ready.push_back(Err(error));
        } else if are_apart && !is_whole {
            let last = game.draft.lines().last().map(|(line, _)| line);
            let games =
                game.draft.lines().map(|(line, draft)| read(line, &draft, result.filter(|_| last == Some(line))));
            self.ready.extend(games);
            self.is_one_to_a_line = true;
        } else {
            self.ready.extend(game.first_line.map(|line| read(line, &game.draft, result)));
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
    fn continue_comment<'a>(&mut self, line: usize, text: &'a str) -> &'a str {
        if self.open_comment.is_none() {
            return text;
        }
        let closed = text.split_once('}');
        self.open_comment = self.open_comment.filter(|_| closed.is_none());
        let (comment, rest) = closed.unwrap_or((text, ""));
        self.keep(line, Token::Comment(comment.to_owned()));
        rest
    }

    /// The next game starts at a tag that follows moves or comes again, and in a book without tags at move 1.
    fn is_ended_by(&self, line: usize, token: &Token) -> bool {
        match token {
            // Some programs give one game two of a tag such as `Annotator`.
            Token::Tag(name, _) if self.draft.tag(name).is_some() => {
                let opens_games = self.draft.tags[0].item.0.eq_ignore_ascii_case(name);
                self.in_movetext || self.after_blank_line || opens_games || is_standard_tag(name)
            }
            Token::Tag(..) => self.in_movetext,
            // Within a line, some people give Black's first move the number 1 too.
            Token::Number { is_first: true } if self.draft.tags.is_empty() && self.variation_depth == 0 => {
                self.plies > 1 || self.plies == 1 && self.draft.movetext.last().is_some_and(|last| last.line < line)
            }
            _ => false,
        }
    }

    fn add(&mut self, line: usize, token: Token) {
        match token {
            Token::Tag(..) if self.draft.tags.len() == MAX_TAGS => {
                self.fail(line, format_args!("the game has more than {MAX_TAGS} tags"));
            }
            Token::Tag(name, value) => {
                // A comment before the tags is about the file, or the game before.
                if self.first_line.is_none() {
                    self.draft.movetext.clear();
                }
                self.first_line.get_or_insert(line);
                self.draft.tags.push(Located { line, item: (name, value) });
                self.is_joined = true;
            }
            Token::BrokenTag => self.fail(line, "a tag must have the form [Name \"value\"]"),
            Token::OpenComment(text) => {
                self.open_comment = Some(line);
                self.keep(line, Token::Comment(text));
            }
            Token::OpenVariation => {
                if self.variation_depth == 0 {
                    self.variation_line = line;
                }
                self.variation_depth += 1;
                self.in_movetext = true;
                self.keep(line, token);
            }
            Token::CloseVariation if self.variation_depth == 0 => self.fail(line, "')' closes no variation"),
            Token::CloseVariation => {
                self.variation_depth -= 1;
                self.keep(line, token);
            }
            Token::Number { is_first: true } if self.plies > 1 && self.variation_depth == 0 => {
                self.fail(line, "move 1 comes again; give each game its own tags and result");
            }
            Token::Number { .. } => self.is_joined = true,
            Token::Move(..) => {
                self.first_line.get_or_insert(line);
                self.in_movetext = true;
                self.plies += usize::from(self.variation_depth == 0);
                self.keep(line, token);
            }
            Token::Comment(_) | Token::Glyphs(_) => self.keep(line, token),
            Token::Result(_) => {}
        }
    }

    fn keep(&mut self, line: usize, item: Token) {
        if self.error.is_none() {
            self.draft.movetext.push(Located { line, item });
        }
    }
}
