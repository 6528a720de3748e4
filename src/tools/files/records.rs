//! Files of positions or games: FEN, EPD or PGN, told apart by their content.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use super::text::{Lines, ReadError, TextLine};
use crate::chess::pgn::{PgnError, PgnGame, PgnReader, ReadGame, infer_variant};
use crate::chess::{Game, Position, Variant};

/// How many lines of titles and the like may come before one that shows the format.
const LOOKAHEAD_LINES: usize = 32;

/// A position or a game from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line on which it starts.
    pub line: usize,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A FEN or EPD line, as a game without moves, with the EPD `id` if it has one.
    Position { game: Game, id: Option<String> },
    /// A PGN game. It is closed if a result follows its moves, which shows that it was not cut short.
    Game { pgn: PgnGame, is_closed: bool },
}

impl Record {
    pub fn game(&self) -> &Game {
        match &self.content {
            Content::Position { game, .. } => game,
            Content::Game { pgn, .. } => &pgn.game,
        }
    }

    pub fn into_game(self) -> Game {
        match self.content {
            Content::Position { game, .. } => game,
            Content::Game { pgn, .. } => pgn.game,
        }
    }
}

/// The records of a file, one at a time. Reading goes on after a [`ReadError::Bad`].
///
/// A record may be of another variant than the expected one, which only settles what the file leaves open;
/// see [`PgnReader::new`].
pub struct Records {
    lines: Lines,
    looked_ahead: VecDeque<Result<TextLine, ReadError>>,
    expected: Option<Variant>,
    /// `None` for a file of positions.
    pgn: Option<PgnReader>,
}

impl Records {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, expected: Option<Variant>) -> io::Result<Self> {
        Ok(Self::new(Lines::open(path)?, expected))
    }

    pub fn new(mut lines: Lines, expected: Option<Variant>) -> Self {
        let mut looked_ahead = VecDeque::new();
        let mut is_pgn = None;
        while is_pgn.is_none() && looked_ahead.len() < LOOKAHEAD_LINES {
            let Some(line) = lines.next() else { break };
            match &line {
                Ok(line) if is_blank_or_remark(&line.text) => continue,
                Ok(line) => is_pgn = shows_pgn(&line.text),
                Err(_) => is_pgn = Some(true),
            }
            looked_ahead.push_back(line);
        }
        Self { lines, looked_ahead, expected, pgn: is_pgn.unwrap_or(true).then(|| PgnReader::new(expected)) }
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut lines = std::iter::from_fn(|| self.looked_ahead.pop_front().or_else(|| self.lines.next()));
        match &mut self.pgn {
            Some(reader) => next_game(reader, lines).transpose(),
            None => {
                let line = lines.find(|line| !line.as_ref().is_ok_and(|line| is_blank_or_remark(&line.text)))?;
                Some(line.and_then(|line| parse_position(&line, self.expected)))
            }
        }
    }
}

pub(super) fn is_blank_or_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

/// Whether a line starts as a FEN does, be the position sound or not.
pub(super) fn starts_with_board(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    board.matches('/').count() >= 3 && board.chars().all(|letter| "/12345678pnbrqkPNBRQK".contains(letter))
}

/// Whether a line is PGN or a position, if it is clearly one of them.
fn shows_pgn(text: &str) -> Option<bool> {
    let first_word = text.split_whitespace().next()?;
    if first_word.starts_with(['[', '{']) || first_word.starts_with("1.") {
        return Some(true);
    }
    (first_word.matches('/').count() >= 3).then_some(false)
}

fn next_game(
    reader: &mut PgnReader,
    mut lines: impl Iterator<Item = Result<TextLine, ReadError>>,
) -> Result<Option<Record>, ReadError> {
    let game = loop {
        if let Some(game) = reader.next_game() {
            break Some(game);
        }
        match lines.next() {
            Some(Ok(line)) => reader.push_line(line.number, &line.text),
            Some(Err(ReadError::Bad { line, cause })) => reader.reject_game(PgnError { line, cause }),
            Some(Err(error)) => return Err(error),
            None => {
                reader.finish();
                break reader.next_game();
            }
        }
    };
    let game = game.transpose().map_err(|PgnError { line, cause }| ReadError::Bad { line, cause })?;
    Ok(game.map(|ReadGame { line, pgn, is_closed }| Record { line, content: Content::Game { pgn, is_closed } }))
}

fn parse_position(line: &TextLine, expected: Option<Variant>) -> Result<Record, ReadError> {
    let position = Position::from_fen(&line.text)
        .map_err(|error| ReadError::Bad { line: line.number, cause: error.to_string() })?;
    let game = Game::from_position(infer_variant(&position, expected), position);
    Ok(Record { line: line.number, content: Content::Position { game, id: epd_id(&line.text) } })
}

fn epd_id(text: &str) -> Option<String> {
    let mut in_quotes = false;
    let operand = text.char_indices().find_map(|(index, letter)| {
        in_quotes ^= letter == '"';
        (!in_quotes && matches!(letter, ' ' | '\t' | ';')).then(|| text[index + 1..].strip_prefix("id "))?
    });
    let operand = operand?.trim_start();
    let id = match operand.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => operand.split(';').next(),
    };
    id.map(|id| id.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, expected: Option<Variant>) -> Vec<String> {
        let show = |Record { line, content }| match content {
            Content::Position { game, id } => format!("{line} {} {id:?}", game.variant()),
            Content::Game { pgn, .. } => format!("{line} {} {:?}", pgn.game.variant(), pgn.game.moves()),
        };
        let records = Records::new(Lines::new(io::Cursor::new(text.to_owned())).unwrap(), expected);
        records.map(|record| record.map_or_else(|error| error.to_string(), show)).collect()
    }

    #[test]
    fn positions_are_read_past_remarks_and_bad_lines() {
        let text =
            "# mates\n\nMy book\nk4/5/1K3/5/4R w - - c0 \"an id x\"; id \"a; b\";\nk4/5/5/5/5 w\n\nk5/6/6/6/6/5K b";
        let found = read(text, Some(Variant::Gardner));
        assert!(found[0].starts_with("line 3: "), "{found:?}");
        assert_eq!(
            found[1..],
            ["4 gardner Some(\"a; b\")", "line 5: White has no king; each side needs exactly one", "7 losalamos None"]
        );
    }

    #[test]
    fn games_are_read_past_bad_ones() {
        let text = format!("\n[Event \"a\"]\n1. d3 {{{}}}\n\n[Event \"b\"]\n1. c3 * 1. e3", "x".repeat(2 << 20));
        assert_eq!(read(&text, None), ["line 3: the line is longer than 1 MiB", "5 hpmini [c2c3]", "6 hpmini [e2e3]"]);
        assert_eq!(read("d2d3 c4d3", Some(Variant::Gardner)), ["1 gardner [d2d3, c4d3]"]);
        assert!(read("\n\n", None).is_empty());
    }
}
