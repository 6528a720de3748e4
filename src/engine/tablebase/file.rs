//! The file of one table: a header, a directory, and blocks that are compressed and checked one by one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::layout::Layout;
use super::{Ending, TableError};

pub const EXTENSION: &str = "ptb";
/// Entries to a block: few enough to unpack in the middle of a search.
pub const BLOCK_ENTRIES: usize = 2048;

const MAGIC: &[u8; 8] = b"PENTA-TB";
const VERSION: u16 = 1;
const NAME_BYTES: usize = 13;
const HEADER_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;
const MAX_BLOCK_BYTES: usize = CHECKSUM_BYTES + lz4_flex::block::get_maximum_output_size(BLOCK_ENTRIES);

/// What is wrong with a file, worded to follow its name.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error("is not a pentachess table")]
    Foreign,
    #[error("is not named after an ending, as a pentachess table is")]
    Nameless,
    #[error("does not hold the ending that its name says")]
    Misnamed,
    #[error("has format version {0}, but this program reads version {VERSION}")]
    Version(u16),
    #[error("is truncated")]
    Truncated,
    #[error("is damaged")]
    Damaged,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Truncated } else { Self::Unreadable(error) }
    }
}

impl FileFault {
    pub fn at(self, path: &Path) -> TableError {
        TableError::File { path: path.to_owned(), fault: self }
    }
}

pub fn path_in(folder: &Path, ending: &Ending) -> PathBuf {
    folder.join(format!("{ending}.{EXTENSION}"))
}

/// The contents of the file for a table.
pub fn encode(layout: &Layout, entries: &[u8]) -> Vec<u8> {
    let blocks: Vec<Vec<u8>> = entries.chunks(BLOCK_ENTRIES).map(lz4_flex::block::compress).collect();
    let mut bytes = header(layout);
    bytes.extend(blocks.iter().flat_map(|block| ((CHECKSUM_BYTES + block.len()) as u16).to_le_bytes()));
    bytes.extend(checksum(0, &bytes));
    for (number, block) in blocks.iter().enumerate() {
        bytes.extend(checksum(number, block));
        bytes.extend(block);
    }
    bytes
}

fn header(layout: &Layout) -> Vec<u8> {
    let name = format!("{:NAME_BYTES$}", layout.ending.to_string());
    let entry_count = (layout.entry_count() as u64).to_le_bytes();
    [&MAGIC[..], &VERSION.to_le_bytes(), &[layout.ending.board().size()], name.as_bytes(), &entry_count].concat()
}

