//! The network file. `docs/network.md` lists its fields.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{BLOCK, MAX_HIDDEN, MAX_OUTPUT_WEIGHT, Weights, inputs};
use crate::engine::eval::WdlModel;

const MAGIC: &[u8; 8] = b"PENTANET";
const VERSION: u16 = 1;
/// The magic, and four numbers of 16 bits: version, hidden size, scale and spread.
const HEADER_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a pentachess network; `pentachess train` makes one")]
    Foreign,
    #[error("has format version {0}, and this release reads version {VERSION}")]
    Version(u16),
    #[error("is damaged: {0}")]
    Damaged(&'static str),
}

const fn file_bytes(hidden: usize) -> usize {
    HEADER_BYTES + 2 * hidden * (inputs::COUNT + 1 + 2 * inputs::BUCKETS) + 4 * inputs::BUCKETS + CHECKSUM_BYTES
}

/// The size of the hidden layer in a sound file.
pub const fn hidden_size(file: &[u8]) -> usize {
    u16::from_le_bytes([file[MAGIC.len() + 2], file[MAGIC.len() + 3]]) as usize
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(file_bytes(MAX_HIDDEN) as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.content(), self.checksum().to_le_bytes().into()].concat()
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.content())
    }

    fn content(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(
            [VERSION, self.hidden as u16, self.scale, self.wdl_model.spread].into_iter().flat_map(u16::to_le_bytes),
        );
        bytes.extend(self.input.iter().chain(&self.output).flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_bias.into_iter().flat_map(i32::to_le_bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let &[version, hidden, scale, spread, ..] = after_magic.as_chunks().0 else {
            return Err(NetworkError::Damaged("it ends in its header"));
        };
        let [version, hidden, scale, spread] = [version, hidden, scale, spread].map(u16::from_le_bytes);
        let hidden = usize::from(hidden);
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        if bytes.len() != file_bytes(hidden) {
            return Err(NetworkError::Damaged("its length does not match its header"));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        let (input, rest) = content[HEADER_BYTES..].split_at(2 * hidden * (inputs::COUNT + 1));
        let (output, biases) = rest.split_at(2 * hidden * 2 * inputs::BUCKETS);
        let numbers = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let output_bias = std::array::from_fn(|bucket| i32::from_le_bytes(biases.as_chunks().0[bucket]));
        let weights = Self {
            hidden,
            input: numbers(input),
            output: numbers(output),
            output_bias,
            scale,
            wdl_model: WdlModel { spread },
        };
        if weights.is_in_range() { Ok(weights) } else { Err(NetworkError::Damaged("a number is out of range")) }
    }

    fn is_in_range(&self) -> bool {
        (BLOCK..=MAX_HIDDEN).contains(&self.hidden)
            && self.hidden.is_multiple_of(BLOCK)
            && self.scale > 0
            && self.wdl_model.spread > 0
            && self.output.iter().all(|weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::engine::eval::nnue::EMBEDDED_FILE as EMBEDDED;

    #[test]
    fn the_embedded_file_is_small_and_survives_a_round_trip() {
        assert!(EMBEDDED.len() < 1 << 20);
        assert_eq!(Weights::from_bytes(EMBEDDED).unwrap().to_bytes(), EMBEDDED);
    }

    #[test]
    fn any_cut_or_changed_byte_is_noticed() {
        let mut random = fastrand::Rng::with_seed(1);
        for at in (0..40).chain((0..200).map(|_| random.usize(..EMBEDDED.len()))) {
            let mut changed = EMBEDDED.to_vec();
            changed[at] ^= 0x10;
            assert!(Weights::from_bytes(&changed).is_err() && Weights::from_bytes(&EMBEDDED[..at]).is_err(), "{at}");
        }
    }
}
