//! What a file holds, judged by its start and never by its name.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek};

use encoding_rs::Encoding;

use crate::chess::pgn::{PgnReader, ReadError, TextLines, is_blank_or_remark, is_tag_line};
use crate::chess::without_label;
use crate::tablebase::built_in;

const HEAD_BYTES: usize = 64 << 10;
/// Ours, then gzip, zip, bzip2, xz, Zstandard and 7z.
const SIGNATURES: [(&[u8], FileKind); 12] = [
    (b"PENTANET", FileKind::Network),
    (b"PENTADAT", FileKind::SelfPlay),
    (b"PENTACKP", FileKind::Checkpoint),
    (b"PENTA-TB", FileKind::Table),
    (b"PENTAPRF", FileKind::Certificate),
    (b"PENTASLV", FileKind::SolverCheckpoint),
    (b"\x1f\x8b", FileKind::Compressed),
    (b"PK\x03\x04", FileKind::Compressed),
    (b"BZh", FileKind::Compressed),
    (b"\xfd7zXZ", FileKind::Compressed),
    (b"\x28\xb5\x2f\xfd", FileKind::Compressed),
    (b"7z\xbc\xaf", FileKind::Compressed),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Network,
    SelfPlay,
    Checkpoint,
    Table,
    BuiltInTables,
    Certificate,
    SolverCheckpoint,
    Pgn,
    Epd,
    /// No bytes, or only blank lines.
    Empty,
    /// Only lines that the readers of PGN and EPD pass over.
    Remarks,
    OtherText,
    Compressed,
    OtherData,
}

/// The first bytes of a file.
pub fn head(mut file: &File) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// The encoding of a text that starts so.
pub fn encoding_of(head: &[u8]) -> &'static Encoding {
    let mut lines = TextLines::new(head);
    lines.next();
    lines.encoding()
}

/// Whether a line starts as a FEN does, be the position sound or not.
fn starts_with_board(text: &str) -> bool {
    let board = without_label(text).split_whitespace().next().unwrap_or_default();
    board.matches('/').count() >= 3 && board.chars().all(|letter| "/12345678pnbrqkPNBRQK~[-]".contains(letter))
}

impl FileKind {
    pub fn of(head: &[u8]) -> Self {
        if let Some(&(_, kind)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
            return kind;
        }
        let head = &head[..head.len().min(HEAD_BYTES)];
        if head == &built_in::ENTRIES[..HEAD_BYTES] {
            return Self::BuiltInTables;
        }
        Self::of_text(head).unwrap_or(Self::OtherData)
    }

    fn of_text(head: &[u8]) -> Option<Self> {
        let mut lines = Vec::new();
        for line in TextLines::new(head) {
            match line {
                Ok(line) => lines.push(line.text),
                // The head may end inside a letter.
                Err(ReadError::Bad { .. }) if !lines.is_empty() => {}
                Err(_) => return None,
            }
        }
        if lines.iter().all(|line| line.trim().is_empty()) {
            return Some(Self::Empty);
        }
        lines.retain(|line| !is_blank_or_remark(line));
        let Some(first) = lines.first().map(|line| line.trim()) else { return Some(Self::Remarks) };
        let is_torn_tag = first.starts_with("[Event \"") || "[Event \"".starts_with(first);
        Some(if is_torn_tag || lines.iter().any(|line| is_tag_line(line.trim())) {
            Self::Pgn
        } else if 2 * lines.iter().filter(|line| starts_with_board(line)).count() >= lines.len() {
            Self::Epd
        } else {
            match PgnReader::new(TextLines::new(head), None).next() {
                Some(Ok(record)) if !record.game().moves().is_empty() => Self::Pgn,
                _ => Self::OtherText,
            }
        })
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Network => "a network",
            Self::SelfPlay => "self-play games from `pentachess datagen`",
            Self::Checkpoint => "a checkpoint of `pentachess train`",
            Self::Table => "an endgame table",
            Self::BuiltInTables => "the built-in tables",
            Self::Certificate => "a certificate",
            Self::SolverCheckpoint => "a checkpoint of `pentachess solve`",
            Self::Pgn => "PGN games",
            Self::Epd => "EPD positions",
            Self::Empty => "nothing",
            Self::Remarks | Self::OtherText => "other text",
            Self::Compressed => "compressed data",
            Self::OtherData => "another kind of data",
        })
    }
}
