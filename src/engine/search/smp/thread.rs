//! One thread's share of the state of a parallel search.

use super::claims::Claim;
use super::deferral::Deferral;
use super::rounds::Rounds;
use crate::chess::Position;
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Aborted;
use crate::engine::search::types::{Searched, Task};

/// What a thread knows of its place among the others.
pub struct SmpThread<'a> {
    pub(super) rounds: &'a Rounds,
    /// Nodes of less depth are not split. Outside a round, none is.
    pub(super) split_depth: Depth,
    pub(super) round_number: u64,
    /// The claimed moves that lead to the present node, from the root down.
    pub(super) held: Vec<(Claim<'a>, Task)>,
    /// The ply and value of a move that another thread finished, while the search backs out of it.
    pub(super) overtaken: Option<(usize, Value)>,
}

impl<'a> SmpThread<'a> {
    pub fn new(rounds: &'a Rounds) -> Self {
        Self { rounds, split_depth: Depth::MAX, round_number: 0, held: Vec::new(), overtaken: None }
    }

    #[inline(always)]
    pub fn deferral_at(&self, position: &Position, task: Task) -> Deferral<'a> {
        Deferral::new(
            (task.depth >= self.split_depth).then(|| self.rounds.claims.at(self.round_number, position, task)),
        )
    }

    /// Aborts if the round is over, or a move on the way here has been finished.
    pub(super) fn check_work_is_needed(&mut self) -> Searched<()> {
        if !self.rounds.is_in_round(self.round_number) {
            return Err(Aborted);
        }
        self.overtaken = self.held.iter().find_map(|&(claim, task)| Some((task.ply, claim.value_for(task)?)));
        if self.overtaken.is_some() { Err(Aborted) } else { Ok(()) }
    }
}
