//! What a node's result teaches: the order in which to try moves, and how to correct the evaluation.

use super::history::Surroundings;
use super::picker::is_quiet;
use super::tt::TtEntry;
use super::types::{Failures, Node};
use super::worker::Worker;
use crate::chess::{Move, Rules};
use crate::engine::eval::value;
use crate::engine::tuning;

impl<R: Rules> Worker<'_, R> {
    /// Rewards the move that reached beta, at the cost of those that were tried before it.
    #[inline(always)]
    pub fn learn_from_cutoff(&mut self, node: &Node<R>, around: &Surroundings, best: Move, failures: &Failures) {
        let position = node.position;
        let bonus = (tuning::history_bonus_per_ply() * node.task.depth).min(tuning::history_bonus_limit());
        let best_is_quiet = is_quiet(position, best);
        if best_is_quiet {
            self.history.reward_quiet(position, around, best, bonus);
            if R::IS_LARGE {
                self.frames[node.task.ply].killer = Some(best);
            }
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

    /// Notes the evaluation's error, where the bound shows one that no capture explains.
    #[inline(always)]
    pub fn learn_correction(&mut self, node: &Node<R>, result: TtEntry) {
        if let Some(evaluation) = node.evaluation
            && result.bound.decides(result.value, evaluation)
            && !value::is_decisive(result.value)
            && result.best.is_none_or(|best| is_quiet(node.position, best))
        {
            self.corrections.learn(node.position, result.depth, result.value - evaluation);
        }
    }
}
