//! Finding where each game starts and ends, in PGN as programs and people write it.

use std::collections::VecDeque;
use std::mem;

use super::draft::{Draft, Place, Tag, Word};
use super::game::{GameResult, PgnError, is_standard_tag};
use super::tokens::{Token, is_tag_line, next_token};
use crate::chess::text::TextLine;
use crate::chess::{Game, Variant, without_label};

const MAX_GAME_BYTES: usize = 2 << 20;
const MAX_TAGS: usize = 256;
const MAX_LINES_OF_A_TAG: usize = 8;
/// So many lines of bare moves are enough to tell whether each is a game.
const LINES_TO_JUDGE: usize = 32;

/// Turns lines into drafts. A bad game gives one draft with an error, and the next game is read as usual.
#[derive(Default)]
pub struct Splitter {
    /// The variant of untagged games, if the user has given it.
    pub variant: Option<Variant>,
    /// Main lines are read no further than this.
    pub plies: Option<usize>,
    /// Whether the text has shown itself to be lists of bare moves, one to a line.
    is_one_to_a_line: bool,
    /// The lines of a tag that has not closed yet.
    open_tag: Vec<TextLine>,
    current: PartialGame,
    ready: VecDeque<Draft>,
    /// The last game that has ended waits here for the comments after it.
    last: Option<Draft>,
    /// The line on which it ended, until a blank line follows.
    last_line: Option<usize>,
}

/// The game being read.
#[derive(Default)]
struct PartialGame {
    draft: Draft,
    /// Whether it has more than comments.
    has_begun: bool,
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
}

impl Splitter {
    pub fn push_line(&mut self, line: TextLine) {
        if self.open_tag.is_empty() {
            return self.read_line(line, true);
        }
        let text = line.text.trim();
        if text.is_empty() || text.starts_with('[') || self.open_tag.len() == MAX_LINES_OF_A_TAG {
            self.give_up_tag();
            return self.read_line(line, true);
        }
        let may_close = text == "]" || text.contains("\"]");
        self.open_tag.push(line);
        let text = Vec::from_iter(self.open_tag.iter().map(|line| line.text.trim())).join(" ");
        if may_close && !has_broken_tag(&text) {
            let lines = mem::take(&mut self.open_tag);
            self.read_line(TextLine { text, end: lines[lines.len() - 1].end, ..lines[0] }, true);
        }
    }

    /// Reads a UCI `position` command as a whole game. `text` has lost the command's name.
    pub fn push_position_command(&mut self, line: &TextLine, text: &str) {
        if self.current.in_movetext {
            self.end_game(None);
        }
        let (place, text) = (Place { line: line.number, offset: line.start }, text.replace('\t', " "));
        let (start, moves) = text.split_once(" moves").unwrap_or((&text, ""));
        if !start.trim().eq_ignore_ascii_case("startpos") {
            self.accept(place, Token::Tag("FEN".to_owned(), start.trim().to_owned()), "");
        }
        self.begin(place);
        self.current.is_joined = true;
        moves.split_whitespace().for_each(|mv| self.accept(place, Token::Move(mv.to_owned(), Vec::new()), mv));
        self.end_game(Some(GameResult::Unknown));
    }

    /// Spoils the game being read, for a reason that only the caller can see.
    pub fn reject_game(&mut self, place: Place, cause: String) {
        self.begin(place);
        self.current.fail(place.line, cause);
    }

    /// The text has ended.
    pub fn finish(&mut self) {
        self.give_up_tag();
        self.end_game(None);
        let stray = self.current.draft.movetext.iter().find(|word| matches!(word.token, Token::Comment(_)));
        if let (Some(&Word { place, .. }), None) = (stray, &self.last) {
            self.reject_game(place, "this comment belongs to no game".to_owned());
            self.end_game(None);
        }
        self.give_comments_to_last();
        self.release_last();
    }

    /// No more text is at hand, so a game that has ended waits no longer for comments.
    pub fn pause(&mut self) {
        if self.current.open_comment.is_none() && self.last_line.is_some() {
            self.give_comments_to_last();
        }
        self.release_last();
    }

    /// The lines so far were the remarks of a file of positions.
    pub fn forget_comments(&mut self) {
        self.current = PartialGame::default();
    }

    pub fn next_draft(&mut self) -> Option<Draft> {
        self.ready.pop_front()
    }

    /// Where the text starts that is in no draft that has been handed out.
    pub fn offset(&self) -> Option<u64> {
        let current = Some(&self.current.draft).filter(|_| self.current.has_begun);
        let draft = self.ready.front().or(self.last.as_ref()).or(current).map(|draft| draft.place.offset);
        let comment = self.current.draft.movetext.first().map(|word| word.place.offset);
        draft.or(comment).or(self.open_tag.first().map(|line| line.start))
    }

    /// The lines were no tag, so they are read one by one.
    fn give_up_tag(&mut self) {
        mem::take(&mut self.open_tag).into_iter().for_each(|line| self.read_line(line, false));
    }

