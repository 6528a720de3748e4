//! What the search keeps from a finished node.

use super::hash_table::Entry;
use super::history::Surroundings;
use super::node::{Failures, Node};
use super::picker::is_quiet;
use super::tuning;
use super::worker::Worker;
use crate::chess::{Move, Rules};
use crate::eval::{Evaluator, value};

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// Rewards the move that reached beta, at the cost of those that were tried before it.
    #[inline(always)]
    pub fn learn_from_cutoff(&mut self, node: &Node<R>, around: &Surroundings, best: Move, failures: &Failures) {
        let position = node.position;
        let bonus = (tuning::history_bonus_per_ply() * node.task.depth).min(tuning::history_bonus_limit());
        let best_is_quiet = is_quiet(position, best);
        if best_is_quiet {
            self.frames[node.task.ply].killer = Some(best);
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

    /// Stores the result, and notes the evaluation's error unless a capture explains it.
    #[inline(always)]
    pub fn learn_from_result(&mut self, node: &Node<R>, result: Entry) {
        self.hash.store(node.position.key(), node.task.ply, result);
        if let Some(evaluation) = node.evaluation
            && result.bound.decides(result.value, evaluation)
            && result.best.is_none_or(|best| is_quiet(node.position, best))
            && !value::is_decisive(result.value)
        {
            self.history.record_error(node.position, result.value - evaluation, result.depth);
        }
    }
}
