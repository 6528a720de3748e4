//! What keeps the threads on one tree: the round that all are searching, and their claims.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::claims::ClaimTable;
use crate::chess::Move;
use crate::engine::eval::Depth;
use crate::engine::search::types::Task;

/// One search of the root moves, to one depth and in one window.
#[derive(Clone)]
pub struct Round {
    pub root_depth: Depth,
    pub task: Task,
    pub moves: Vec<Move>,
}

pub struct Rounds {
    pub claims: ClaimTable,
    /// It never repeats, so the claims of earlier rounds need no clearing. It changes only under
    /// the lock of `round`.
    round_number: AtomicU64,
    round: Mutex<Option<Round>>,
}

impl Rounds {
    pub fn new() -> Self {
        Self { claims: ClaimTable::new(), round_number: AtomicU64::new(0), round: Mutex::default() }
    }

    /// Ends the present round, and returns the number of the next, if there is one.
    pub fn announce(&self, next: Option<Round>) -> u64 {
        self.claims.forget_pvs();
        let mut round = self.round();
        *round = next;
        self.round_number.fetch_add(1, Relaxed) + 1
    }

    #[inline(always)]
    pub fn is_in_round(&self, number: u64) -> bool {
        self.round_number.load(Relaxed) == number
    }

    /// The present round with its number.
    pub fn present_round(&self) -> (u64, Option<Round>) {
        let round = self.round();
        (self.round_number.load(Relaxed), round.clone())
    }

    fn round(&self) -> MutexGuard<'_, Option<Round>> {
        self.round.lock().expect("no search thread panics")
    }
}
