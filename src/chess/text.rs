//! From bytes to numbered lines of text, in any encoding and with any kind of line end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const MAX_LINE_BYTES: usize = 1 << 20;
/// The detector sees this much of a file before any of it is decoded.
const BLOCK_BYTES: usize = 256 << 10;
/// Joined files have byte order marks in the middle, and DOS files end in a Ctrl-Z.
const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{1a}', '\0'];

/// Why part of a text could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Nothing more can be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One line or game is bad, and reading can go on.
    #[error("line {line}: {cause}")]
    Bad {
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}

/// The one place where an encoding is guessed.
struct Detector(Box<EncodingDetector>);

impl Detector {
    fn new() -> Self {
        Self(Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)))
    }

    /// ASCII tells it nothing, and would take most of the time.
    fn feed(&mut self, line: &[u8]) {
        if !line.is_ascii() {
            self.0.feed(line, false);
            self.0.feed(b"\n", false);
        }
    }

    /// Latin-1 is PGN's own encoding, and the library takes that hint as the domain of a country that uses it. Without
    /// the hint, the signs of chess mislead it: `½-½` looks Japanese to it, and `±` Polish.
    fn guess(&self) -> &'static Encoding {
        self.0.guess(Some(b"fr"), Utf8Detection::Allow)
    }
}

/// A line that is not part of a file, such as one from another program.
pub fn decode(line: &[u8]) -> String {
    if line.is_ascii() {
        return line.iter().copied().map(char::from).collect();
    }
    let mut detector = Detector::new();
    detector.feed(line);
    detector.guess().decode(line).0.into_owned()
}

/// A line without its line end or byte order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextLine {
    /// From 1.
    pub number: usize,
    /// What it says.
    pub text: String,
    /// Its bytes in the source.
    pub(super) start: u64,
    pub(super) end: u64,
    pub(super) encoding: &'static Encoding,
}

impl TextLine {
    /// How many bytes a part of the line takes in the source.
    pub(super) fn width_of(&self, part: &str) -> u64 {
        let is_wide = is_utf16(self.encoding);
        (if is_wide { 2 * part.encode_utf16().count() } else { self.encoding.encode(part).0.len() }) as u64
    }
}

fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

struct RawLine {
    start: u64,
    /// `None` if there are too many.
    bytes: Option<Vec<u8>>,
    /// What the last byte order mark named.
    marked: Option<&'static Encoding>,
}

/// The lines of a file or stream. The encoding is the one that a byte order mark names, or else the one that the
/// library `chardetng` finds. A line is at most 1 MiB long.
pub struct TextLines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    is_live: bool,
    detector: Detector,
    guess: &'static Encoding,
    marked: Option<&'static Encoding>,
    scan: Scan,
}

/// How far the source has been read.
#[derive(Default)]
struct Scan {
    whole_lines: VecDeque<RawLine>,
    /// The bytes after those, their offset in the source, and how many of them are known not to end a line.
    rest: Vec<u8>,
    rest_start: u64,
    searched: usize,
    number: usize,
    after_carriage_return: bool,
    in_long_line: bool,
    has_ended: bool,
}

