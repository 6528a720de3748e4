//! What the threads share: the round that all are searching, the moves that each has claimed, and what came of them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::chess::{Move, Position, SCRAMBLER};
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Bound;
use crate::engine::search::types::{Pv, SearchArgs};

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
    pub fn at(&self, round: u64, position: &Position, args: SearchArgs) -> NodeClaims<'_> {
        let circumstances = [round, position.halfmove_clock().into(), args.ply as u64, args.depth as u64];
        let row = &self.slots[args.ply % ROWS * SLOTS_PER_ROW..][..SLOTS_PER_ROW];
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

    /// The move's value, if one is posted that answers `args`.
    #[inline(always)]
    pub fn value_for(self, args: SearchArgs) -> Option<Value> {
        let word = self.slot.load(Relaxed);
        let bound = Bound::from_bits(word >> BOUND_SHIFT).filter(|_| word >> KEY_SHIFT == self.key >> KEY_SHIFT)?;
        let value = Value::from(word as i16);
        (bound.decides(value, args.alpha + 1) && bound.decides(value, args.beta)).then_some(value)
    }

    #[inline(always)]
    fn claim_word(self) -> u64 {
        self.key >> KEY_SHIFT << KEY_SHIFT
    }
}

/// One search of the root moves, to one depth and in one window.
#[derive(Clone)]
pub struct Round {
    pub root_depth: Depth,
    pub args: SearchArgs,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    const ARGS: SearchArgs = SearchArgs { alpha: -10, beta: 10, depth: 6, ply: 3, cut_node: false };

    #[test]
    fn a_bound_answers_only_the_windows_that_it_decides() {
        let (board, position) = (ClaimTable::new(), Variant::Gardner.start_position());
        let claim = board.at(1, &position, ARGS).of(position.legal_moves()[0]);
        claim.take();
        assert!(claim.is_claimed() && claim.value_for(ARGS).is_none());
        for (bound, answers) in [
            (Bound::Upper, [true, false, false, false]),
            (Bound::Lower, [false, false, false, true]),
            (Bound::Exact, [true; 4]),
        ] {
            for (value, answers) in [-10, -9, 9, 10].into_iter().zip(answers) {
                claim.post(value, bound);
                assert_eq!((claim.value_for(ARGS), claim.is_claimed()), (answers.then_some(value), false));
            }
        }
    }

    #[test]
    fn a_claim_is_for_one_move_of_one_node_in_one_round() {
        let (board, position) = (ClaimTable::new(), Variant::Gardner.start_position());
        let (mv, other) = (position.legal_moves()[0], position.legal_moves()[1]);
        let later = Position::from_fen(&position.fen().replace(" 0 1", " 4 3")).unwrap();
        board.at(1, &position, ARGS).of(mv).post(5, Bound::Exact);
        assert_eq!(board.at(1, &position, ARGS).of(mv).value_for(ARGS), Some(5));
        for unrelated in [
            board.at(1, &position, ARGS).of(other),
            board.at(2, &position, ARGS).of(mv),
            board.at(1, &position.after(other), ARGS).of(mv),
            board.at(1, &later, ARGS).of(mv),
            board.at(1, &position, SearchArgs { depth: 5, ..ARGS }).of(mv),
            board.at(1, &position, SearchArgs { ply: ARGS.ply + ROWS, ..ARGS }).of(mv),
        ] {
            assert_eq!(unrelated.value_for(ARGS), None);
        }
    }
}