    fn read_line(&mut self, line: TextLine, may_open_tag: bool) {
        let text = line.text.as_str();
        if self.current.open_comment.is_some() {
            // Tags end even a comment that was left open.
            if is_tag_line(text) {
                self.end_game(None);
            }
        } else if text.starts_with(['%', '#']) {
            return;
        } else if let Some(command) = position_command(text) {
            return self.push_position_command(&line, command);
        } else if may_open_tag && has_broken_tag(text) {
            return self.open_tag.push(line);
        }
        self.read_tokens(&line);
        let game = &mut self.current;
        game.after_blank_line = text.trim().is_empty();
        game.is_joined |= game.has_begun && game.open_comment.is_some() || game.variation_depth > 0;
        game.lines += usize::from(game.plies > 0 && !game.after_blank_line);
        if game.after_blank_line && game.open_comment.is_none() && self.last_line.take().is_some() {
            self.give_comments_to_last();
        }
        let PartialGame { is_joined, lines, .. } = self.current;
        if !is_joined && lines > 0 && (self.is_one_to_a_line || lines == LINES_TO_JUDGE && self.readings().0) {
            self.end_game(None);
        }
    }

    fn read_tokens(&mut self, line: &TextLine) {
        let mut place = Place { line: line.number, offset: line.start };
        let (mut rest, mut rest_width) = (line.text.as_str(), line.width_of(&line.text));
        let mut space = " ";
        while let Some((token, after)) = self.current.continue_comment(rest).or_else(|| next_token(rest)) {
            let written = &rest[..rest.len() - after.len()];
            self.accept(place, token, &[space, written].concat());
            // Counted from the end, as a byte order mark is no longer in the text.
            rest_width = rest_width.saturating_sub(line.width_of(written));
            (rest, space, place.offset) = (after, "", line.end.saturating_sub(rest_width));
        }
    }

    fn accept(&mut self, place: Place, token: Token, text: &str) {
        if self.current.is_ended_by(place.line, &token) {
            self.end_game(None);
        }
        let has_comments = !self.current.draft.movetext.is_empty();
        match token {
            Token::Comment(_) | Token::OpenComment(_) | Token::Glyphs(_) | Token::Number { .. } => {}
            Token::Result(_) if !has_comments || self.last.is_some() => {}
            _ => self.begin(place),
        }
        match token {
            Token::Result(result) if self.current.variation_depth == 0 => {
                self.end_game(Some(result));
                self.last_line = Some(place.line);
            }
            token => self.current.add(Word { place, token, text: text.to_owned() }),
        }
        if self.current.bytes > MAX_GAME_BYTES && self.current.draft.error.is_none() {
            self.reject_game(place, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20));
        }
    }

    /// Starts the game being read, unless it has started. The comments that touch the last game are about that one,
    /// and any others introduce this one.
    fn begin(&mut self, place: Place) {
        if self.current.has_begun {
            return;
        }
        let words = &mut self.current.draft.movetext;
        if let (Some(last), Some(line)) = (&mut self.last, self.last_line.take()) {
            let is_about_last = |word: &&Word| {
                !matches!(word.token, Token::Number { .. }) && (word.place.line == line || word.place.line < place.line)
            };
            let count = words.iter().take_while(is_about_last).count();
            last.movetext.extend(words.drain(..count));
        }
        let offset = words.first().map_or(place.offset, |word| word.place.offset);
        (self.current.draft.place, self.current.has_begun) = (Place { offset, ..place }, true);
        self.release_last();
    }

    fn give_comments_to_last(&mut self) {
        if let Some(last) = self.last.as_mut().filter(|_| !self.current.has_begun) {
            last.movetext.append(&mut self.current.draft.movetext);
        }
    }

    fn release_last(&mut self) {
        self.ready.extend(self.last.take());
    }

    /// Whether most lines of a game of bare moves are games of their own, and whether it is legal as a whole.
    fn readings(&self) -> (bool, bool) {
        let PartialGame { draft: draft @ Draft { error: None, .. }, is_joined: false, .. } = &self.current else {
            return (false, true);
        };
        let is_legal = |draft: &Draft, plies| {
            let variants = if self.variant.is_some() { self.variant.as_slice() } else { &Variant::ALL };
            variants.iter().any(|&variant| draft.to_game(Game::new(variant), plies).is_ok())
        };
        let lines = draft.lines();
        if lines.len() < 2 {
            return (false, true);
        }
        let games = lines.iter().filter(|line| is_legal(line, self.plies.unwrap_or(usize::MAX))).count();
        let is_whole = is_legal(draft, usize::MAX);
        (games == lines.len() || !is_whole && 2 * games > lines.len(), is_whole)
    }

    fn end_game(&mut self, result: Option<GameResult>) {
        if let Some(line) = self.current.open_comment {
            self.reject_game(Place { line, offset: 0 }, "the comment that starts here has no closing '}'".to_owned());
        }
        if !self.current.has_begun {
            return;
        }
        let (are_apart, is_whole) = self.readings();
        let mut game = mem::take(&mut self.current);
        game.draft.result = result;
        if game.variation_depth > 0 {
            game.fail(game.variation_line, "the variation that starts here has no closing ')'");
        } else if are_apart && is_whole && result.is_none() {
            let cause = "it is ambiguous whether these lines are one game or one each; end each game with *";
            game.fail(game.draft.place.line, cause);
        }
        let mut drafts = if are_apart && !is_whole { game.draft.lines() } else { vec![game.draft] };
        self.is_one_to_a_line |= drafts.len() > 1;
        self.last = drafts.pop();
        self.ready.extend(drafts);
    }
}

