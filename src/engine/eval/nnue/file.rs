//! The network file. `docs/internals/networks.md` lists its fields.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{BLOCK, MAX_HIDDEN, MAX_OUTPUT_WEIGHT, Weights, inputs};
use crate::chess::{Board, MAX_STORED_BYTES, Variant};
use crate::engine::eval::WdlModel;

const MAGIC: &[u8; 8] = b"PENTANET";
/// Version 1 is for 5x5 alone, and version 2 for the classic boards. Version 3 has a variant's definition after its header.
const VERSION: u16 = 3;
/// The magic, and numbers of 16 bits: version, hidden size, scale and spread; from version 2, board and even chance.
const HEADER_BYTES: [usize; 2] = [16, 20];
const CHECKSUM_BYTES: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a pentachess network; `pentachess train` makes one")]
    Foreign,
    #[error("has format version {0}, and this release reads up to version {VERSION}")]
    Version(u16),
    #[error("is damaged: {0}")]
    Damaged(&'static str),
}

const fn bytes_after_header(board: Board, hidden: usize) -> usize {
    2 * hidden * (inputs::count(board) + 1 + 2 * inputs::BUCKETS) + 4 * inputs::BUCKETS + CHECKSUM_BYTES
}

/// The blocks in a row of a sound file.
pub const fn width(file: &[u8]) -> usize {
    u16::from_le_bytes([file[MAGIC.len() + 2], file[MAGIC.len() + 3]]) as usize / BLOCK
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        let most = HEADER_BYTES[1] + MAX_STORED_BYTES + bytes_after_header(Board::Eight, MAX_HIDDEN);
        File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let WdlModel { even_chance, spread } = self.wdl_model;
        let size = Variant::stored_size(self.variant.board());
        let version = if size.is_some() { 2 } else { VERSION };
        let header = [version, self.hidden as u16, self.scale, spread, size.unwrap_or(0), even_chance];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u16::to_le_bytes));
        if size.is_none() {
            bytes.extend(self.variant.to_stored());
        }
        bytes.extend(self.input.iter().chain(&self.output).flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_bias.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// What files of games and checkpoints know a network by. Those that are stored have the checksum of version 1 for
    /// a 5x5 network, so it leaves out what version 2 added.
    pub fn checksum(&self) -> u32 {
        let mut bytes = self.to_bytes();
        bytes.truncate(bytes.len() - CHECKSUM_BYTES);
        if self.variant.board() == Board::Five {
            bytes[MAGIC.len()] = 1;
            bytes.drain(HEADER_BYTES[0]..HEADER_BYTES[1]);
        }
        crc32fast::hash(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let &[version, hidden, scale, spread, size, even_chance, ..] = after_magic.as_chunks().0 else {
            return Err(NetworkError::Damaged("it ends in its header"));
        };
        let [version, hidden, scale, spread] = [version, hidden, scale, spread].map(u16::from_le_bytes);
        let hidden = usize::from(hidden);
        let even_chance = if version == 1 { WdlModel::USUAL_EVEN_CHANCE } else { u16::from_le_bytes(even_chance) };
        let (variant, header_bytes) = match version {
            1 => Some((Variant::Gardner, HEADER_BYTES[0])),
            2 => Variant::of_size(u16::from_le_bytes(size)).map(|variant| (variant, HEADER_BYTES[1])),
            3 => Variant::from_stored(&bytes[HEADER_BYTES[1]..])
                .ok()
                .map(|(variant, length)| (variant, HEADER_BYTES[1] + length)),
            _ => return Err(NetworkError::Version(version)),
        }
        .ok_or(NetworkError::Damaged("its board is of no known size or rules"))?;
        let board = variant.board();
        if bytes.len() != header_bytes + bytes_after_header(board, hidden) {
            return Err(NetworkError::Damaged("its length does not match its header"));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(content).to_le_bytes() != checksum && !cfg!(fuzzing) {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        let (input, rest) = content[header_bytes..].split_at(2 * hidden * (inputs::count(board) + 1));
        let (output, biases) = rest.split_at(2 * hidden * 2 * inputs::BUCKETS);
        let numbers = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let output_bias = std::array::from_fn(|bucket| i32::from_le_bytes(biases.as_chunks().0[bucket]));
        let weights = Self {
            variant,
            hidden,
            input: numbers(input),
            output: numbers(output),
            output_bias,
            scale,
            wdl_model: WdlModel { even_chance, spread },
        };
        if weights.is_in_range() { Ok(weights) } else { Err(NetworkError::Damaged("a number is out of range")) }
    }

    fn is_in_range(&self) -> bool {
        (BLOCK..=MAX_HIDDEN).contains(&self.hidden)
            && self.hidden.is_multiple_of(BLOCK)
            && self.scale > 0
            && self.wdl_model.spread > 0
            && self.wdl_model.even_chance > 0
            && self.output.iter().all(|weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::nnue::EMBEDDED_FILES;

    #[test]
    fn any_cut_or_changed_byte_is_noticed() {
        let mut random = fastrand::Rng::with_seed(1);
        for file in EMBEDDED_FILES {
            for at in (0..40).chain((0..100).map(|_| random.usize(..file.len()))) {
                let mut changed = file.to_vec();
                changed[at] ^= 0x10;
                assert!(Weights::from_bytes(&changed).is_err() && Weights::from_bytes(&file[..at]).is_err(), "{at}");
            }
        }
    }
}
