//! The file of one table: a header, a directory, and blocks that are compressed and checked one by one.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::iter;
use std::ops::Range;
use std::path::{Path, PathBuf};

use miniz_oxide::deflate::core::{self as deflate, CompressionStrategy, CompressorOxide, TDEFLFlush};

use super::layout::Layout;
use super::{Ending, TableError};
use crate::chess::Board;

pub const EXTENSION: &str = "ptb";
/// Entries to a block: few enough to unpack in the middle of a search.
pub const BLOCK_ENTRIES: usize = 2048;

const MAGIC: &[u8; 8] = b"PENTA-TB";
const NAME_BYTES: usize = 13;
/// Without the rules, which version 3 adds.
const HEADER_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;
/// More than either packing makes of entries that do not compress.
const MAX_BLOCK_BYTES: usize = BLOCK_ENTRIES + BLOCK_ENTRIES / 4;

/// What is wrong with a file, worded to follow its name.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error("is not a pentachess table")]
    Foreign,
    #[error("is not named after an ending, as a pentachess table is")]
    Nameless,
    #[error("does not hold the ending that its name says")]
    Misnamed,
    #[error("is for the rules of another variant")]
    OtherRules,
    #[error("has format version {0}, but this program reads up to version {latest}", latest = Version::LATEST as u16)]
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
    folder_for(folder, ending.board()).join(format!("{ending}.{EXTENSION}"))
}

/// The tables of Gardner's rules are in the folder itself, and all others in one such as `4x5-0a1b2c3d` inside it.
pub fn folder_for(folder: &Path, board: Board) -> PathBuf {
    if board.is_five() {
        return folder.to_owned();
    }
    folder.join(format!("{board}-{:08x}", crc32fast::hash(&rules(board))))
}

pub fn is_folder_of_variant(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    matches!(name, [b'4'..=b'8', b'x', b'4'..=b'8', b'-', hash @ ..] if hash.len() == 8)
}

/// All the rules on which an entry depends.
fn rules(board: Board) -> Vec<u8> {
    let promotions = board.promotions().iter().map(|kind| 1 << kind.index()).sum();
    let flags = u8::from(board.has_en_passant()) | u8::from(!board.is_mated_only_in_check()) << 1;
    let double_steps = board.rules().double_steps.into_iter().flat_map(|squares| squares.0.to_le_bytes());
    [board.files(), board.ranks(), promotions, flags].into_iter().chain(double_steps).collect()
}

/// The contents of the file for a table.
pub fn encode(layout: &Layout, entries: &[u8]) -> Vec<u8> {
    let mut packer = Packer::new();
    let blocks: Vec<Vec<u8>> = entries.chunks(BLOCK_ENTRIES).map(|block| packer.pack(block)).collect();
    let mut bytes = header(layout, Version::for_board(layout.ending.board()));
    bytes.extend(blocks.iter().flat_map(|block| ((CHECKSUM_BYTES + block.len()) as u16).to_le_bytes()));
    bytes.extend(checksum(0, &bytes));
    for (number, block) in blocks.iter().enumerate() {
        bytes.extend(checksum(number, block));
        bytes.extend(block);
    }
    bytes
}

fn header(layout: &Layout, version: Version) -> Vec<u8> {
    let rules = if version == Version::WithRules { rules(layout.ending.board()) } else { Vec::new() };
    let version = (version as u16).to_le_bytes();
    let name = format!("{:NAME_BYTES$}", layout.ending.to_string());
    let entry_count = (layout.entry_count() as u64).to_le_bytes();
    [&MAGIC[..], &version, &[layout.ending.board().size()], name.as_bytes(), &entry_count, &rules].concat()
}