/// Whether one of the tags that start a line does not close.
fn has_broken_tag(mut line: &str) -> bool {
    while line.trim_start().starts_with('[') {
        let Some((Token::Tag(..), rest)) = next_token(line) else { return true };
        line = rest;
    }
    false
}

/// What follows the name of a UCI `position` command.
fn position_command(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let is_command = words.next()?.eq_ignore_ascii_case("position")
        && ["startpos", "fen"].contains(&words.next()?.to_ascii_lowercase().as_str());
    is_command.then(|| without_label(line))
}

impl PartialGame {
    fn fail(&mut self, line: usize, cause: impl ToString) {
        self.draft.error.get_or_insert_with(|| PgnError::new(line, cause));
    }

    /// The part of `text` that belongs to an open comment, and the rest.
    fn continue_comment<'a>(&mut self, text: &'a str) -> Option<(Token, &'a str)> {
        self.open_comment.filter(|_| !text.is_empty())?;
        let closed = text.split_once('}');
        self.open_comment = self.open_comment.filter(|_| closed.is_none());
        let (comment, rest) = closed.unwrap_or((text, ""));
        Some((Token::Comment(comment.to_owned()), rest))
    }

    /// The next game starts at a tag that follows moves, or that comes again as the start of another block of tags.
    /// In a book without tags, it starts at move 1.
    fn is_ended_by(&self, line: usize, token: &Token) -> bool {
        match (token, self.draft.tags.first()) {
            (Token::Tag(..) | Token::BrokenTag, _) if self.in_movetext => true,
            (Token::Tag(name, value), Some(first)) if self.draft.tag(name).is_some() => {
                let is_copy = *value == first.value && (self.draft.tags.len() == 1 || name.eq_ignore_ascii_case("FEN"));
                self.after_blank_line || first.name.eq_ignore_ascii_case(name) && !is_copy
            }
            // Within a line, some people give Black's first move the number 1 too.
            (Token::Number { is_first: true }, None) if self.variation_depth == 0 => {
                let is_new_line = self.draft.movetext.last().is_some_and(|last| last.place.line < line);
                self.plies > 1 || self.plies == 1 && is_new_line
            }
            _ => false,
        }
    }

    fn add(&mut self, mut word: Word) {
        let line = word.place.line;
        self.bytes = self.bytes.saturating_add(word.text.len());
        match &mut word.token {
            Token::Tag(name, value) => {
                return self.add_tag(Tag { line, name: mem::take(name), value: mem::take(value) });
            }
            Token::BrokenTag => self.fail(line, "a tag must have the form [Name \"value\"]"),
            Token::OpenComment(text) => {
                self.open_comment = Some(line);
                word.token = Token::Comment(mem::take(text));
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
            Token::Number { is_first: true } if self.plies > 1 && self.variation_depth == 0 => {
                self.fail(line, "move 1 comes again; give each game its own tags and result");
            }
            Token::Number { .. } => self.is_joined = true,
            Token::Move(..) => {
                self.in_movetext = true;
                self.plies += usize::from(self.variation_depth == 0);
            }
            Token::Comment(_) | Token::Glyphs(_) | Token::Result(_) => {}
        }
        if self.draft.error.is_none() {
            self.draft.movetext.push(word);
        }
    }

    /// Some programs give a game two of a tag such as `Annotator`, and both are kept. Of a standard tag, the last counts.
    fn add_tag(&mut self, tag: Tag) {
        self.is_joined = true;
        let Draft { tags, warnings, .. } = &mut self.draft;
        let is_same = |earlier: &Tag| earlier.name.eq_ignore_ascii_case(&tag.name) && is_standard_tag(&tag.name);
        match tags.iter().position(is_same) {
            Some(earlier) => {
                let Tag { name, value, .. } = &tags[earlier];
                if value.trim() != tag.value.trim() {
                    let cause = format!("the tag {name} comes twice; \"{}\" replaces \"{value}\"", tag.value);
                    warnings.push(PgnError::new(tag.line, cause));
                }
                tags[earlier] = tag;
            }
            None if tags.len() < MAX_TAGS => tags.push(tag),
            None => self.fail(tag.line, format_args!("the game has more than {MAX_TAGS} tags")),
        }
    }
}
