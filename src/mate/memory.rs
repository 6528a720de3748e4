//! Verdicts already reached, and the conditions under which one holds again.

use super::symmetry::SymmetricKeys;
use super::table::{Bounds, Table};
use crate::chess::{Color, Game, Position, SCRAMBLER};
use Verdict::{MateWithin, SafeFor};

/// The answer to "is there a mate within n moves?", which may say more than was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    MateWithin(u8),
    SafeFor(u8),
}

impl Verdict {
    /// Safe for longer than anyone can ask about.
    pub const NEVER: Self = SafeFor(u8::MAX);

    pub fn is_mate(self) -> bool {
        matches!(self, MateWithin(_))
    }
}

/// A position's place in the memory, taken before it is searched.
#[derive(Clone, Copy)]
pub struct Slot {
    key: u64,
    clock_draws: u64,
}

/// A verdict in which the fifty-move rule played no part is kept under the position's key, for every
/// halfmove clock to use. Any other is kept under a key that includes the clock.
pub struct Memory<'a> {
    table: &'a mut Table,
    attacker: Color,
    symmetric_keys: Option<SymmetricKeys>,
    /// How often the fifty-move rule has saved the defender.
    clock_draws: u64,
    /// Whether the attacker may only give check. That is another game, with verdicts of its own.
    pub checks_only: bool,
}

impl<'a> Memory<'a> {
    /// Empties `table`, since a verdict holds only for one attacker and one game history.
    pub fn new(table: &'a mut Table, attacker: Color, symmetric_keys: Option<SymmetricKeys>) -> Self {
        table.forget();
        Self { table, attacker, symmetric_keys, clock_draws: 0, checks_only: false }
    }

    pub fn thousandths_used(&self) -> u16 {
        self.table.thousandths_used()
    }

    /// Marks every search now under way as resting on the fifty-move rule.
    pub fn note_clock_draw(&mut self) {
        self.clock_draws += 1;
    }

    #[inline(always)]
    pub fn slot(&self, position: &Position) -> Slot {
        let key = self.symmetric_keys.as_ref().map_or(position.key(), |keys| keys.key(position));
        Slot { key: if self.checks_only { key.wrapping_mul(SCRAMBLER) } else { key }, clock_draws: self.clock_draws }
    }

    /// What is known of a position, were there no fifty-move rule.
    pub fn bounds(&self, position: &Position) -> Bounds {
        self.table.probe(self.slot(position).key)
    }

    /// Whether there is a mate within `moves`, if that is known.
    #[inline(always)]
    pub fn recall(&mut self, slot: Slot, position: &Position, moves: u8) -> Option<Verdict> {
        match verdict_from(self.table.probe(slot.key), moves) {
            Some(MateWithin(distance)) if !self.beats_the_clock(position, distance) => {}
            None if !self.beats_the_clock(position, moves) => {}
            settled => return settled,
        }
        let verdict = verdict_from(self.table.probe(with_clock(slot.key, position)), moves)?;
        if !verdict.is_mate() {
            self.note_clock_draw();
        }
        Some(verdict)
    }

    /// Keeps the verdict of a search for a mate within `moves`.
    pub fn keep(&mut self, slot: Slot, position: &Position, moves: u8, verdict: Verdict) {
        let depends_on_clock = match verdict {
            MateWithin(distance) => !self.beats_the_clock(position, distance),
            SafeFor(_) => self.clock_draws != slot.clock_draws,
        };
        let key = if depends_on_clock { with_clock(slot.key, position) } else { slot.key };
        let bounds = match verdict {
            MateWithin(mate_within) => Bounds { mate_within, ..self.table.probe(key) },
            SafeFor(safe_for) => Bounds { safe_for, ..self.table.probe(key) },
        };
        self.table.store(key, bounds, moves);
    }

    /// Whether a mate in `moves` comes before the fifty-move rule, even with no capture or pawn move.
    #[inline(always)]
    fn beats_the_clock(&self, position: &Position, moves: u8) -> bool {
        let plies = 2 * u32::from(moves) - u32::from(position.side_to_move() == self.attacker);
        position.halfmove_clock() + plies <= Game::FIFTY_MOVE_PLIES
    }
}

#[inline(always)]
fn verdict_from(bounds: Bounds, moves: u8) -> Option<Verdict> {
    if bounds.safe_for >= moves {
        return Some(SafeFor(bounds.safe_for));
    }
    (1..=moves).contains(&bounds.mate_within).then_some(MateWithin(bounds.mate_within))
}

fn with_clock(key: u64, position: &Position) -> u64 {
    key ^ (u64::from(position.halfmove_clock()) + 1).wrapping_mul(SCRAMBLER)
}