/// Starting from a block's number exposes a sound block in the wrong place.
fn checksum(start: usize, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new_with_initial(start as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// A file whose header, directory and length are right. Blocks are checked as they are read.
///
/// It is not kept open, as there are more tables than some systems let a process open.
pub struct TableFile {
    path: PathBuf,
    version: Version,
    entry_count: usize,
    /// Where each block starts, and where the last one ends.
    offsets: Vec<u32>,
}

impl TableFile {
    pub fn open(path: &Path, layout: &Layout) -> Result<Self, TableError> {
        let open = || {
            // Opening a pipe could wait for ever.
            if !fs::metadata(path)?.is_file() {
                return Err(FileFault::Foreign);
            }
            let (version, offsets) = read_directory(File::open(path)?, layout)?;
            Ok(Self { path: path.to_owned(), version, entry_count: layout.entry_count(), offsets })
        };
        open().map_err(|fault| fault.at(path))
    }

    /// Unpacks a block into the start of `entries`.
    pub fn read_block(&self, number: usize, entries: &mut [u8; BLOCK_ENTRIES]) -> Result<(), TableError> {
        self.visit(number..number + 1, |_, packed| self.unpack(number, packed, entries))
    }

    pub fn read_all(&self) -> Result<Vec<u8>, TableError> {
        let mut blocks = vec![[0; BLOCK_ENTRIES]; self.offsets.len() - 1];
        self.visit(0..blocks.len(), |number, packed| self.unpack(number, packed, &mut blocks[number]))?;
        let mut entries = blocks.into_flattened();
        entries.truncate(self.entry_count);
        Ok(entries)
    }

    /// Tests the checksum of every block, which is much quicker than unpacking them.
    pub fn check(&self) -> Result<(), TableError> {
        self.visit(0..self.offsets.len() - 1, |_, _| Ok(()))
    }

    /// Reads a run of blocks, and hands over the number and the packed bytes of each whose checksum is right.
    fn visit(
        &self,
        blocks: Range<usize>,
        mut take: impl FnMut(usize, &[u8]) -> Result<(), FileFault>,
    ) -> Result<(), TableError> {
        let start = self.offsets[blocks.start];
        let place = |number: usize| (self.offsets[number] - start) as usize;
        let mut stored = vec![0; place(blocks.end)];
        let read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(start.into()))?;
            file.read_exact(&mut stored)?;
            blocks.into_iter().try_for_each(|n| take(n, checked(n, &stored[place(n)..place(n + 1)])?))
        };
        read().map_err(|fault| fault.at(&self.path))
    }

    fn unpack(&self, number: usize, packed: &[u8], entries: &mut [u8; BLOCK_ENTRIES]) -> Result<(), FileFault> {
        let count = BLOCK_ENTRIES.min(self.entry_count - number * BLOCK_ENTRIES);
        if self.version.unpack(packed, entries) == Some(count) { Ok(()) } else { Err(FileFault::Damaged) }
    }
}

/// A stored block without its checksum.
fn checked(number: usize, stored: &[u8]) -> Result<&[u8], FileFault> {
    let (sum, packed) = stored.split_first_chunk().ok_or(FileFault::Damaged)?;
    if *sum == checksum(number, packed) || cfg!(fuzzing) { Ok(packed) } else { Err(FileFault::Damaged) }
}

fn read_directory(mut file: File, layout: &Layout) -> Result<(Version, Vec<u32>), FileFault> {
    let file_bytes = file.metadata()?.len();
    let header_bytes = header(layout, Version::for_board(layout.ending.board())).len();
    let head_bytes = header_bytes + 2 * layout.entry_count().div_ceil(BLOCK_ENTRIES) + CHECKSUM_BYTES;
    let mut head = vec![0; file_bytes.min(head_bytes as u64) as usize];
    file.read_exact(&mut head)?;
    let version = check_header(&head, layout)?;
    let (summed, sum) = head.split_last_chunk().filter(|_| head.len() == head_bytes).ok_or(FileFault::Truncated)?;
    let lengths = summed[header_bytes..].as_chunks().0.iter().map(|&length| u16::from_le_bytes(length));
    if *sum != checksum(0, summed) && !cfg!(fuzzing)
        || lengths.clone().any(|length| usize::from(length) > MAX_BLOCK_BYTES)
    {
        return Err(FileFault::Damaged);
    }
    let mut end = head_bytes as u32;
    let mut offsets = vec![end];
    offsets.extend(lengths.map(|length| {
        end += u32::from(length);
        end
    }));
    match file_bytes.cmp(&end.into()) {
        std::cmp::Ordering::Less => Err(FileFault::Truncated),
        std::cmp::Ordering::Equal => Ok((version, offsets)),
        std::cmp::Ordering::Greater => Err(FileFault::Damaged),
    }
}

