//! What bounds a search.

use std::time::Duration;

use crate::chess::Move;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until the clock is filled again, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// All limits apply, and the first one reached ends the search. Zero is not the same as absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub clock: Option<Clock>,
    pub move_time: Option<Duration>,
    /// In plies.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Look for a mate in at most so many moves.
    pub mate: Option<u32>,
    /// The user will say when to stop, so no level sets a time.
    pub infinite: bool,
    /// The moves to choose among; empty for all.
    pub search_moves: Vec<Move>,
    /// Time that each move loses on its way to the clock.
    pub move_overhead: Duration,
}

impl Limits {
    /// Whether any limit is set.
    pub fn is_bounded(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some() || self.nodes.is_some() || self.depth.or(self.mate).is_some()
    }
}
