//! The file of self-play games. `docs/internals/networks.md` lists its fields.
//!
//! Games are only ever appended, each with a checksum, so a kill can spoil no more than the last.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::chess::{Board, Move, MoveText, PieceKind, Square, Variant};

const MAGIC: &[u8; 8] = b"PENTADAT";
/// Version 1 is for 5x5 alone. Version 2 adds the board's size, which names gardner, losalamos or chess. Version 3
/// is for any other variant, whose definition follows the header.
const VERSION: u16 = 3;
const HEADER_BYTES: [usize; 2] = [38, 40];
/// A game's number, its length and its result, and a checksum of those.
const GAME_HEAD_BYTES: usize = 15;
const PLY_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;
/// Stands in place of the score of a move that was picked at random.
pub const NO_SCORE: i16 = i16::MIN;

/// The bits that the number of a square takes.
fn square_bits(board: Board) -> u32 {
    (board.square_count() - 1).ilog2() + 1
}

/// All that decides which games a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub variant: Variant,
    pub seed: u64,
    pub nodes: u32,
    /// The file has the games whose number leaves this remainder when divided by `shards`.
    pub shard: u32,
    pub shards: u32,
    /// The checksum of the network that played, or 0 for the hand-written evaluation.
    pub network: u32,
}

impl Header {
    pub fn to_bytes(self) -> Vec<u8> {
        let size =
            Variant::stored_size(self.variant.board()).filter(|&size| Variant::of_size(size) == Some(self.variant));
        let version = if size.is_some() { 2 } else { VERSION };
        let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &self.seed.to_le_bytes()].concat();
        bytes.extend([self.nodes, self.shard, self.shards, self.network].into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(size.unwrap_or(0).to_le_bytes());
        [sealed(bytes), if size.is_some() { Vec::new() } else { sealed(self.variant.to_stored()) }].concat()
    }

    /// Gives its length too.
    fn read(input: &mut impl Read) -> Result<(Self, usize)> {
        let mut bytes = vec![0; HEADER_BYTES[0]];
        let is_whole = read_whole(input, &mut bytes)?;
        ensure!(is_whole && bytes.starts_with(MAGIC), "it is not a file of games from `pentachess datagen`");
        let version = u16::from_le_bytes(field(&bytes, 8));
        let is_known = (1..=VERSION).contains(&version);
        ensure!(is_known, "it has format version {version}, and this release reads up to version {VERSION}");
        bytes.resize(HEADER_BYTES[usize::from(version > 1)], 0);
        let is_sound = read_whole(input, &mut bytes[HEADER_BYTES[0]..])? && is_sealed(&bytes);
        ensure!(is_sound, "its header is damaged");
        let (variant, definition_bytes) = match version {
            1 => Some((Variant::Gardner, 0)),
            2 => Variant::of_size(u16::from_le_bytes(field(&bytes, 34))).map(|variant| (variant, 0)),
            _ => read_definition(input)?,
        }
        .context("its header is damaged")?;
        let [nodes, shard, shards, network] = [18, 22, 26, 30].map(|at| u32::from_le_bytes(field(&bytes, at)));
        Ok((
            Self { variant, seed: u64::from_le_bytes(field(&bytes, 10)), nodes, shard, shards, network },
            bytes.len() + definition_bytes,
        ))
    }
}

/// The variant after a header, with the bytes that it takes, unless it is damaged.
fn read_definition(input: &mut impl Read) -> io::Result<Option<(Variant, usize)>> {
    let mut bytes = vec![0; 2];
    let has_length = read_whole(input, &mut bytes)?;
    bytes.resize(2 + usize::from(u16::from_le_bytes(field(&bytes, 0))) + CHECKSUM_BYTES, 0);
    let is_sound = has_length && read_whole(input, &mut bytes[2..])? && is_sealed(&bytes);
    Ok(Variant::from_stored(&bytes).ok().filter(|_| is_sound).map(|(variant, _)| (variant, bytes.len())))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub played: MoveText,
    /// The search's score for the side that moved; none for a random move.
    pub score: Option<i16>,
}

impl Ply {
    pub fn new(mv: Move, score: Option<i16>) -> Self {
        Self { played: MoveText { from: mv.from(), to: mv.to(), promotion: mv.promotion() }, score }
    }

