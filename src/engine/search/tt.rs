//! The transposition table (TT): what earlier searches found, shared by the threads without locks.
//!
//! An entry is one atomic word, so it is never read half written.

use std::hint::{black_box, select_unpredictable};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::chess::Move;
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

type Bucket = [AtomicU64; 2];

impl Bound {
    /// The bound that a search between `alpha` and `beta` has shown by returning `value`.
    pub(super) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// The bound in the lowest two bits.
    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        [None, Some(Self::Upper), Some(Self::Lower), Some(Self::Exact)][(bits & 3) as usize]
    }

    /// Whether `value` with this bound shows which side of `threshold` the true value is on.
    #[inline(always)]
    pub(super) fn decides(self, value: Value, threshold: Value) -> bool {
        self as u8 & if value >= threshold { Self::Lower as u8 } else { Self::Upper as u8 } != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best: Option<Move>,
    pub value: Value,
    pub depth: Depth,
    pub bound: Bound,
}

// From the lowest bit: 16 of move, 16 of value, 7 of depth, 2 of bound, 3 of age, 20 of key.
const VALUE_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 32;
const BOUND_SHIFT: u32 = 39;
const AGE_SHIFT: u32 = 41;
const KEY_SHIFT: u32 = 44;
const MAX_STORED_DEPTH: Depth = 127;
const AGES: u64 = 8;
const PARTS: usize = 1 << 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a hash table of {0} MiB")]
pub struct NotEnoughMemory(pub usize);

/// Owns the table's memory between searches.
pub struct TranspositionTable {
    buckets: Box<[Bucket]>,
    /// Which parts have been [marked](TtView::mark) since the table was emptied.
    marks: Box<[AtomicBool; PARTS]>,
    age: u64,
}

impl TranspositionTable {
    /// For the modest sizes without which the engine cannot run at all.
    pub fn new(bytes: usize) -> Self {
        let buckets = reserve(bytes).expect("a small table fits in memory");
        let mut table = Self { buckets, marks: bytemuck::zeroed_box(), age: 0 };
        table.clear();
        table
    }

    /// Empties the table too. The old pages are given back before the new ones are touched.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), NotEnoughMemory> {
        self.buckets = megabytes.checked_mul(1 << 20).and_then(reserve).ok_or(NotEnoughMemory(megabytes))?;
        self.clear();
        Ok(())
    }

    /// This touches every page, which also keeps page faults off the clock.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(black_box(&mut *self.buckets));
        self.age = 0;
    }

    /// Empties a table whose every store was marked. After a short search, that is a small share of it.
    pub fn clear_marked(&mut self) {
        let count = self.buckets.len() as u64;
        for (part, mark) in (0..).zip(self.marks.iter_mut()).filter(|(_, mark)| mark.load(Relaxed)) {
            let (start, end) = (part * count / PARTS as u64, ((part + 1) * count).div_ceil(PARTS as u64));
            bytemuck::fill_zeroes(&mut self.buckets[start as usize..end as usize]);
            *mark.get_mut() = false;
        }
        self.age = 0;
    }

    /// The table for a new search, to which everything stored so far is older.
    pub fn for_new_search(&mut self) -> TtView<'_> {
        self.age = (self.age + 1) % AGES;
        TtView { buckets: &self.buckets, marks: &self.marks, age: self.age }
    }
}

fn reserve(bytes: usize) -> Option<Box<[Bucket]>> {
    let buckets = bytemuck::try_zeroed_slice_box(bytes / size_of::<Bucket>()).ok()?;
    // Every probe lands on a random page, and huge pages spare most of the address lookups.
    #[cfg(target_os = "linux")]
    crate::engine::host::huge_pages::advise(&buckets);
    Some(buckets)
}

/// The table as the threads of one search share it.
#[derive(Clone, Copy)]
pub struct TtView<'a> {
    buckets: &'a [Bucket],
    marks: &'a [AtomicBool; PARTS],
    age: u64,
}

