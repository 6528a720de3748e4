//! The prover's transposition table: proven bounds on the distance to mate, and when one holds again.

use std::ops::Range;

use Finding::{MateWithin, SafeFor};

use super::symmetry::SymmetricKeys;
use crate::chess::{Color, Position, SCRAMBLER};

/// The answer to "is there a mate within n moves?", which may say more than was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    MateWithin(u8),
    SafeFor(u8),
}

impl Finding {
    /// Safe for longer than anyone can ask about.
    pub const NEVER: Self = SafeFor(u8::MAX);

    pub fn is_mate(self) -> bool {
        matches!(self, MateWithin(_))
    }
}

/// A position's place in the memory, taken before it is searched.
#[derive(Clone, Copy)]
pub struct TtSlot {
    key: u64,
    clock_draws: u64,
}

/// A finding in which the fifty-move rule played no part is kept under the position's key, for every
/// halfmove clock to use. Any other is kept under a key that includes the clock.
pub struct Findings<'a> {
    tt: &'a mut MateTt,
    attacker: Color,
    symmetric_keys: Option<SymmetricKeys>,
    /// How often the fifty-move rule has saved the defender.
    clock_draws: u64,
    /// Whether the attacker may only give check. That is another game, with findings of its own.
    pub checks_only: bool,
}

impl<'a> Findings<'a> {
    /// Empties `tt`, since a finding holds only for one attacker and one game history.
    pub fn new(tt: &'a mut MateTt, attacker: Color, symmetric_keys: Option<SymmetricKeys>) -> Self {
        tt.forget();
        Self { tt, attacker, symmetric_keys, clock_draws: 0, checks_only: false }
    }

    pub fn thousandths_used(&self) -> u16 {
        self.tt.thousandths_used()
    }

    /// Marks every search now under way as resting on the fifty-move rule.
    pub fn note_clock_draw(&mut self) {
        self.clock_draws += 1;
    }

    #[inline(always)]
    pub fn slot(&self, position: &Position) -> TtSlot {
        let key = self.symmetric_keys.as_ref().map_or(position.key(), |keys| keys.key(position));
        TtSlot { key: if self.checks_only { key.wrapping_mul(SCRAMBLER) } else { key }, clock_draws: self.clock_draws }
    }

    /// What is known of a position, were there no fifty-move rule.
    pub fn bounds(&self, position: &Position) -> Bounds {
        self.tt.probe(self.slot(position).key)
    }

    /// Whether there is a mate within `moves`, if that is known.
    #[inline(always)]
    pub fn recall(&mut self, slot: TtSlot, position: &Position, moves: u8) -> Option<Finding> {
        match finding_from(self.tt.probe(slot.key), moves) {
            Some(MateWithin(distance)) if !self.beats_the_clock(position, distance) => {}
            None if !self.beats_the_clock(position, moves) => {}
            settled => return settled,
        }
        let finding = finding_from(self.tt.probe(with_clock(slot.key, position)), moves)?;
        if !finding.is_mate() {
            self.note_clock_draw();
        }
        Some(finding)
    }

    /// Keeps the finding of a search for a mate within `moves`.
    pub fn keep(&mut self, slot: TtSlot, position: &Position, moves: u8, finding: Finding) {
        let depends_on_clock = match finding {
            MateWithin(distance) => !self.beats_the_clock(position, distance),
            SafeFor(_) => self.clock_draws != slot.clock_draws,
        };
        let key = if depends_on_clock { with_clock(slot.key, position) } else { slot.key };
        let bounds = match finding {
            MateWithin(mate_within) => Bounds { mate_within, ..self.tt.probe(key) },
            SafeFor(safe_for) => Bounds { safe_for, ..self.tt.probe(key) },
        };
        self.tt.store(key, bounds, moves);
    }

    /// Whether a mate in `moves` comes before the fifty-move rule, even with no capture or pawn move.
    #[inline(always)]
    fn beats_the_clock(&self, position: &Position, moves: u8) -> bool {
        let plies = 2 * u32::from(moves) - u32::from(position.side_to_move() == self.attacker);
        plies + position.board().plies_after_mate() <= position.plies_before_draw()
    }
}

#[inline(always)]
fn finding_from(bounds: Bounds, moves: u8) -> Option<Finding> {
    if bounds.safe_for >= moves {
        return Some(SafeFor(bounds.safe_for));
    }
    (1..=moves).contains(&bounds.mate_within).then_some(MateWithin(bounds.mate_within))
}

fn with_clock(key: u64, position: &Position) -> u64 {
    key ^ (u64::from(position.halfmove_clock()) + 1).wrapping_mul(SCRAMBLER)
}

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
