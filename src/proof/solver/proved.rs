//! The positions that are proved won, and those that a thread is inside, shared by all threads.
//!
//! A position is stored as won only after every position that its move leads to. So the strategy has
//! no cycle, and what is stored holds on any path. A failure may be due to the path, and is not stored.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::chess::{Move, Position};
use crate::proof::record::Record;

const LOCKS: usize = 256;
/// A record's note is its [`ReversiblePlies`], or this plus the level of a proof that is under way.
const UNDER_WAY: u16 = 0xf00;

/// The most plies that a strategy takes to mate or to reset the halfmove clock.
pub type ReversiblePlies = u32;

/// The idle plies before the move that led to `next`, which has `after`.
pub fn before(next: &Position, after: ReversiblePlies) -> ReversiblePlies {
    if next.halfmove_clock() == 0 { 1 } else { after + 1 }
}

pub struct Wins {
    /// By hash key. Should two positions share one, the checker refuses the proof.
    parts: Vec<Mutex<FxHashMap<u64, Record>>>,
}

impl Wins {
    /// With the room that a hash map leaves free, and the copies that make a file.
    pub const BYTES_PER_POSITION: usize = 100;

    pub fn new() -> Self {
        Self { parts: (0..LOCKS).map(|_| Mutex::default()).collect() }
    }

    fn part(&self, key: u64) -> MutexGuard<'_, FxHashMap<u64, Record>> {
        self.parts[key as usize % LOCKS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, position: &Position) -> Option<Record> {
        self.part(position.key()).get(&position.key()).copied()
    }

    pub fn idle(&self, position: &Position) -> Option<ReversiblePlies> {
        self.get(position).map(Record::note).filter(|&note| note < UNDER_WAY).map(ReversiblePlies::from)
    }

    /// The move that is being proved, and its level.
    pub fn under_way(&self, position: &Position) -> Option<(Move, u16)> {
        let record = self.get(position)?;
        let level = record.note().checked_sub(UNDER_WAY)?;
        Some((record.move_in(position)?, level))
    }

    pub fn begin(&self, position: &Position, mv: Move, level: u16) {
        self.insert(position, Record::of(position).with_move(position.board(), Some(mv)).with_note(UNDER_WAY + level));
    }

    pub fn finish(&self, position: &Position, mv: Move, idle: ReversiblePlies) {
        self.insert(position, Record::of(position).with_move(position.board(), Some(mv)).with_note(idle as u16));
    }

    /// Makes a proved move one that is being proved.
    pub fn reopen(&self, position: &Position, mv: Move) {
        self.part(position.key()).remove(&position.key());
        self.begin(position, mv, 0);
    }

    pub fn abandon(&self, position: &Position) {
        let mut part = self.part(position.key());
        if part.get(&position.key()).is_some_and(|record| record.note() >= UNDER_WAY) {
            part.remove(&position.key());
        }
    }

    /// Only a proof that resets the clock sooner replaces another, so no cycle can arise.
    pub fn insert(&self, position: &Position, record: Record) {
        let mut part = self.part(position.key());
        let stored = part.entry(position.key()).or_insert(record);
        if record.note() < stored.note() || stored.note() >= UNDER_WAY {
            *stored = record;
        }
    }

    /// How many positions have a move that is being proved.
    pub fn count_under_way(&self) -> usize {
        self.records().filter(|record| record.note() >= UNDER_WAY).count()
    }

    pub fn len(&self) -> usize {
        (0..LOCKS as u64).map(|key| self.part(key).len()).sum()
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        (0..LOCKS as u64).flat_map(|key| Vec::from_iter(self.part(key).values().copied()))
    }
}
