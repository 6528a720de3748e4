//! Files of positions or games: FEN, EPD or PGN, told apart by their content.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use super::text::{Lines, ReadError, TextLine};
use crate::chess::pgn::{PgnError, PgnGame, PgnReader, ReadGame, infer_variant};
use crate::chess::{Game, Position, Variant, epd_id, without_label};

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

    /// Cuts each PGN game short, so that a bad move later in it does not matter.
    pub fn main_line_up_to(mut self, plies: usize) -> Self {
        self.pgn.iter_mut().for_each(|reader| reader.stop_after(plies));
        self
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut lines = std::iter::from_fn(|| self.looked_ahead.pop_front().or_else(|| self.lines.next()));
        match &mut self.pgn {
            Some(reader) => next_game(reader, lines).transpose(),
            None => {
                let is_aside = |line: &TextLine| is_blank_or_remark(&line.text) || is_diagram(&line.text);
                let line = lines.find(|line| !line.as_ref().is_ok_and(is_aside))?;
                Some(line.and_then(|line| parse_position(&line, self.expected)))
            }
        }
    }
}

pub(super) fn is_blank_or_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

/// What the command `d` prints round its FEN, here and in other engines.
fn is_diagram(text: &str) -> bool {
    let text = text.trim_start();
    text.contains(" | ") && !text.contains('/')
        || text.replace(' ', "").starts_with("abcde")
        || ["+--", "Key:", "Checkers:", "Sfen:", "Chased:", "Legal uci moves:", "Tablebases "]
            .iter()
            .any(|start| text.starts_with(start))
}

/// Whether a line starts as a FEN does, be the position sound or not.
pub(super) fn starts_with_board(text: &str) -> bool {
    let board = without_label(text).split_whitespace().next().unwrap_or_default();
    board.matches('/').count() >= 3 && board.chars().all(|letter| "/12345678pnbrqkPNBRQK~[-]".contains(letter))
}

/// Whether a line is PGN or a position, if it is clearly one of them.
fn shows_pgn(text: &str) -> Option<bool> {
    let first_word = without_label(text).split_whitespace().next()?;
    if first_word.starts_with(['[', '{']) || first_word.starts_with("1.") {
        return Some(true);
    }
    (first_word.matches('/').count() >= 3 || first_word.eq_ignore_ascii_case("startpos")).then_some(false)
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

/// A FEN or EPD line, or the argument of UCI's `position`, whose moves make it a game.
fn parse_position(line: &TextLine, expected: Option<Variant>) -> Result<Record, ReadError> {
    let bad = |cause: String| ReadError::Bad { line: line.number, cause };
    let text = without_label(&line.text);
    let parse = |fen| Position::from_fen_in(fen, expected.unwrap_or_default()).map_err(|error| bad(error.to_string()));
    let (start, moves) = match (parse(text), text.split_once("moves")) {
        (Err(_), Some((fen, moves))) => (parse(fen)?, moves),
        (start, _) => (start?, ""),
    };
    let mut game = Game::from_position(infer_variant(&start, expected), start);
    for text in moves.split_whitespace() {
        game.play_unchecked(game.position().parse_move(text).map_err(|error| bad(format!("'{text:.40}' {error}")))?);
    }
    let content = match game.moves() {
        [] => Content::Position { game, id: epd_id(text) },
        _ => Content::Game { pgn: PgnGame::new(game), is_closed: true },
    };
    Ok(Record { line: line.number, content })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: impl AsRef<[u8]>, expected: Option<Variant>) -> Vec<String> {
        let show = |Record { line, content }| match content {
            Content::Position { game, id } => format!("{line} {} {id:?}", game.variant()),
            Content::Game { pgn, .. } => format!("{line} {} {:?}", pgn.game.variant(), pgn.game.moves()),
        };
        let records = Records::new(Lines::new(io::Cursor::new(text.as_ref().to_vec())), expected);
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
    fn what_people_paste_is_read() {
        let text = "startpos\nFen: k5/6/6/6/6/5K b - - 0 1\nposition startpos moves e2e4 e5\nstartpos moves e2e5";
        let expected = ["1 chess None", "2 losalamos None", "3 chess [e2e4, e7e5]", "line 4: 'e2e5' is illegal"];
        assert_eq!(read(text, Some(Variant::Chess)), expected);
        let shown =
            "1 | . . . . R\n  +----------\n    a b c d e\nFen: k4/5/1K3/5/4R w - - 0 1\nSfen: k4 b - 1\nCheckers:";
        assert_eq!(read(shown, None), ["4 hpmini None"]);
    }

    #[test]
    fn every_encoding_gives_the_same_games_and_positions() {
        let games = |bytes: &[u8]| -> Vec<_> {
            let summary = |record: Record| match record.content {
                Content::Game { pgn, .. } => (pgn.game, Some(pgn.result)),
                Content::Position { game, .. } => (game, None),
            };
            Records::new(Lines::new(io::Cursor::new(bytes.to_vec())), None).map(Result::unwrap).map(summary).collect()
        };
        for text in [
            "[White \"René\"]\r\n[Result \"½-½\"]\r\n\r\n1.\u{a0}e4 {très bien} d5± 2. e×d5\u{a0}Q×d5 ± ½-½\r\n1. d3 ½:½",
            "[Variant “chess”]\n1. e2–e4 1… e5 2. Ng1–f3 Nf6 3. Be2 Be7 4. O–O 0–0 1–0\n1. d3 ½–½",
            "1.\u{a0}e4\u{a0}e5\u{a0}2.\u{a0}Nf3\u{a0}Nc6\u{a0}1-0",
            "# é\r\nk4/5/1K3/5/4R\u{a0}w - - id \"é\"; hmvc 7;\r\n",
        ] {
            let expected = games(text.as_bytes());
            assert_eq!(games(&encoding_rs::WINDOWS_1252.encode(text).0), expected, "{text}");
            // Without a byte order mark, only Latin-1's letters are passed over.
            for mark in ["\u{feff}", ""].into_iter().filter(|mark| !mark.is_empty() || !text.contains('–')) {
                for split in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(split).collect();
                    assert_eq!(games(&bytes), expected, "{mark:?} {text}");
                }
            }
        }
    }

    #[test]
    fn games_are_read_past_bad_ones() {
        let text = format!("\n[Event \"a\"]\n1. d3 {{{}}}\n\n[Event \"b\"]\n1. c3 * 1. e3", "x".repeat(2 << 20));
        assert_eq!(read(text, None), ["line 3: the line is longer than 1 MiB", "5 hpmini [c2c3]", "6 hpmini [e2e3]"]);
        assert_eq!(read("d2d3 c4d3", Some(Variant::Gardner)), ["1 gardner [d2d3, c4d3]"]);
        assert!(read("\n\n", None).is_empty());
    }
}
