//! The trainer's state after an epoch. `docs/internals/networks.md` lists its fields.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::game_file::{is_sealed, sealed};
use super::optimizer::Optimizer;

const MAGIC: &[u8; 8] = b"PENTACKP";
const VERSION: u32 = 2;
/// The magic, and four numbers of 32 bits: version, fingerprint, epochs done and epochs planned.
const HEADER_BYTES: usize = 24;
/// More than a checkpoint of the largest network.
const MAX_BYTES: u64 = 10 << 20;

pub struct Checkpoint {
    /// Stands for the games and the recipe, which a resumed run must share.
    pub fingerprint: u32,
    pub epochs_done: u32,
    /// Version 1 does not say.
    pub epochs: Option<u32>,
    numbers: Vec<f32>,
}

impl Checkpoint {
    pub fn to_bytes(fingerprint: u32, epochs_done: u32, epochs: u32, optimizer: &Optimizer) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, fingerprint, epochs_done, epochs].into_iter().flat_map(u32::to_le_bytes));
        let numbers = optimizer.model.numbers.iter().chain(&optimizer.momentum).chain(&optimizer.variance);
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
        sealed(bytes)
    }

    /// `None` for one that is damaged.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        ensure!(path.metadata()?.len() <= MAX_BYTES, "it is too large for a checkpoint of `pentachess train`");
        let bytes = fs::read(path)?;
        if bytes.len() < HEADER_BYTES + 4 || !bytes.starts_with(MAGIC) || !is_sealed(&bytes) {
            return Ok(None);
        }
        let words = bytes[MAGIC.len()..bytes.len() - 4].as_chunks().0;
        let [version, fingerprint, epochs_done, epochs] = [0, 1, 2, 3].map(|index| u32::from_le_bytes(words[index]));
        let is_known = (1..=VERSION).contains(&version);
        ensure!(is_known, "it has format version {version}, and this release reads up to version {VERSION}");
        let epochs = (version > 1).then_some(epochs);
        let numbers = words[3 + usize::from(version > 1)..].iter().map(|&word| f32::from_le_bytes(word)).collect();
        Ok(Some(Self { fingerprint, epochs_done, epochs, numbers }))
    }

    /// Fills `optimizer`, and returns the epochs that were done.
    pub fn restore(self, fingerprint: u32, optimizer: &mut Optimizer) -> Result<u32> {
        let is_same_run = self.fingerprint == fingerprint && self.numbers.len() == 3 * optimizer.momentum.len();
        ensure!(is_same_run, "it comes from other games or other flags; give the same ones, or another output");
        let numbers = optimizer.model.numbers.iter_mut().chain(&mut optimizer.momentum).chain(&mut optimizer.variance);
        numbers.zip(self.numbers).for_each(|(number, stored)| *number = stored);
        Ok(self.epochs_done)
    }
}
