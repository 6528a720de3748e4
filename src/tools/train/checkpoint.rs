//! The trainer's state after an epoch. `docs/network.md` lists its fields.

use std::path::Path;

use anyhow::{Result, ensure};

use super::game_file::{is_sealed, sealed};
use super::optimizer::Optimizer;
use crate::tools::files::write_atomically;

const MAGIC: &[u8; 8] = b"PENTACKP";
const VERSION: u32 = 1;
/// The magic, and three numbers of 32 bits: version, fingerprint and epochs done.
const HEADER_BYTES: usize = 20;
/// More than a checkpoint of the largest network.
const MAX_BYTES: u64 = 8 << 20;

/// `fingerprint` stands for the games and the recipe, which a resumed run must share.
pub fn save(path: &Path, fingerprint: u32, epochs_done: u32, optimizer: &Optimizer) -> Result<()> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend([VERSION, fingerprint, epochs_done].into_iter().flat_map(u32::to_le_bytes));
    let numbers = optimizer.model.numbers.iter().chain(&optimizer.momentum).chain(&optimizer.variance);
    bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
    Ok(write_atomically(path, &sealed(bytes))?)
}

/// Fills `optimizer`, and returns the epochs that were done.
pub fn load(path: &Path, fingerprint: u32, optimizer: &mut Optimizer) -> Result<u32> {
    const FOREIGN: &str = "it is not a checkpoint of `pentachess train`";
    ensure!(path.metadata()?.len() <= MAX_BYTES, FOREIGN);
    let bytes = std::fs::read(path)?;
    ensure!(bytes.len() > HEADER_BYTES && bytes.starts_with(MAGIC), FOREIGN);
    let words = bytes[MAGIC.len()..].as_chunks().0;
    let [version, found_fingerprint, epochs_done] = [0, 1, 2].map(|index| u32::from_le_bytes(words[index]));
    ensure!(version == VERSION, "it has format version {version}, and this release reads version {VERSION}");
    ensure!(is_sealed(&bytes), "it is damaged");
    let is_same_run = found_fingerprint == fingerprint && words.len() == 3 + 3 * optimizer.momentum.len() + 1;
    ensure!(is_same_run, "it comes from other games or other flags; give the same ones, or leave out --resume");
    let numbers = optimizer.model.numbers.iter_mut().chain(&mut optimizer.momentum).chain(&mut optimizer.variance);
    numbers.zip(&words[3..]).for_each(|(number, &word)| *number = f32::from_le_bytes(word));
    Ok(epochs_done)
}
