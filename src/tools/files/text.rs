//! Numbered lines of text as people save it, with any kind of line end.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Decoder, UTF_8};

/// The longest line, in bytes of UTF-8.
const MAX_LINE_LENGTH: usize = 1 << 20;
/// Joined files have byte order marks in the middle, and DOS files end in a Ctrl-Z.
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{1a}', '\0'];

/// Why part of a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Nothing more can be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One line or record is bad, and reading can go on.
    #[error("line {line}: {cause}")]
    Bad { line: usize, cause: String },
}

/// A line without its line end or byte order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextLine {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// The lines of a file or stream. Each is yielded as soon as its end arrives.
pub struct Lines {
    source: BufReader<Box<dyn Read + Send>>,
    /// Reads UTF-8, or what a byte order mark names. Other bytes become the replacement character.
    decoder: Decoder,
    decoded: VecDeque<u8>,
    number: usize,
    after_carriage_return: bool,
    in_long_line: bool,
    has_ended: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(if path == Path::new("-") { Self::new(io::stdin()) } else { Self::new(File::open(path)?) })
    }

    pub fn new(source: impl Read + Send + 'static) -> Self {
        let (source, decoder, decoded) = (BufReader::new(Box::new(source) as _), UTF_8.new_decoder(), VecDeque::new());
        Self {
            source,
            decoder,
            decoded,
            number: 0,
            after_carriage_return: false,
            in_long_line: false,
            has_ended: false,
        }
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        while self.decoded.is_empty() && !self.has_ended {
            let bytes = self.source.fill_buf()?;
            self.has_ended = bytes.is_empty();
            let mut text = String::with_capacity(bytes.len() + 16);
            let (_, used, _) = self.decoder.decode_to_string(bytes, &mut text, self.has_ended);
            self.source.consume(used);
            self.decoded = text.into_bytes().into();
        }
        Ok(self.decoded.pop_front())
    }

    /// A long line is refused at the limit, and its rest skipped by the next call.
    fn read_line(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        let mut line = Vec::new();
        while let Some(byte) = self.next_byte()? {
            let completes_pair = self.after_carriage_return && byte == b'\n';
            self.after_carriage_return = byte == b'\r' || self.after_carriage_return && byte == 0;
            match byte {
                _ if completes_pair => {}
                b'\n' | b'\r' if self.in_long_line => self.in_long_line = false,
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if self.in_long_line => {}
                0 if self.number == 1 && is_binary(&line) => {
                    let cause = "this is not a text file; unpack it, or save it as plain text";
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause).into());
                }
                _ if line.len() == MAX_LINE_LENGTH => {
                    self.in_long_line = true;
                    let cause = format!("the line is longer than {} MiB", MAX_LINE_LENGTH >> 20);
                    return Err(ReadError::Bad { line: self.number, cause });
                }
                _ => line.push(byte),
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

/// Whether a zero byte after these is one of many that no text has.
fn is_binary(before: &[u8]) -> bool {
    before.last() == Some(&0) || before.iter().take(16).any(|byte| (1..b'\t').contains(byte))
}

impl Iterator for Lines {
    type Item = Result<TextLine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        let line = self.read_line().transpose()?;
        if matches!(line, Err(ReadError::Io(_))) {
            (self.has_ended, self.decoded) = (true, VecDeque::new());
        }
        Some(
            line.map(|line| TextLine {
                number: self.number,
                text: String::from_utf8_lossy(&line).replace(INVISIBLE, ""),
            }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let show = |TextLine { number, text }| format!("{number} {text}");
        let lines = Lines::new(io::Cursor::new(bytes.into()));
        lines.map(|line| line.map_or_else(|error| error.to_string(), show)).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let expected = ["1 a “é”", "2 ", "3 b"];
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("\u{feff}a “é”{end}{end}b{end}");
            for split in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(read(text.encode_utf16().flat_map(split).collect::<Vec<_>>()), expected);
            }
            assert_eq!(read(text[3..].trim_end()), expected);
            assert_eq!(read(text), expected);
        }
        assert_eq!(read(b"a \xe9\r\n\r\nb\x1a"), ["1 a \u{fffd}", "2 ", "3 b"]);
        assert!(read("").is_empty());
    }

    #[test]
    fn a_short_line_does_not_wait_for_the_next() {
        let (reader, mut writer) = io::pipe().unwrap();
        io::Write::write_all(&mut writer, b"\n").unwrap();
        assert_eq!(Lines::new(reader).next().unwrap().unwrap().text, "");
    }

    #[test]
    fn a_long_line_is_refused_and_the_next_is_read() {
        let text = format!("a\r\n{}\r\nb", "x".repeat(MAX_LINE_LENGTH + 9));
        assert_eq!(read(text), ["1 a", "line 2: the line is longer than 1 MiB", "3 b"]);
        assert!(Lines::new(io::repeat(b'x')).next().unwrap().is_err());
    }

    #[test]
    fn a_binary_file_is_refused_whole() {
        assert_eq!(read(b"\x1f\x8b\x08\0\na\nb"), ["this is not a text file; unpack it, or save it as plain text"]);
        assert_eq!(Lines::new(io::repeat(0)).count(), 1);
    }
}
