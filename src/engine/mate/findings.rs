//! Findings already reached, and the conditions under which one holds again.

use super::symmetry::SymmetricKeys;
use super::tt::{Bounds, MateTt};
use crate::chess::{Color, Position, SCRAMBLER};
use Finding::{MateWithin, SafeFor};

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
pub struct Place {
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
    pub fn slot(&self, position: &Position) -> Place {
        let key = self.symmetric_keys.as_ref().map_or(position.key(), |keys| keys.key(position));
        Place { key: if self.checks_only { key.wrapping_mul(SCRAMBLER) } else { key }, clock_draws: self.clock_draws }
    }

    /// What is known of a position, were there no fifty-move rule.
    pub fn bounds(&self, position: &Position) -> Bounds {
        self.tt.probe(self.slot(position).key)
    }

    /// Whether there is a mate within `moves`, if that is known.
    #[inline(always)]
    pub fn recall(&mut self, slot: Place, position: &Position, moves: u8) -> Option<Finding> {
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
    pub fn keep(&mut self, slot: Place, position: &Position, moves: u8, finding: Finding) {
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
        position.halfmove_clock() + plies <= Position::FIFTY_MOVE_PLIES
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
