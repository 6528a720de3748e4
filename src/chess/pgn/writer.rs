//! Writing PGN in its export format.

use std::fmt::{self, Write};

use super::PgnGame;
use crate::chess::{Color, Variant};

const LINE_WIDTH: usize = 79;

/// The tags that every game has before `Result`, each with its value when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// The whole game, ending in a blank line so that another can follow.
impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_tags(f)?;
        let mut width = 0;
        for word in self.movetext() {
            let length = word.chars().count();
            let starts_line = width == 0 || width + 1 + length > LINE_WIDTH;
            width = if starts_line { length } else { width + 1 + length };
            write!(f, "{}{word}", if starts_line { '\n' } else { ' ' })?;
        }
        f.write_str("\n\n")
    }
}

impl PgnGame {
    fn write_tags(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tag(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", &self.result.to_string())?;
        // Other programs take a game with no Variant tag for standard chess, and know no other start position.
        let variant = self.game.variant();
        if variant != Variant::Chess {
            write_tag(f, "Variant", variant.name())?;
        }
        if *self.game.start() != Variant::Chess.start_position() {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &self.game.start().fen())?;
        }
        let is_written = |name: &str| {
            ROSTER.iter().map(|(known, _)| known).chain(&DERIVED_TAGS).any(|known| known.eq_ignore_ascii_case(name))
        };
        self.tags.iter().filter(|(name, _)| !is_written(name)).try_for_each(|(name, value)| write_tag(f, name, value))
    }

    /// The pieces of the movetext, between which a line may end.
    fn movetext(&self) -> Vec<String> {
        let mut words = comment_words(&self.preface);
        let mut follows_move = false;
        for (ply, (position, played)) in self.game.replay().enumerate() {
            let (number, san) = (position.fullmove_number(), position.san(played));
            words.push(match position.side_to_move() {
                Color::White => format!("{number}. {san}"),
                Color::Black if follows_move => san,
                Color::Black => format!("{number}... {san}"),
            });
            let comment = comment_words(self.comments.get(ply).map_or("", String::as_str));
            follows_move = comment.is_empty();
            words.extend(comment);
        }
        words.push(self.result.to_string());
        words
    }
}

fn write_tag(f: &mut fmt::Formatter, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    for letter in value.chars() {
        if matches!(letter, '"' | '\\') {
            f.write_char('\\')?;
        }
        f.write_char(if letter.is_control() { ' ' } else { letter })?;
    }
    f.write_str("\"]\n")
}

/// A comment in braces, which nothing in `text` can close.
fn comment_words(text: &str) -> Vec<String> {
    let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            None => words.push(format!("{{{word}")),
            // At the start of a line these would read as a tag, or hide the line.
            Some(last) if word.starts_with(['[', '%']) => last.extend([" ", word]),
            Some(_) => words.push(word.to_owned()),
        }
    }
    if let Some(last) = words.last_mut() {
        last.push('}');
    }
    words
}
