//! Which of two transposition tables serves a node.
//!
//! Most nodes are shallow, and searching one again costs little more than a trip to main memory. So
//! they use only a small table of their thread's own, which stays in the processor's cache.

use super::tt::{TtEntry, TtView};
use crate::engine::eval::Depth;
use crate::engine::tuning;

pub const NEAR_TT_BYTES: usize = 512 << 10;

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
