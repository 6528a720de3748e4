//! Numbered lines of text as people save it: UTF-8, UTF-16 or Latin-1, with any kind of line end.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

/// The longest line, in bytes; in UTF-16, in pairs of bytes.
const MAX_LINE_LENGTH: usize = 1 << 20;
const LINE_FEED: u16 = 0x0a;
const CARRIAGE_RETURN: u16 = 0x0d;
/// Bytes 0x80 to 0x9f in the Latin-1 of Windows.
const WINDOWS_LETTERS: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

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

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or Latin-1 on each line that is not valid as that.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// The lines of a file or stream. Each is yielded as soon as its end arrives.
pub struct Lines {
    bytes: io::Bytes<BufReader<Box<dyn Read + Send>>>,
    encoding: Encoding,
    number: usize,
    after_carriage_return: bool,
    in_long_line: bool,
    failed: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") { Self::new(io::stdin()) } else { Self::new(File::open(path)?) }
    }

    pub fn new(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let encoding = match start[..] {
            [0xff, 0xfe] | [1..0x80, 0] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff] | [0, 1..0x80] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        };
        let source: Box<dyn Read + Send> = Box::new(io::Cursor::new(start).chain(source));
        let bytes = BufReader::new(source).bytes();
        Ok(Self { bytes, encoding, number: 0, after_carriage_return: false, in_long_line: false, failed: false })
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        Ok(match self.encoding {
            Encoding::Bytes => Some(first.into()),
            Encoding::Utf16(join) => self.bytes.next().transpose()?.map(|second| join([first, second])),
        })
    }

    /// The units of the next line. A long line is refused at the limit, and its rest skipped by the next call.
    fn read_units(&mut self) -> Result<Option<Vec<u16>>, ReadError> {
        let mut units = Vec::new();
        while let Some(unit) = self.next_unit()? {
            let completes_pair = self.after_carriage_return && unit == LINE_FEED;
            self.after_carriage_return = unit == CARRIAGE_RETURN;
            match unit {
                _ if completes_pair => {}
                LINE_FEED | CARRIAGE_RETURN if self.in_long_line => self.in_long_line = false,
                LINE_FEED | CARRIAGE_RETURN => return Ok(Some(units)),
                _ if self.in_long_line => {}
                0 if self.number == 1 => {
                    let cause = "this is not a text file; unpack it, or save it as plain text";
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause).into());
                }
                _ if units.len() == MAX_LINE_LENGTH => {
                    self.in_long_line = true;
                    let cause = format!("the line is longer than {} MiB", MAX_LINE_LENGTH >> 20);
                    return Err(ReadError::Bad { line: self.number, cause });
                }
                _ => units.push(unit),
            }
        }
        Ok(Some(units).filter(|units| !units.is_empty()))
    }

    fn decode(&self, units: &[u16]) -> String {
        let mut text = match self.encoding {
            Encoding::Utf16(_) => String::from_utf16_lossy(units),
            Encoding::Bytes => String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
                .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| latin_letter(byte)).collect()),
        };
        // Joined files have byte order marks in the middle, and DOS files end in a Ctrl-Z.
        text.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        text
    }
}

fn latin_letter(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|index| WINDOWS_LETTERS.chars().nth(index.into())).unwrap_or(byte.into())
}

impl Iterator for Lines {
    type Item = Result<TextLine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        self.number += 1;
        let units = self.read_units().transpose()?;
        self.failed = matches!(units, Err(ReadError::Io(_)));
        Some(units.map(|units| TextLine { number: self.number, text: self.decode(&units) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let show = |TextLine { number, text }| format!("{number} {text}");
        let lines = Lines::new(io::Cursor::new(bytes.into())).unwrap();
        lines.map(|line| line.map_or_else(|error| error.to_string(), show)).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let expected = ["1 a “é”", "2 ", "3 b"];
        for end in ["\n", "\r\n", "\r"] {
            for (mark, last_end) in [("", ""), ("\u{feff}", end)] {
                let text = format!("{mark}a “é”{end}{end}b{last_end}");
                for split in [u16::to_le_bytes, u16::to_be_bytes] {
                    assert_eq!(read(text.encode_utf16().flat_map(split).collect::<Vec<_>>()), expected);
                }
                assert_eq!(read(text), expected);
            }
        }
        assert_eq!(read(b"a \x93\xe9\x94\r\n\r\nb\x1a"), expected);
        assert!(read("").is_empty());
    }

    #[test]
    fn a_long_line_is_refused_and_the_next_is_read() {
        let text = format!("a\r\n{}\r\nb", "x".repeat(MAX_LINE_LENGTH + 9));
        assert_eq!(read(text), ["1 a", "line 2: the line is longer than 1 MiB", "3 b"]);
        assert!(Lines::new(io::repeat(b'x')).unwrap().next().unwrap().is_err());
    }

    #[test]
    fn a_binary_file_is_refused_whole() {
        assert_eq!(read(b"\x1f\x8b\x08\0\na\nb"), ["this is not a text file; unpack it, or save it as plain text"]);
    }
}
