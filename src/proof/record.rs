//! Records: a 5x5 position and its move in 16 bytes, and the files that hold them.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus, deflate};

use crate::chess::PieceKind::{Bishop, Knight, Queen, Rook};
use crate::chess::{Board, Color, Move, Piece, PieceKind, Position, Setup, Square};

const VERSION: u16 = 1;
/// In one file. They take 4 GiB.
pub const MAX_RECORDS: usize = 1 << 28;
const MAX_HEADING_BYTES: usize = 256;
const PROMOTIONS: [Option<PieceKind>; 5] = [None, Some(Knight), Some(Bishop), Some(Rook), Some(Queen)];

/// From the highest bit: 4 for the side to move, 4 for each square from a1, 12 for the move and 12 for a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record([u64; 2]);

impl Record {
    /// A record with no move.
    pub fn of(position: &Position) -> Self {
        let nibble = |(square, piece): (Square, Piece)| (piece.index() as u128 + 1) << Self::shift(square);
        Self::from_bits(position.placement().map(nibble).sum::<u128>() | (position.side_to_move() as u128) << 124)
    }

    fn shift(square: Square) -> usize {
        120 - 4 * Board::Five.number_of(square)
    }

    fn from_bits(bits: u128) -> Self {
        Self([(bits >> 64) as u64, bits as u64])
    }

    fn bits(self) -> u128 {
        u128::from(self.0[0]) << 64 | u128::from(self.0[1])
    }

    /// Equal only for records of one position, and in the same order as the records.
    pub fn key(self) -> u128 {
        self.bits() >> 24
    }

    /// With a halfmove clock of 0. `None` if the bits make no valid position.
    pub fn position(self) -> Option<Position> {
        let mut setup = Setup::new(Board::Five);
        setup.side_to_move = *Color::ALL.get((self.bits() >> 124) as usize)?;
        for square in Board::Five.squares() {
            if let Some(index) = ((self.bits() >> Self::shift(square)) as usize & 15).checked_sub(1) {
                setup.put(*Piece::ALL.get(index)?, square);
            }
        }
        setup.validate().ok()
    }

    fn code_of(mv: Move) -> u64 {
        let promotion = PROMOTIONS.iter().position(|&kind| kind == mv.promotion()).unwrap_or(0);
        ((promotion * 25 + Board::Five.number_of(mv.from())) * 25 + Board::Five.number_of(mv.to())) as u64
    }

    pub fn with_move(self, mv: Option<Move>) -> Self {
        Self([self.0[0], self.0[1] & !0xff_f000 | mv.map_or(0, Self::code_of) << 12])
    }

    /// The record's move, if it has one that is legal in `position`.
    pub fn move_in(self, position: &Position) -> Option<Move> {
        position.legal_moves().iter().copied().find(|&mv| Self::code_of(mv) == self.0[1] >> 12 & 0xfff)
    }

    /// For the solver's own use. In a certificate it is 0.
    pub fn note(self) -> u16 {
        self.0[1] as u16 & 0xfff
    }

    pub fn with_note(self, note: u16) -> Self {
        Self([self.0[0], self.0[1] & !0xfff | u64::from(note & 0xfff)])
    }
}

/// A file of records: its magic, the version, a line of text that starts with their number, and a zlib stream.
pub fn encode(magic: &[u8; 8], heading: &str, records: &[Record]) -> Vec<u8> {
    let plain: Vec<u8> = records.iter().flat_map(|record| record.bits().to_be_bytes()).collect();
    let heading = format!("{} {heading}\n", records.len());
    [magic, &VERSION.to_le_bytes()[..], heading.as_bytes(), &deflate::compress_to_vec_zlib(&plain, 3)].concat()
}

/// What is wrong with a file of records, worded to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is another kind of file")]
    Foreign,
    #[error("has format version {0}, but this program reads version {VERSION}")]
    Version(u16),
    #[error("has more than {MAX_RECORDS} positions")]
    TooLarge,
    #[error("is truncated or damaged")]
    Damaged,
}

/// `may_follow` says whether a sound file can hold its second record right after its first.
pub fn decode<'a>(
    magic: &[u8; 8],
    bytes: &'a [u8],
    may_follow: impl Fn(Record, Record) -> bool,
) -> Result<(&'a str, Vec<Record>), Unreadable> {
    let rest = bytes.strip_prefix(magic).ok_or(Unreadable::Foreign)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(Unreadable::Damaged)?;
    if version != VERSION.to_le_bytes() {
        return Err(Unreadable::Version(u16::from_le_bytes(version)));
    }
    let split = || {
        let end = rest.iter().take(MAX_HEADING_BYTES).position(|&byte| byte == b'\n')?;
        let (count, heading) = str::from_utf8(&rest[..end]).ok()?.split_once(' ')?;
        Some((count.parse::<u64>().ok()?, heading, &rest[end + 1..]))
    };
    let (count, heading, packed) = split().ok_or(Unreadable::Damaged)?;
    let count = (count <= MAX_RECORDS as u64).then_some(count as usize).ok_or(Unreadable::TooLarge)?;
    Ok((heading, unpack(packed, count, may_follow).ok_or(Unreadable::Damaged)?))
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
        let (bytes, seen) = (encode(b"12345678", "", &records), Cell::new(0));
        assert_eq!(decode(b"12345678", &bytes, |last, next| last < next), Ok(("", records)));
        let refused = decode(b"12345678", &bytes, |_, _| seen.replace(seen.get() + 1) < 3);
        assert_eq!((refused, seen.get()), (Err(Unreadable::Damaged), 4));
    }
}
