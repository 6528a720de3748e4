//! Where the search looks less deeply or not at all, and where it looks deeper.

use super::Depth;
use super::hash_table::{Bound, Entry};
use super::node::{Candidate, Node, Task};
use super::worker::{Searched, Worker};
use crate::chess::{Move, Rules};
use crate::eval::{Evaluator, Value, value};
use crate::tuning;

pub enum Extension {
    Plies(Depth),
    /// Another move reaches beta as well, so the node needs no more search.
    OthersCutOff(Value),
}

/// Reductions are added up in these parts of a ply.
const PARTS_PER_PLY: i32 = 64;

/// Sixteen times the natural logarithm.
const LOGARITHM: [u8; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53, 53,
    54, 54, 55,
];

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// A value for a node that is so far above beta that its moves need not be tried.
    #[inline(always)]
    pub fn reverse_futility_cutoff(&self, node: &Node<R>) -> Option<Value> {
        let Task { beta, depth, ply, .. } = node.task;
        let estimate = refined(node.evaluation?, node.hashed);
        let margin = tuning::reverse_futility_margin() * (depth - Depth::from(node.improving));
        let may_prune = depth <= tuning::reverse_futility_max_depth()
            && self.frames[ply].excluded.is_none()
            && !value::is_decisive(beta);
        (may_prune && estimate - margin >= beta).then_some((estimate + beta) / 2)
    }

    /// The hash move is searched deeper if it is singular: every other move is clearly worse.
    #[inline(always)]
    pub fn extension_for<const PRINCIPAL: bool>(&mut self, node: &Node<R>, legal: Move) -> Searched<Extension> {
        let task = node.task;
        let may_be_singular = |entry: &Entry| {
            task.depth >= tuning::singular_min_depth()
                && entry.best == Some(legal)
                && entry.depth >= task.depth - 3
                && entry.bound != Bound::AtMost
                && !value::is_decisive(entry.value)
                && (task.ply as Depth) < 2 * self.root_depth
        };
        let Some(entry) = node.hashed.filter(may_be_singular) else { return Ok(Extension::Plies(0)) };
        let beta = entry.value - task.depth * tuning::singular_margin_in_eighths() / 8;
        self.frames[task.ply].excluded = Some(legal);
        let others = self.search::<false>(node.position, Task { alpha: beta - 1, beta, depth: task.depth / 2, ..task });
        self.frames[task.ply].excluded = None;
        let others = others?;
        Ok(if others < beta {
            Extension::Plies(1 + Depth::from(!PRINCIPAL && others < beta - tuning::singular_double_margin()))
        } else if !PRINCIPAL && others >= task.beta && !value::is_decisive(others) {
            Extension::OthersCutOff(others)
        } else {
            Extension::Plies(-Depth::from(entry.value >= task.beta || task.expects_cutoff))
        })
    }

    /// Late moves are searched less deeply, the more so the less is expected of them.
    #[inline(always)]
    pub fn reduction_for<const PRINCIPAL: bool>(&self, node: &Node<R>, candidate: Candidate, checks: bool) -> Depth {
        if candidate.number == 1 || node.task.depth < tuning::reduction_min_depth() {
            return 0;
        }
        let logarithm = |n: usize| i32::from(LOGARITHM[n.min(LOGARITHM.len() - 1)]);
        let lateness = logarithm(node.task.depth as usize) * logarithm(candidate.number);
        let parts = tuning::reduction_base()
            + lateness * tuning::reduction_scale() / 256
            + i32::from(node.task.expects_cutoff) * tuning::reduction_at_cut_node()
            + i32::from(!node.improving) * tuning::reduction_unless_improving()
            - i32::from(PRINCIPAL) * tuning::reduction_of_principal()
            - i32::from(!candidate.is_quiet) * tuning::reduction_of_noisy()
            - i32::from(checks) * tuning::reduction_of_check()
            - candidate.history / tuning::reduction_history_divisor();
        parts / PARTS_PER_PLY
    }
}

/// The evaluation, or the stored value where its bound shows that it is nearer the truth.
#[inline(always)]
pub fn refined(evaluation: Value, hashed: Option<Entry>) -> Value {
    let is_nearer = |entry: &Entry| {
        entry.depth >= 0 && !value::is_decisive(entry.value) && entry.bound.decides(entry.value, evaluation)
    };
    hashed.filter(is_nearer).map_or(evaluation, |entry| entry.value)
}