/// Starting from a block's number exposes a sound block in the wrong place.
fn checksum(start: usize, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new_with_initial(start as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// An open file whose header, directory and length are right. Blocks are checked as they are read.
pub struct TableFile {
    path: PathBuf,
    file: File,
    entry_count: usize,
    /// Where each block starts, and where the last one ends.
    offsets: Vec<u64>,
}

impl TableFile {
    pub fn open(path: &Path, layout: &Layout) -> Result<Self, TableError> {
        let open = || {
            // Opening a pipe could wait for ever.
            if !fs::metadata(path)?.is_file() {
                return Err(FileFault::Foreign);
            }
            let file = File::open(path)?;
            let offsets = read_directory(&file, layout)?;
            Ok(Self { path: path.to_owned(), file, entry_count: layout.entry_count(), offsets })
        };
        open().map_err(|fault| fault.at(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Unpacks a block into the start of `entries`.
    pub fn read_block(&self, number: usize, entries: &mut [u8; BLOCK_ENTRIES]) -> Result<(), TableError> {
        let mut buffer = [0; MAX_BLOCK_BYTES];
        let stored = &mut buffer[..(self.offsets[number + 1] - self.offsets[number]) as usize];
        let count = BLOCK_ENTRIES.min(self.entry_count - number * BLOCK_ENTRIES);
        let mut read = || {
            read_at(&self.file, stored, self.offsets[number])?;
            let unpacked = lz4_flex::block::decompress_into(checked(number, stored)?, entries);
            if unpacked.is_ok_and(|unpacked| unpacked == count) { Ok(()) } else { Err(FileFault::Damaged) }
        };
        read().map_err(|fault| fault.at(&self.path))
    }

    pub fn read_all(&self) -> Result<Vec<u8>, TableError> {
        let mut blocks = vec![[0; BLOCK_ENTRIES]; self.offsets.len() - 1];
        for (number, block) in blocks.iter_mut().enumerate() {
            self.read_block(number, block)?;
        }
        let mut entries = blocks.into_flattened();
        entries.truncate(self.entry_count);
        Ok(entries)
    }

    /// Tests the checksum of every block, which is much quicker than unpacking them.
    pub fn check(&self) -> Result<(), TableError> {
        const BLOCKS_TO_A_READ: usize = 64;
        let mut buffer = Vec::new();
        let mut check_from = |first: usize| {
            let offsets = &self.offsets[first..self.offsets.len().min(first + BLOCKS_TO_A_READ + 1)];
            let place = |n: usize| (offsets[n] - offsets[0]) as usize;
            buffer.resize(place(offsets.len() - 1), 0);
            read_at(&self.file, &mut buffer, offsets[0])?;
            (0..offsets.len() - 1).try_for_each(|n| checked(first + n, &buffer[place(n)..place(n + 1)]).map(drop))
        };
        (0..self.offsets.len() - 1)
            .step_by(BLOCKS_TO_A_READ)
            .try_for_each(&mut check_from)
            .map_err(|fault| fault.at(&self.path))
    }
}

/// A stored block without its checksum.
fn checked(number: usize, stored: &[u8]) -> Result<&[u8], FileFault> {
    let (sum, packed) = stored.split_first_chunk().ok_or(FileFault::Damaged)?;
    if *sum == checksum(number, packed) { Ok(packed) } else { Err(FileFault::Damaged) }
}

fn read_directory(file: &File, layout: &Layout) -> Result<Vec<u64>, FileFault> {
    let file_bytes = file.metadata()?.len();
    let head_bytes = HEADER_BYTES + 2 * layout.entry_count().div_ceil(BLOCK_ENTRIES) + CHECKSUM_BYTES;
    let mut head = vec![0; file_bytes.min(head_bytes as u64) as usize];
    read_at(file, &mut head, 0)?;
    check_header(&head, layout)?;
    let (summed, sum) = head.split_last_chunk().filter(|_| head.len() == head_bytes).ok_or(FileFault::Truncated)?;
    let lengths = summed[HEADER_BYTES..].as_chunks().0.iter().map(|&length| u16::from_le_bytes(length));
    if *sum != checksum(0, summed) || lengths.clone().any(|length| usize::from(length) > MAX_BLOCK_BYTES) {
        return Err(FileFault::Damaged);
    }
    let mut end = head_bytes as u64;
    let mut offsets = vec![end];
    offsets.extend(lengths.map(|length| {
        end += u64::from(length);
        end
    }));
    match file_bytes.cmp(&end) {
        std::cmp::Ordering::Less => Err(FileFault::Truncated),
        std::cmp::Ordering::Equal => Ok(offsets),
        std::cmp::Ordering::Greater => Err(FileFault::Damaged),
    }
}

fn check_header(head: &[u8], layout: &Layout) -> Result<(), FileFault> {
    if head.iter().zip(MAGIC).any(|(found, expected)| found != expected) {
        return Err(FileFault::Foreign);
    }
    let found = head.get(..HEADER_BYTES).ok_or(FileFault::Truncated)?;
    match u16::from_le_bytes([found[MAGIC.len()], found[MAGIC.len() + 1]]) {
        VERSION if found == header(layout) => Ok(()),
        VERSION => Err(FileFault::Misnamed),
        other => Err(FileFault::Version(other)),
    }
}

/// Reads without a shared cursor, so that threads need no lock.
#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let count = std::os::windows::fs::FileExt::seek_read(file, buffer, offset)?;
    if count == buffer.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::super::built_in;
    use super::*;

    const SAMPLE: &[u8] = include_bytes!("../../../tests/tables/KRK-version-1.ptb");

    fn open(bytes: &[u8], name: &str) -> Result<TableFile, TableError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        TableFile::open(file.path(), &Layout::new(&name.parse().unwrap()))
    }

    #[test]
    fn a_stored_file_of_version_1_and_a_fresh_one_read_alike() {
        let table = built_in::catalog().table(&"KRK".parse().unwrap()).unwrap();
        for bytes in [SAMPLE, &encode(&table.layout, &table.store)] {
            let file = open(bytes, "KRK").unwrap();
            file.check().unwrap();
            assert_eq!(file.read_all().unwrap(), *table.store);
        }
    }

    #[test]
    fn no_changed_byte_and_no_cut_goes_unnoticed() {
        for place in (0..64).chain((64..SAMPLE.len()).step_by(13)) {
            let mut changed = SAMPLE.to_vec();
            changed[place] ^= 0x10;
            assert!(open(&changed, "KRK").and_then(|file| file.check()).is_err(), "byte {place}");
            assert!(open(&changed, "KRK").and_then(|file| file.read_all()).is_err(), "byte {place}");
            let cut = open(&SAMPLE[..place], "KRK");
            assert!(matches!(cut, Err(TableError::File { fault: FileFault::Truncated, .. })), "length {place}");
        }
    }

    #[test]
    fn faults_are_told_apart() {
        let message = |bytes: &[u8], name| open(bytes, name).err().unwrap().to_string();
        assert!(message(b"some text", "KRK").ends_with("is not a pentachess table"));
        assert!(message(SAMPLE, "KQK").ends_with("does not hold the ending that its name says"));
        assert!(message(&[MAGIC, &[2, 0][..], &SAMPLE[10..]].concat(), "KRK").contains("format version 2"));
        assert!(message(&[SAMPLE, b"\n"].concat(), "KRK").ends_with("is damaged"));
    }
}
