//! Writing PGN in its export format.

use std::fmt::{self, Write};

use super::game::{DEFINITION_TAG, MAX_DEPTH, PgnGame, ROSTER, is_standard_tag};
use crate::chess::{Color, Variant};

const LINE_WIDTH: usize = 79;
/// Programs look for a score in a comment line by line, so one is split only to stay within PGN's 255 columns.
const LONGEST_UNSPLIT_COMMENT: usize = 180;

/// The whole game, ending in a blank line so that another can follow.
impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_tags(f)?;
        let mut width = 0;
        for word in self.movetext(0).into_iter().chain([self.result.to_string()]) {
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
        write_tag(f, "Variant", self.game.variant().name())?;
        if !self.game.variant().is_built_in() {
            write_tag(f, DEFINITION_TAG, &self.game.variant().keys_line())?;
        }
        // Other programs know no other start position.
        if *self.game.start() != Variant::Chess.start_position() {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &self.game.start().fen())?;
        }
        self.tags
            .iter()
            .filter(|(name, _)| !is_standard_tag(name))
            .try_for_each(|(name, value)| write_tag(f, name, value))
    }

    /// The pieces of the movetext, between which a line may end.
    fn movetext(&self, depth: usize) -> Vec<String> {
        let mut words = comment_words(&self.preface);
        let mut follows_move = false;
        for (ply, (position, played)) in self.replay().enumerate() {
            let (number, san) =
                (position.fullmove_number(), played.map_or_else(|| "--".to_owned(), |mv| position.san(mv)));
            words.push(match position.side_to_move() {
                Color::White => format!("{number}. {san}"),
                Color::Black if follows_move => san,
                Color::Black => format!("{number}... {san}"),
            });
            words.extend(self.glyphs(ply).iter().map(|glyph| format!("${glyph}")));
            let before_notes = words.len();
            words.extend(comment_words(self.comments.get(ply).map_or("", String::as_str)));
            // The game is a public field, and may have changed since a variation was added.
            let fits = |line: &&Self| *line.game.start() == position && line.plies() > 0;
            for variation in self.variations(ply).iter().filter(fits).filter(|_| depth < MAX_DEPTH) {
                let mut inner = variation.movetext(depth + 1);
                inner[0].insert(0, '(');
                inner.last_mut().expect("it has a move").push(')');
                words.extend(inner);
            }
            follows_move = words.len() == before_notes;
        }
        words
    }
}

fn write_tag(f: &mut fmt::Formatter, name: &str, value: &str) -> fmt::Result {
    let start = if name.starts_with(|c: char| c.is_ascii_alphanumeric()) { "" } else { "X" };
    write!(f, "[{start}{} \"", name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_"))?;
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
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            None => words.push(format!("{{{word}")),
            // At the start of a line these signs would read as a tag, or hide the line.
            Some(last) if text.len() <= LONGEST_UNSPLIT_COMMENT || word.starts_with(['[', '%']) => {
                last.extend([" ", word])
            }
            Some(_) => words.push(word.to_owned()),
        }
    }
    if let Some(last) = words.last_mut() {
        last.push('}');
    }
    words
}
