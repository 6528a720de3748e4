//! Lines of input, whatever bytes they hold and however long they are, and their words.

use std::io::{self, BufRead, Read};

use crate::chess::pgn::decode;
use crate::chess::{Move, MoveError, Position};

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// Enough of an overlong line to tell which command it was.
const KEPT_BYTES: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    /// The first bytes of a line over the limit. The rest was skipped without being held.
    TooLong(String),
    End,
}

pub fn read_line(reader: &mut impl BufRead) -> io::Result<Input> {
    let mut bytes = Vec::new();
    if reader.take((MAX_LINE_BYTES + "\r\n".len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Input::End);
    }
    let has_ended = bytes.pop_if(|last| *last == b'\n').is_some();
    bytes.pop_if(|last| *last == b'\r');
    if bytes.len() > MAX_LINE_BYTES {
        if !has_ended {
            reader.skip_until(b'\n')?;
        }
        return Ok(Input::TooLong(text_of(bytes[..KEPT_BYTES].to_vec())));
    }
    Ok(Input::Line(text_of(bytes)))
}

/// A line as the commands are read from it: with a blank for whatever is not text.
pub fn text_of(mut bytes: Vec<u8>) -> String {
    // UTF-16, which Windows shells write, is ASCII with a zero beside each letter.
    bytes.retain(|&byte| byte != 0);
    let is_noise = |c: char| matches!(c, '\u{feff}' | char::REPLACEMENT_CHARACTER) || c.is_control();
    let text = String::from_utf8_lossy(&bytes).replace(is_noise, " ");
    // An option may hold a path, which a GUI on Windows sends in its own code page.
    let is_option = first_word(&text)
        .is_some_and(|(word, _)| ["setoption", "option"].iter().any(|name| name.eq_ignore_ascii_case(word)));
    if is_option { decode(&bytes).replace(is_noise, " ") } else { text }
}

/// The first word of `text`, and all that follows it.
pub fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    (!text.is_empty()).then(|| text.split_at(text.find(char::is_whitespace).unwrap_or(text.len())))
}

/// The same for a whole line. A blank line or a `#` comment has no words.
pub fn first_word(line: &str) -> Option<(&str, &str)> {
    split_word(line).filter(|(word, _)| !word.starts_with('#'))
}

/// A move in coordinates or SAN. Coordinates come first, as `B2b3` can be read both ways.
pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    position.parse_coordinates(text).or_else(|_| position.parse_move(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_the_next_line_is_kept() {
        for ending in ["\n", "\r\n"] {
            for (length, fits) in [(MAX_LINE_BYTES, true), (MAX_LINE_BYTES + 1, false), (3 * MAX_LINE_BYTES, false)] {
                let text = format!("{}{ending}uci", "x".repeat(length));
                let mut reader = text.as_bytes();
                assert_eq!(matches!(read_line(&mut reader).unwrap(), Input::Line(_)), fits);
                assert_eq!(read_line(&mut reader).unwrap(), Input::Line("uci".to_owned()));
                assert_eq!(read_line(&mut reader).unwrap(), Input::End);
            }
        }
    }
}