impl<'a> TextLines<'a> {
    /// The lines of a file, or of bytes in memory.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = BufReader::with_capacity(BLOCK_BYTES, Box::new(source) as _);
        Self { source, is_live: false, detector: Detector::new(), guess: UTF_8, marked: None, scan: Scan::default() }
    }

    /// The lines of a pipe, whose writer may wait for an answer before it sends more.
    pub fn live(source: impl Read + Send + 'a) -> Self {
        Self { is_live: true, ..Self::new(source) }
    }

    /// The encoding of the text so far.
    pub(crate) fn encoding(&self) -> &'static Encoding {
        self.marked.unwrap_or(self.guess)
    }

    /// Whether the next line can be had without waiting for another program.
    pub(super) fn is_ready(&self) -> bool {
        !self.is_live || !self.scan.whole_lines.is_empty()
    }

    /// Where the next line starts in the source.
    pub(super) fn offset(&self) -> u64 {
        self.scan.whole_lines.front().map_or(self.scan.rest_start, |line| line.start)
    }

    /// Forgets what was read ahead, but not the encoding.
    pub(super) fn restart(&mut self) {
        self.scan = Scan::default();
    }

    fn read_block(&mut self) -> io::Result<()> {
        let block = loop {
            match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                block => break block?,
            }
        };
        let (scan, length) = (&mut self.scan, block.len());
        scan.rest.extend_from_slice(block);
        self.source.consume(length);
        if scan.rest_start == 0 && self.marked.is_none() && is_binary(&scan.rest) {
            let cause = "this is not a text file; unpack it, or save it as plain text";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        scan.has_ended = length == 0;
        scan.cut_lines(&mut self.marked);
        let unmarked = scan.whole_lines.iter().filter(|line| line.marked.is_none());
        unmarked.filter_map(|line| line.bytes.as_ref()).for_each(|bytes| self.detector.feed(bytes));
        self.guess = self.detector.guess();
        Ok(())
    }

    fn decode(&self, RawLine { start, bytes, marked }: RawLine) -> Result<TextLine, ReadError> {
        let (number, encoding) = (self.scan.number, marked.unwrap_or(self.guess));
        let bad = |cause| ReadError::Bad { line: number, cause };
        let bytes = bytes.ok_or_else(|| bad(format!("the line is longer than {} MiB", MAX_LINE_BYTES >> 20)))?;
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        let text = text.ok_or_else(|| bad(format!("the file is in {}, but this line is not", encoding.name())))?;
        Ok(TextLine { number, text: text.replace(INVISIBLE, ""), start, end: start + bytes.len() as u64, encoding })
    }
}

impl Scan {
    /// Moves the lines that have ended out of `rest`. A long line is refused at the limit, and its rest skipped.
    fn cut_lines(&mut self, marked: &mut Option<&'static Encoding>) {
        let (mut start, mut at) = (0, self.searched);
        loop {
            if let Some((named, length)) = Encoding::for_bom(&self.rest[start..]) {
                (*marked, at) = (Some(named), at.max(start + length));
            }
            let (unit, width) = match (*marked, &self.rest[at..]) {
                (Some(wide), &[low, high, ..]) if wide == UTF_16LE => (Some(u16::from_le_bytes([low, high])), 2),
                (Some(wide), &[high, low, ..]) if wide == UTF_16BE => (Some(u16::from_be_bytes([high, low])), 2),
                (_, &[byte, ..]) if !marked.is_some_and(is_utf16) => (Some(byte.into()), 1),
                (_, tail) if self.has_ended && start < self.rest.len() => (None, tail.len()),
                _ => break,
            };
            let (is_return, is_feed) = (unit == Some(b'\r'.into()), unit == Some(b'\n'.into()));
            let (ends_line, is_long) = (is_return || is_feed || unit.is_none(), at - start > MAX_LINE_BYTES);
            let completes_pair = std::mem::replace(&mut self.after_carriage_return, is_return) && is_feed;
            if (ends_line || is_long) && !completes_pair && !self.in_long_line {
                let bytes = (!is_long).then(|| self.rest[start..if unit.is_some() { at } else { at + width }].to_vec());
                self.whole_lines.push_back(RawLine { start: self.rest_start + start as u64, bytes, marked: *marked });
            }
            at += width;
            if ends_line || is_long {
                (start, self.in_long_line) = (at, !ends_line);
            }
        }
        self.rest.drain(..start);
        (self.rest_start, self.searched) = (self.rest_start + start as u64, at - start);
    }
}