impl TtView<'_> {
    /// The key's high bits choose the bucket, and its low bits are kept in the entry.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let count = self.buckets.len() as u64;
        // The same number, where a product of 128 bits would be a call.
        if usize::BITS == 32 {
            return &self.buckets[(((key >> 32) * count + ((u64::from(key as u32) * count) >> 32)) >> 32) as usize];
        }
        &self.buckets[((u128::from(key) * u128::from(count)) >> 64) as usize]
    }

    #[inline(always)]
    fn is_for(word: u64, key: u64) -> bool {
        (word ^ key << KEY_SHIFT) >> KEY_SHIFT == 0
    }

    /// Starts loading the key's bucket into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let _bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
            sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_bucket.as_ptr().cast());
        }
    }

    /// The entry for `key`, with mates counted from the root of a search that is now at `ply`.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let [first, second] = self.bucket(key);
        let (first, second) = (first.load(Relaxed), second.load(Relaxed));
        let word = select_unpredictable(Self::is_for(first, key), first, second);
        if !Self::is_for(word, key) {
            return None;
        }
        Some(TtEntry {
            bound: Bound::from_bits(word >> BOUND_SHIFT)?,
            best: Move::from_bits(word as u16),
            value: shift_mate(((word >> VALUE_SHIFT) as i16).into(), -(ply as Value)),
            depth: depth_of(word),
        })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: TtEntry) {
        let slot = self.slot_to_replace(key);
        let old = slot.load(Relaxed);
        let same_position = Self::is_for(old, key);
        if same_position && entry.bound != Bound::Exact && self.staleness(old) == 0 && depth_of(old) > entry.depth + 3 {
            return;
        }
        let old_move = if same_position { old as u16 } else { 0 };
        let word = u64::from(entry.best.map_or(old_move, Move::to_bits))
            | u64::from(shift_mate(entry.value, ply as Value) as u16) << VALUE_SHIFT
            | (entry.depth.clamp(0, MAX_STORED_DEPTH) as u64) << DEPTH_SHIFT
            | (entry.bound as u64) << BOUND_SHIFT
            | self.age << AGE_SHIFT
            | key << KEY_SHIFT;
        slot.store(word, Relaxed);
    }

    /// Notes that the key's bucket is in use. Looking first keeps the marks in every core's cache.
    #[inline(always)]
    pub fn mark(&self, key: u64) {
        let mark = &self.marks[(key >> (u64::BITS - PARTS.ilog2())) as usize];
        if !mark.load(Relaxed) {
            mark.store(true, Relaxed);
        }
    }

    /// The position's own slot, or else the one that is worth less.
    #[inline(always)]
    fn slot_to_replace(&self, key: u64) -> &AtomicU64 {
        let [first, second] = self.bucket(key);
        select_unpredictable(
            self.worth(first.load(Relaxed), key) <= self.worth(second.load(Relaxed), key),
            first,
            second,
        )
    }

    /// Deep and fresh entries are worth most.
    #[inline(always)]
    fn worth(&self, word: u64, key: u64) -> Depth {
        let worth = depth_of(word) - 4 * self.staleness(word) as Depth;
        select_unpredictable(
            Self::is_for(word, key),
            Depth::MIN,
            select_unpredictable(word == 0, Depth::MIN + 1, worth),
        )
    }

    /// How many searches ago a word was stored.
    #[inline(always)]
    fn staleness(&self, word: u64) -> u64 {
        self.age.wrapping_sub(word >> AGE_SHIFT) % AGES
    }

    /// The thousandths of the table that this search has filled, from a sample.
    pub fn hashfull(&self) -> u16 {
        let sample = self.buckets.iter().flatten().take(1000).map(|slot| slot.load(Relaxed));
        sample.filter(|&word| word != 0 && self.staleness(word) == 0).count() as u16
    }
}

fn depth_of(word: u64) -> Depth {
    (word >> DEPTH_SHIFT) as Depth & MAX_STORED_DEPTH
}

/// Brings a mate `plies` nearer: the table counts from the position, the search from the root.
#[inline(always)]
fn shift_mate(value: Value, plies: Value) -> Value {
    if value::is_decisive(value) { value + value.signum() * plies } else { value }
}

pub const NEAR_TT_BYTES: usize = 512 << 10;

/// Two tables as one. Most nodes are shallow, and searching one again costs little more than a trip to main memory. So
/// they use only a small table of their thread's own, which stays in the processor's cache.
#[derive(Clone, Copy)]
pub struct TieredTt<'a> {
    /// Holds every node, for a while.
    near: TtView<'a>,
    /// The `Hash` option's table, for the deeper nodes of all threads.
    pub shared: TtView<'a>,
    shared_min_depth: Depth,
}

impl<'a> TieredTt<'a> {
    pub fn new(near: TtView<'a>, shared: TtView<'a>) -> Self {
        Self { near, shared, shared_min_depth: tuning::shared_hash_min_depth() }
    }

    /// Any thread may take a move of a split node, so all need to know the nodes just below it.
    pub fn fit_to_split_depth(&mut self, split_depth: Depth) {
        self.shared_min_depth = tuning::shared_hash_min_depth().min(split_depth - 2);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64, depth: Depth) {
        self.near.prefetch(key);
        if depth >= self.shared_min_depth {
            self.shared.prefetch(key);
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, depth: Depth, ply: usize) -> Option<TtEntry> {
        if depth >= self.shared_min_depth
            && let Some(entry) = self.shared.probe(key, ply)
        {
            return Some(entry);
        }
        self.near.probe(key, ply)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: TtEntry) {
        self.near.store(key, ply, entry);
        if entry.depth >= self.shared_min_depth {
            self.shared.store(key, ply, entry);
            self.shared.mark(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0x1234_5678_9abc_def0;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let mut data = TranspositionTable::new(4096);
        let table = data.for_new_search();
        let entry = TtEntry { best: Move::from_bits(0x8041), value: value::mated_at(9), depth: 7, bound: Bound::Upper };
        table.store(KEY, 5, entry);
        assert_eq!(table.probe(KEY, 3), Some(TtEntry { value: value::mated_at(7), ..entry }));
        assert_eq!(table.probe(KEY + 1, 3), None);
    }

    #[test]
    fn clearing_what_was_marked_leaves_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        for bytes in [4096, 3 << 20] {
            let mut table = TranspositionTable::new(bytes);
            let view = table.for_new_search();
            for key in std::iter::repeat_with(|| random.u64(..)).take(3000).chain([0, u64::MAX]) {
                view.store(key, 0, TtEntry { best: None, value: 1, depth: 1, bound: Bound::Exact });
                view.mark(key);
            }
            table.clear_marked();
            assert!(table.buckets.iter().flatten().all(|slot| slot.load(Relaxed) == 0));
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut data = TranspositionTable::new(4096);
        let table = data.for_new_search();
        for (offset, depth) in (0..).zip([9, 2, 1]) {
            table.store(KEY + offset, 0, TtEntry { best: None, value: 0, depth, bound: Bound::Exact });
        }
        let depths: Vec<_> = (0..3).map(|offset| table.probe(KEY + offset, 0).map(|entry| entry.depth)).collect();
        assert_eq!(depths, [Some(9), None, Some(1)]);
    }
}