fn check_header(head: &[u8], layout: &Layout) -> Result<Version, FileFault> {
    if head.iter().zip(MAGIC).any(|(found, expected)| found != expected) {
        return Err(FileFault::Foreign);
    }
    let found = head.get(..HEADER_BYTES).ok_or(FileFault::Truncated)?;
    let number = u16::from_le_bytes([found[MAGIC.len()], found[MAGIC.len() + 1]]);
    let version = Version::numbered(number).ok_or(FileFault::Version(number))?;
    let expected = header(layout, version);
    let rules = head.get(HEADER_BYTES..expected.len()).ok_or(FileFault::Truncated)?;
    if (version == Version::WithRules) == layout.ending.board().is_five() || *rules != expected[HEADER_BYTES..] {
        return Err(FileFault::OtherRules);
    }
    if *found == expected[..HEADER_BYTES] { Ok(version) } else { Err(FileFault::Misnamed) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Lz4 = 1,
    /// Half the size, as a table has few distinct values, which LZ4 cannot exploit.
    Deflate = 2,
    /// The same for any rules but Gardner's.
    WithRules = 3,
}

impl Version {
    pub const LATEST: Self = Self::WithRules;

    fn for_board(board: Board) -> Self {
        if board.is_five() { Self::Deflate } else { Self::WithRules }
    }

    pub fn numbered(number: u16) -> Option<Self> {
        [Self::Lz4, Self::Deflate, Self::WithRules].into_iter().find(|&version| version as u16 == number)
    }

    /// Returns how many entries it wrote.
    pub fn unpack(self, packed: &[u8], entries: &mut [u8]) -> Option<usize> {
        match self {
            // That target has no files, and its download has no room for an unused decoder.
            _ if cfg!(all(target_family = "wasm", target_os = "unknown")) => None,
            Self::Lz4 => lz4_flex::block::decompress_into(packed, entries).ok(),
            Self::Deflate | Self::WithRules => {
                miniz_oxide::inflate::decompress_slice_iter_to_slice(entries, iter::once(packed), false, true).ok()
            }
        }
    }
}

/// Packs blocks for the latest version.
pub struct Packer(Box<CompressorOxide>);

impl Packer {
    pub fn new() -> Self {
        // Matching only runs of one value is three times as quick as a search for matches, and packs tables tighter.
        let flags = deflate::create_comp_flags_from_zip_params(6, -15, CompressionStrategy::RLE as i32);
        Self(Box::new(CompressorOxide::new(flags)))
    }

    pub fn pack(&mut self, entries: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        self.0.reset();
        deflate::compress_to_output(&mut self.0, entries, TDEFLFlush::Finish, |bytes| {
            packed.extend(bytes);
            true
        });
        packed
    }
}

#[cfg(test)]
mod tests {
    use super::super::built_in;
    use super::*;

    const SAMPLE: &[u8] = include_bytes!("../../tests/tables/KRK-version-1.ptb");
    const SAMPLE_2: &[u8] = include_bytes!("../../tests/tables/KRK-version-2.ptb");

    /// With the file itself, which is removed when it is dropped.
    fn open(bytes: &[u8], name: &str) -> Result<(TableFile, tempfile::NamedTempFile), TableError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        Ok((TableFile::open(file.path(), &Layout::new(&Ending::on_five(name)))?, file))
    }

    #[test]
    fn stored_files_of_each_version_and_a_fresh_one_read_alike() {
        let table = built_in::catalog().table(&Ending::on_five("KRK")).unwrap();
        for bytes in [SAMPLE, SAMPLE_2, &encode(&table.layout, &table.store)] {
            let (file, _kept) = open(bytes, "KRK").unwrap();
            file.check().unwrap();
            assert_eq!(file.read_all().unwrap(), *table.store);
        }
    }

    #[test]
    fn no_changed_byte_and_no_cut_goes_unnoticed() {
        for sample in [SAMPLE, SAMPLE_2] {
            for place in (0..64).chain((64..sample.len()).step_by(13)) {
                let mut changed = sample.to_vec();
                changed[place] ^= 0x10;
                assert!(open(&changed, "KRK").and_then(|opened| opened.0.check()).is_err(), "byte {place}");
                assert!(open(&changed, "KRK").and_then(|opened| opened.0.read_all()).is_err(), "byte {place}");
                let cut = open(&sample[..place], "KRK");
                assert!(matches!(cut, Err(TableError::File { fault: FileFault::Truncated, .. })), "length {place}");
            }
        }
    }

    #[test]
    fn faults_are_told_apart() {
        let message = |bytes: &[u8], name| open(bytes, name).err().unwrap().to_string();
        assert!(message(b"some text", "KRK").ends_with("is not a pentachess table"));
        assert!(message(SAMPLE, "KQK").ends_with("does not hold the ending that its name says"));
        assert!(message(&[MAGIC, &[4, 0][..], &SAMPLE[10..]].concat(), "KRK").contains("format version 4"));
        assert!(message(&[SAMPLE, b"\n"].concat(), "KRK").ends_with("is damaged"));
    }
}
