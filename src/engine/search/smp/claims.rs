//! Where threads say which moves they are searching, and what came of them.
//!
//! A claim is one atomic word, and a later one may take its place. That only costs work done twice.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::chess::{Move, Position, SCRAMBLER};
use crate::engine::eval::Value;
use crate::engine::player::Bound;
use crate::engine::search::types::{Pv, Task};

/// Each ply has its own row, so the many claims near the leaves spare the few near the root.
const ROWS: usize = 32;
const SLOTS_PER_ROW: usize = 1024;

// From the lowest bit: 16 of value, 2 of bound (none while the move is being searched), 46 of key.
const BOUND_SHIFT: u32 = 16;
const KEY_SHIFT: u32 = 18;

pub struct ClaimTable {
    slots: Vec<AtomicU64>,
    /// The best line after each move that has an exact value, by the claim's key and that value.
    pvs: Mutex<HashMap<(u64, Value), Pv>>,
}

impl ClaimTable {
    pub fn new() -> Self {
        Self { slots: (0..ROWS * SLOTS_PER_ROW).map(|_| AtomicU64::new(0)).collect(), pvs: Mutex::default() }
    }

    /// Threads see each other's claims only if they agree on all of these.
    pub fn at(&self, round: u64, position: &Position, task: Task) -> NodeClaims<'_> {
        let circumstances = [round, position.halfmove_clock().into(), task.ply as u64, task.depth as u64];
        let row = &self.slots[task.ply % ROWS * SLOTS_PER_ROW..][..SLOTS_PER_ROW];
        NodeClaims { row, key: circumstances.into_iter().fold(position.key(), mix) }
    }

    pub fn keep_pv(&self, claim: Claim, value: Value, pv: &Pv) {
        self.pvs().insert((claim.key, value), pv.clone());
    }

    /// Empty unless the value is exact.
    pub fn pv(&self, claim: Claim, value: Value) -> Pv {
        self.pvs().get(&(claim.key, value)).cloned().unwrap_or_default()
    }

    pub fn forget_pvs(&self) {
        self.pvs().clear();
    }

    fn pvs(&self) -> MutexGuard<'_, HashMap<(u64, Value), Pv>> {
        self.pvs.lock().expect("no search thread panics")
    }
}

#[inline(always)]
fn mix(key: u64, more: u64) -> u64 {
    let product = (key ^ more).wrapping_mul(SCRAMBLER);
    product ^ product >> 32
}

/// The claims for the moves of one node.
#[derive(Clone, Copy)]
pub struct NodeClaims<'a> {
    row: &'a [AtomicU64],
    key: u64,
}

impl<'a> NodeClaims<'a> {
    #[inline(always)]
    pub fn of(self, mv: Move) -> Claim<'a> {
        let key = mix(self.key, mv.to_bits().into());
        Claim { slot: &self.row[key as usize % SLOTS_PER_ROW], key }
    }
}

/// The place for news of one move.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    slot: &'a AtomicU64,
    key: u64,
}

impl Claim<'_> {
    pub fn take(self) {
        self.slot.store(self.claim_word(), Relaxed);
    }

    /// Whether some thread has started on the move and none has finished.
    #[inline(always)]
    pub fn is_claimed(self) -> bool {
        self.slot.load(Relaxed) == self.claim_word()
    }

    pub fn post(self, value: Value, bound: Bound) {
        self.slot.store(self.claim_word() | (bound as u64) << BOUND_SHIFT | u64::from(value as u16), Relaxed);
    }

    /// The move's value, if one is posted that answers `task`.
    #[inline(always)]
    pub fn value_for(self, task: Task) -> Option<Value> {
        let word = self.slot.load(Relaxed);
        let bound = Bound::from_bits(word >> BOUND_SHIFT).filter(|_| word >> KEY_SHIFT == self.key >> KEY_SHIFT)?;
        let value = Value::from(word as i16);
        (bound.decides(value, task.alpha + 1) && bound.decides(value, task.beta)).then_some(value)
    }

    #[inline(always)]
    fn claim_word(self) -> u64 {
        self.key >> KEY_SHIFT << KEY_SHIFT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    const TASK: Task = Task { alpha: -10, beta: 10, depth: 6, ply: 3, cut_node: false };

    #[test]
    fn a_bound_answers_only_the_windows_that_it_decides() {
        let (board, position) = (ClaimTable::new(), Variant::Gardner.start_position());
        let claim = board.at(1, &position, TASK).of(position.legal_moves()[0]);
        claim.take();
        assert!(claim.is_claimed() && claim.value_for(TASK).is_none());
        for (bound, answers) in [
            (Bound::Upper, [true, false, false, false]),
            (Bound::Lower, [false, false, false, true]),
            (Bound::Exact, [true; 4]),
        ] {
            for (value, answers) in [-10, -9, 9, 10].into_iter().zip(answers) {
                claim.post(value, bound);
                assert_eq!((claim.value_for(TASK), claim.is_claimed()), (answers.then_some(value), false));
            }
        }
    }

    #[test]
    fn a_claim_is_for_one_move_of_one_node_in_one_round() {
        let (board, position) = (ClaimTable::new(), Variant::Gardner.start_position());
        let (mv, other) = (position.legal_moves()[0], position.legal_moves()[1]);
        let later = Position::from_fen(&position.fen().replace(" 0 1", " 4 3")).unwrap();
        board.at(1, &position, TASK).of(mv).post(5, Bound::Exact);
        assert_eq!(board.at(1, &position, TASK).of(mv).value_for(TASK), Some(5));
        for unrelated in [
            board.at(1, &position, TASK).of(other),
            board.at(2, &position, TASK).of(mv),
            board.at(1, &position.after(other), TASK).of(mv),
            board.at(1, &later, TASK).of(mv),
            board.at(1, &position, Task { depth: 5, ..TASK }).of(mv),
            board.at(1, &position, Task { ply: TASK.ply + ROWS, ..TASK }).of(mv),
        ] {
            assert_eq!(unrelated.value_for(TASK), None);
        }
    }
}