    fn to_bytes(&self, board: Board) -> impl Iterator<Item = u8> {
        let (place, bits) = (|square: Square| board.number_of(square) as u16, square_bits(board));
        let promotion = self.played.promotion.map_or(0, |kind| kind.index() as u16);
        let code = place(self.played.from) | place(self.played.to) << bits | promotion << (2 * bits);
        code.to_le_bytes().into_iter().chain(self.score.unwrap_or(NO_SCORE).to_le_bytes())
    }

    fn from_bytes(bytes: &[u8; PLY_BYTES], board: Board) -> Self {
        let (size, bits) = (u16::from(board.files()), square_bits(board));
        let (code, score) = (u16::from_le_bytes(field(bytes, 0)), i16::from_le_bytes(field(bytes, 2)));
        let square = |code: u16| {
            let place = code % (1 << bits);
            Square::new((place % size) as u8, (place / size % 8) as u8)
        };
        let promotion =
            PieceKind::ALL.get(usize::from(code >> (2 * bits))).copied().filter(|&kind| kind != PieceKind::Pawn);
        let played = MoveText { from: square(code), to: square(code >> bits), promotion };
        Self { played, score: (score != NO_SCORE).then_some(score) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    pub number: u64,
    /// The half points of the side that starts: 0, 1 or 2.
    pub result: u8,
    pub plies: Vec<Ply>,
}

impl StoredGame {
    pub fn to_bytes(&self, board: Board) -> Vec<u8> {
        let head = [&self.number.to_le_bytes()[..], &(self.plies.len() as u16).to_le_bytes(), &[self.result]].concat();
        [sealed(head), sealed(self.plies.iter().flat_map(|ply| ply.to_bytes(board)).collect())].concat()
    }

    pub fn scores_and_results(&self) -> impl Iterator<Item = (i16, u8)> {
        scores_and_results(self.plies.iter().map(|ply| ply.score), self.result)
    }
}

/// Each score of a game, with the half points that its side went on to get.
pub fn scores_and_results(scores: impl Iterator<Item = Option<i16>>, result: u8) -> impl Iterator<Item = (i16, u8)> {
    scores.enumerate().filter_map(move |(ply, score)| Some((score?, result_for_mover_at(result, ply))))
}

/// The half points that went to the side that moves after `plies`, if `result` went to the side that starts.
pub fn result_for_mover_at(result: u8, plies: usize) -> u8 {
    if plies.is_multiple_of(2) { result } else { 2 - result }
}

pub struct GameReader {
    input: BufReader<File>,
    pub header: Header,
    /// The length of the header and the games read so far.
    pub whole_bytes: u64,
}

impl GameReader {
    pub fn new(file: File) -> Result<Self> {
        let mut input = BufReader::new(file);
        let (header, length) = Header::read(&mut input)?;
        Ok(Self { header, input, whole_bytes: length as u64 })
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::new(File::open(path)?)
    }

    /// The next game. One that was cut short by the end of the file is not there.
    pub fn next_game(&mut self) -> Result<Option<StoredGame>> {
        let mut head = [0; GAME_HEAD_BYTES];
        if !read_whole(&mut self.input, &mut head)? {
            return Ok(None);
        }
        let (length, result) = (usize::from(u16::from_le_bytes(field(&head, 8))), head[10]);
        let mut body = vec![0; length * PLY_BYTES + CHECKSUM_BYTES];
        if is_sealed(&head) && !read_whole(&mut self.input, &mut body)? {
            return Ok(None);
        }
        if !is_sealed(&head) || !is_sealed(&body) || result > 2 {
            bail!("it is damaged at byte {}; the games before that are sound", self.whole_bytes);
        }
        self.whole_bytes += (head.len() + body.len()) as u64;
        let plies =
            body.as_chunks().0[..length].iter().map(|ply| Ply::from_bytes(ply, self.header.variant.board())).collect();
        Ok(Some(StoredGame { number: u64::from_le_bytes(field(&head, 0)), result, plies }))
    }
}

/// Whether there was enough left to fill `bytes`.
fn read_whole(input: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|offset| bytes[at + offset])
}

/// The bytes with their checksum after them.
pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn is_sealed(bytes: &[u8]) -> bool {
    bytes
        .split_last_chunk()
        .is_some_and(|(content, checksum)| crc32fast::hash(content).to_le_bytes() == *checksum || cfg!(fuzzing))
}
