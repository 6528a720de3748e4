//! What bounds a search.

use std::time::Duration;

use crate::chess::Move;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// What it shows now.
    pub remaining: Duration,
    /// Added after each move.
    pub increment: Duration,
    /// Moves until the clock is filled again, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// Any mix of limits. All apply, and the first one reached ends the search; with none, it goes on
/// until it is stopped. Zero is not the same as absent. Set the fields, or chain the usual ones:
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The engine decides how much of it to spend.
    pub clock: Option<Clock>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// In plies.
    pub depth: Option<u32>,
    /// Of all threads together.
    pub nodes: Option<u64>,
    /// Prove a mate in at most so many moves.
    pub mate: Option<u32>,
    /// The user will say when to stop, so no [level](crate::Setting::Level) sets a time.
    pub infinite: bool,
    /// In the background only: time does not count until [`ponderhit`](crate::Search::ponderhit).
    pub ponder: bool,
    /// The moves to choose among. If none of them is legal, all legal moves are.
    pub search_moves: Vec<Move>,
    /// Time that each move loses on its way to the clock.
    pub(crate) move_overhead: Duration,
}

impl Limits {
    /// Also ends at this depth.
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Also ends after so many nodes.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Also ends after so much time.
    #[must_use]
    pub fn move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Whether any limit is set.
    pub(crate) fn is_bounded(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some() || self.nodes.is_some() || self.depth.or(self.mate).is_some()
    }
}
