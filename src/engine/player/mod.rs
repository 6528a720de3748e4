//! What every way of choosing a move has in common: the request, its limits, and the answer.

mod control;
pub mod king_capture;
mod limits;
mod report;
mod score;
#[cfg(test)]
pub mod testing;
mod time_allocation;

pub use control::{Aborted, Control};
pub use limits::{Clock, Limits};
pub use report::{Choice, Line, Progress, Report, SearchResult};
pub use score::{Bound, Score, Wdl};
pub use time_allocation::TimeAllocation;

use crate::chess::{Game, MoveList};

/// Chooses moves: the main search, the mate prover, the tables or a historical program.
pub trait Player: Send {
    /// Chooses one of the request's [root moves](Request::root_moves), even if told to stop at once,
    /// and reports at least one line that starts with it. A player that has no answer, as the tables
    /// have none for a full board, returns `None` and reports no line.
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice>;

    /// Forgets what earlier searches taught it.
    fn new_game(&mut self) {}
}

/// A request for a move, in a game whose last position has a legal one.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    /// How many of the best lines to report, at least 1.
    pub multi_pv: usize,
}

impl Request<'_> {
    /// The legal moves to choose among: all of them, unless the limits name some.
    pub fn root_moves(&self) -> MoveList {
        let mut moves = self.game.position().legal_moves();
        if moves.iter().any(|mv| self.limits.search_moves.contains(mv)) {
            moves.retain(|mv| self.limits.search_moves.contains(mv));
        }
        moves
    }

    pub fn time_allocation(&self) -> TimeAllocation {
        TimeAllocation::new(self.limits, self.game.position())
    }

    /// Whether a search that has visited `nodes` must end now. It reads the clock, so ask it only
    /// every thousand nodes or so.
    pub fn must_stop(&self, nodes: u64) -> bool {
        self.control.is_stopped()
            || self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.control.clock_time().is_some_and(|spent| spent >= self.time_allocation().maximum)
    }
}
