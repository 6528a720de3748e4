//! The scale on which positions are judged: centipawns, and beyond them mates by their distance.

use crate::chess::{Outcome, Position};

pub type Value = i32;
/// Plies left to search. Reductions can take it below zero.
pub type Depth = i32;

pub const DRAW: Value = 0;
/// No evaluation goes beyond this, so none is taken for a mate.
pub const MAX_EVALUATION: Value = 20_000;
const WIN_BY_COUNT: Value = 10_000;
const MATE: Value = 32_000;
pub const INFINITE: Value = MATE + 1;

/// The value of giving mate `ply` plies from the root.
pub const fn mate_at(ply: usize) -> Value {
    MATE - ply as Value
}

pub const fn mated_at(ply: usize) -> Value {
    -mate_at(ply)
}

/// The value of a position at `ply` in which the game is over.
#[inline(always)]
pub fn of_outcome(outcome: Outcome, position: &Position, ply: usize) -> Value {
    match outcome {
        Outcome::PlyLimit { winner: Some(_) } => of_count(position.counted_lead()),
        _ if outcome.is_mate() => mated_at(ply),
        _ => DRAW,
    }
}

/// The value of a game that a count of material decides. A wider lead is worth a little more, as it leaves room to err.
pub fn of_count(lead: i32) -> Value {
    lead.signum() * WIN_BY_COUNT + lead.clamp(-999, 999)
}

pub const fn is_win(value: Value) -> bool {
    value > MAX_EVALUATION
}

pub const fn is_loss(value: Value) -> bool {
    is_win(-value)
}

pub const fn is_decisive(value: Value) -> bool {
    is_win(value.abs())
}

/// How far off the mate of a decisive value is.
pub const fn plies_to_mate(value: Value) -> u32 {
    (MATE - value.abs()).unsigned_abs()
}
