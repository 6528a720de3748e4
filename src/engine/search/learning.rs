//! What a cutoff teaches about the order in which to try moves.

use super::history::Surroundings;
use super::picker::is_quiet;
use super::types::{Failures, Node};
use super::worker::Worker;
use crate::chess::{Move, Rules};
use crate::engine::eval::Evaluator;
use crate::engine::tuning;

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// Rewards the move that reached beta, at the cost of those that were tried before it.
    #[inline(always)]
    pub fn learn_from_cutoff(&mut self, node: &Node<R>, around: &Surroundings, best: Move, failures: &Failures) {
        let position = node.position;
        let bonus = (tuning::history_bonus_per_ply() * node.task.depth).min(tuning::history_bonus_limit());
        let best_is_quiet = is_quiet(position, best);
        if best_is_quiet {
            self.history.reward_quiet(position, around, best, bonus);
        } else {
            self.history.reward_noisy(position, best, bonus);
        }
        for &failed in failures {
            if !is_quiet(position, failed) {
                self.history.reward_noisy(position, failed, -bonus);
            } else if best_is_quiet {
                self.history.reward_quiet(position, around, failed, -bonus);
            }
        }
    }
}