/// Whether a file starts with zero bytes that no text has.
fn is_binary(start: &[u8]) -> bool {
    let line = start[..start.len().min(1024)].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let has_controls = line.iter().take(16).any(|byte| (1..b'\t').contains(byte));
    Encoding::for_bom(line).is_none()
        && (line.contains(&0) && has_controls || line.windows(2).any(|pair| pair == [0, 0]))
}

impl Iterator for TextLines<'_> {
    type Item = Result<TextLine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.scan.whole_lines.is_empty() && !self.scan.has_ended {
            if let Err(error) = self.read_block() {
                self.scan.has_ended = true;
                return Some(Err(error.into()));
            }
        }
        let line = self.scan.whole_lines.pop_front()?;
        self.scan.number += 1;
        Some(self.decode(line))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn show(lines: TextLines) -> Vec<String> {
        let show = |line: TextLine| format!("{} {}", line.number, line.text);
        lines.map(|line| line.map_or_else(|error| error.to_string(), show)).collect()
    }

    fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
        show(TextLines::new(bytes.as_ref()))
    }

    struct ByteByByte<'a>(&'a [u8]);

    impl Read for ByteByByte<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("\u{feff}a “é”{end}{end}\u{feff}b\u{1a}{end}");
            let [little, big] =
                [u16::to_le_bytes, u16::to_be_bytes].map(|split| text.encode_utf16().flat_map(split).collect());
            let latin = WINDOWS_1252.encode(&text.replace('\u{feff}', "")).0.into_owned();
            for bytes in [little, big, latin, text[3..].trim_end().into(), text.into_bytes()] {
                assert_eq!(read(&bytes), ["1 a “é”", "2 ", "3 b"], "{bytes:?}");
                assert_eq!(show(TextLines::live(ByteByByte(&bytes))), read(&bytes));
            }
        }
        assert!(read("").is_empty());
    }

    #[test]
    fn names_and_signs_keep_their_letters() {
        let western = "Müller|Möller|Sørensen|Peña|Ólafsson, Friðrik|João|Åström|Niccolò|René|Weiß|Ærø|très bien";
        for (encoding, texts) in [
            (WINDOWS_1252, western),
            (WINDOWS_1252, "½-½|d5±|Peña, très bien ±|£5|1.\u{a0}e4\u{a0}e5|e×d5 Q×d5|1… e5|O–O|5°"),
            (WINDOWS_1251, "Каспаров, Гарри|Белые выигрывают пешку"),
            (SHIFT_JIS, "これは良い手です"),
        ] {
            for text in texts.split('|').map(|text| format!("[White \"{text}\"]")) {
                assert_eq!(read(encoding.encode(&text).0), [format!("1 {text}")]);
                assert_eq!(decode(&encoding.encode(&text).0), text);
            }
        }
    }

    #[test]
    fn a_line_that_contradicts_the_byte_order_mark_is_named() {
        assert_eq!(
            read(b"\xef\xbb\xbfa\n\xe9\nb"),
            ["1 a", "line 2: the file is in UTF-8, but this line is not", "3 b"]
        );
    }

    #[test]
    fn a_short_line_does_not_wait_for_the_next() {
        let (reader, mut writer) = io::pipe().unwrap();
        io::Write::write_all(&mut writer, b"\n").unwrap();
        assert_eq!(TextLines::live(reader).next().unwrap().unwrap().text, "");
    }

    #[test]
    fn a_long_line_is_refused_and_the_next_is_read() {
        let text = format!("a\r\n{}\r\nb", "x".repeat(3 * MAX_LINE_BYTES));
        assert_eq!(read(text), ["1 a", "line 2: the line is longer than 1 MiB", "3 b"]);
        assert!(TextLines::new(io::repeat(b'x')).next().unwrap().is_err());
    }

    #[test]
    fn a_binary_file_is_refused_whole() {
        assert_eq!(read(b"\x1f\x8b\x08\0\na\nb"), ["this is not a text file; unpack it, or save it as plain text"]);
        assert_eq!(TextLines::new(io::repeat(0)).count(), 1);
    }
}
