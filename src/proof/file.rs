//! Files of records: a magic, the version, a line of text that starts with their number, and a zlib stream.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus, deflate};
use serde_json::{Value, json};

use super::record::{MAX_SQUARES, Record};
use crate::chess::{Board, Game, Variant};

const VERSION: u16 = 2;
/// In one file. They take 4 GiB.
pub const MAX_RECORDS: usize = 1 << 28;
/// Enough for the names of a million parts.
pub const MAX_HEADING_BYTES: usize = 64 << 20;

/// What a file says of its records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Version 1, which has only Gardner's rules.
    Words(String),
    /// Version 2.
    Fields(Value),
}

impl Heading {
    /// The variant with its rules, the position, and `more`.
    pub fn about(game: &Game, mut more: Value) -> Self {
        more["variant"] = json!(game.variant().name());
        more["rules"] = json!(game.variant().keys_line());
        more["fen"] = json!(game.position().fen());
        Self::Fields(more)
    }
}

/// The game that a heading is [about](Heading::about).
pub fn game_in(fields: &Value) -> Option<Game> {
    let variant = Variant::from_keys(fields["variant"].as_str()?, fields["rules"].as_str()?).ok()?;
    Game::from_fen(variant, fields["fen"].as_str()?).ok().filter(|_| obstacle(variant.board()).is_none())
}

/// Why there can be no proof on a board.
pub fn obstacle(board: Board) -> Option<String> {
    if board.square_count() > MAX_SQUARES {
        return Some(format!("its {board} board has more than the {MAX_SQUARES} squares of a 5x5 board"));
    }
    board.rules().ply_limit.map(|_| "its results depend on a limit of plies".to_owned())
}

pub fn encode(magic: &[u8; 8], heading: &Heading, records: &[Record]) -> Vec<u8> {
    let plain: Vec<u8> = records.iter().flat_map(|record| record.bits().to_be_bytes()).collect();
    let (version, line) = match heading {
        Heading::Words(words) => (1, format!("{} {words}\n", records.len())),
        Heading::Fields(fields) => (VERSION, format!("{} {fields}\n", records.len())),
    };
    [magic, &version.to_le_bytes()[..], line.as_bytes(), &deflate::compress_to_vec_zlib(&plain, 3)].concat()
}

/// What is wrong with a file of records, worded to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is another kind of file")]
    Foreign,
    #[error("has format version {0}, but this program reads up to version {VERSION}")]
    Version(u16),
    #[error("has more than {MAX_RECORDS} positions")]
    TooLarge,
    #[error("is truncated or damaged")]
    Damaged,
}

/// The records of a file, not yet unpacked.
pub struct Packed<'a> {
    pub count: usize,
    bytes: &'a [u8],
}

/// It needs the file only as far as the end of its line of text.
pub fn decode<'a>(magic: &[u8; 8], bytes: &'a [u8]) -> Result<(Heading, Packed<'a>), Unreadable> {
    let rest = bytes.strip_prefix(magic).ok_or(Unreadable::Foreign)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(Unreadable::Damaged)?;
    let version = u16::from_le_bytes(version);
    if !(1..=VERSION).contains(&version) {
        return Err(Unreadable::Version(version));
    }
    let split = || {
        let end = rest.iter().take(MAX_HEADING_BYTES).position(|&byte| byte == b'\n')?;
        let (count, text) = str::from_utf8(&rest[..end]).ok()?.split_once(' ')?;
        let heading = if version == 1 { Heading::Words(text.to_owned()) } else { Heading::Fields(text.parse().ok()?) };
        Some((count.parse::<u64>().ok()?, heading, &rest[end + 1..]))
    };
    let (count, heading, bytes) = split().ok_or(Unreadable::Damaged)?;
    let count = (count <= MAX_RECORDS as u64).then_some(count as usize).ok_or(Unreadable::TooLarge)?;
    Ok((heading, Packed { count, bytes }))
}

impl Packed<'_> {
    /// `may_follow` says whether a sound file can hold its second record right after its first.
    pub fn unpack(self, may_follow: impl Fn(Record, Record) -> bool) -> Result<Vec<Record>, Unreadable> {
        unpack(self.bytes, self.count, may_follow).ok_or(Unreadable::Damaged)
    }
}

/// A few bytes can unpack to gigabytes, so each record is tested as it comes.
fn unpack(mut packed: &[u8], count: usize, may_follow: impl Fn(Record, Record) -> bool) -> Option<Vec<Record>> {
    let (mut state, mut buffer, mut filled) = (InflateState::new_boxed(DataFormat::Zlib), vec![0; 1 << 16], 0);
    let mut records: Vec<Record> = Vec::new();
    loop {
        let step = inflate(&mut state, packed, &mut buffer[filled..], MZFlush::None);
        (packed, filled) = (&packed[step.bytes_consumed..], filled + step.bytes_written);
        for &bytes in buffer[..filled].as_chunks().0 {
            let record = Record::from_bits(u128::from_be_bytes(bytes));
            let is_sound = records.len() < count && records.last().is_none_or(|&last| may_follow(last, record));
            records.push(is_sound.then_some(record)?);
        }
        buffer.copy_within(filled / 16 * 16..filled, 0);
        filled %= 16;
        if step.status.ok()? == MZStatus::StreamEnd {
            return (records.len() == count && filled == 0).then_some(records);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn unpacking_ends_at_the_first_record_that_is_out_of_place() {
        let records = Vec::from_iter((0..20_000).map(|number| Record::from_bits(number * number)));
        let (bytes, seen) = (encode(b"12345678", &Heading::Words(String::new()), &records), Cell::new(0));
        let packed = || decode(b"12345678", &bytes).unwrap().1;
        assert_eq!(packed().unpack(|last, next| last < next), Ok(records));
        let refused = packed().unpack(|_, _| seen.replace(seen.get() + 1) < 3);
        assert_eq!((refused, seen.get()), (Err(Unreadable::Damaged), 4));
    }
}
