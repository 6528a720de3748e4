//! The blocks that were unpacked most recently, shared by all threads.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use super::TableError;
use super::file::{BLOCK_ENTRIES, TableFile};

pub const DEFAULT_CACHE_MEGABYTES: u32 = 8;
pub const CACHE_MEGABYTES: RangeInclusive<u32> = 1..=1 << 14;

struct CachedBlock {
    /// The block's number among those of all files, or `None` if reading it failed.
    id: Option<usize>,
    entries: [u8; BLOCK_ENTRIES],
}

pub struct BlockCache {
    /// A slot takes its memory when it is first used.
    slots: Vec<Mutex<Option<Box<CachedBlock>>>>,
}

impl BlockCache {
    pub fn new(megabytes: u32) -> Self {
        let slots =
            megabytes.clamp(*CACHE_MEGABYTES.start(), *CACHE_MEGABYTES.end()) as usize * ((1 << 20) / BLOCK_ENTRIES);
        Self { slots: (0..slots).map(|_| Mutex::new(None)).collect() }
    }

    /// One entry of a file whose blocks are numbered from `first_block` among those of all files.
    pub fn entry(&self, file: &TableFile, first_block: usize, index: usize) -> Result<u8, TableError> {
        let (number, place) = (index / BLOCK_ENTRIES, index % BLOCK_ENTRIES);
        let id = first_block + number;
        let Ok(mut slot) = self.slots[id % self.slots.len()].try_lock() else {
            // Waiting could take long, as the thread in this slot may have lost its core.
            let mut entries = [0; BLOCK_ENTRIES];
            file.read_block(number, &mut entries)?;
            return Ok(entries[place]);
        };
        let block = slot.get_or_insert_with(|| Box::new(CachedBlock { id: None, entries: [0; BLOCK_ENTRIES] }));
        if block.id != Some(id) {
            block.id = None;
            file.read_block(number, &mut block.entries)?;
            block.id = Some(id);
        }
        Ok(block.entries[place])
    }
}
