//! The transposition table of proven bounds on the distance to mate.

use std::ops::Range;

const WAYS: usize = 4;
/// With the rest of the prover's memory, these make 8 MiB.
const BUCKETS: usize = 127 << 10;

/// The whole key, then a packed [`PackedBounds`]. Plain numbers let the system hand out zeroed pages as they are used.
type MateEntry = [u64; 2];

/// All that is known about a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Bounds {
    /// There is no mate within so many moves.
    pub safe_for: u8,
    /// There is a mate within so many moves; 0 when none is known.
    pub mate_within: u8,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct PackedBounds {
    bounds: Bounds,
    /// The depth of the last search, as a measure of the work that the entry saves.
    depth: u16,
    generation: u32,
}

fn record(entry: &MateEntry) -> PackedBounds {
    bytemuck::cast(entry[1])
}

pub struct MateTt {
    entries: Vec<MateEntry>,
    /// The first entry that starts a cache line.
    start: usize,
    /// Entries of other generations count as empty.
    generation: u32,
    used: usize,
}

impl MateTt {
    pub fn new() -> Self {
        let entries = vec![[0; 2]; (BUCKETS + 1) * WAYS];
        let start = entries.as_ptr().align_offset(WAYS * size_of::<MateEntry>()) % WAYS;
        Self { entries, start, generation: 1, used: 0 }
    }

    /// Empties the table, at no cost.
    pub fn forget(&mut self) {
        match self.generation.checked_add(1) {
            Some(next) => (self.generation, self.used) = (next, 0),
            None => *self = Self::new(),
        }
    }

    pub fn thousandths_used(&self) -> u16 {
        (self.used * 1000 / (BUCKETS * WAYS)) as u16
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Range<usize> {
        // The high bits of a symmetric key, the least of eight, lean towards zero.
        let first = self.start + ((u64::from(key as u32) * BUCKETS as u64) >> 32) as usize * WAYS;
        first..first + WAYS
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Bounds {
        let found = self.entries[self.bucket(key)].iter().find(|entry| entry[0] == key).map(record);
        found.filter(|record| record.generation == self.generation).map_or(Bounds::default(), |record| record.bounds)
    }

    pub fn store(&mut self, key: u64, bounds: Bounds, depth: u8) {
        let (bucket, generation) = (self.bucket(key), self.generation);
        let worth = |entry: &MateEntry| match record(entry) {
            _ if entry[0] == key => 0,
            old if old.generation != generation => 1,
            other => 2 + other.depth,
        };
        let slot = self.entries[bucket].iter_mut().min_by_key(|entry| worth(entry)).expect("a bucket has entries");
        self.used += usize::from(record(slot).generation != generation);
        *slot = [key, bytemuck::cast(PackedBounds { bounds, depth: depth.into(), generation })];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_and_never_mixes_up_keys() {
        let mut tt = MateTt::new();
        let key = |n: u8| u64::from(n) << 56 | u64::from(u32::MAX);
        let bounds = |n| Bounds { safe_for: n, mate_within: n + 1 };
        for n in [5, 2, 7, 4, 3] {
            tt.store(key(n), bounds(n), n);
        }
        assert_eq!([3, 4, 5, 7].map(|n| tt.probe(key(n))), [3, 4, 5, 7].map(bounds));
        assert_eq!(tt.probe(key(2)), Bounds::default());
        tt.forget();
        assert_eq!(tt.probe(key(7)), Bounds::default());
    }
}
