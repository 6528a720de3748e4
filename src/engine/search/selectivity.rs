//! Where the search looks less deeply or not at all, and where it looks deeper.

use super::tt::TtEntry;
use super::types::{Candidate, Node, Searched, Task};
use super::worker::Worker;
use crate::chess::{Game, Move, PositionOn, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

pub enum Extension {
    Plies(Depth),
    /// Another move reaches beta as well, so the node needs no more search.
    MultiCut(Value),
}

/// Near the fifty-move limit a stored value may come from a line that no longer fits.
const LAST_CLOCK_FOR_TT_CUTOFF: u32 = Game::FIFTY_MOVE_PLIES - 10;

/// Reductions are added up in these parts of a ply.
const PARTS_PER_PLY: i32 = 64;

/// Sixteen times the natural logarithm.
const LOGARITHM: [u8; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53, 53,
    54, 54, 55,
];

impl<R: Rules> Worker<'_, R> {
    /// Reverse futility pruning: a value for a node that is so far above beta that its moves need not be tried.
    #[inline(always)]
    pub fn reverse_futility_cutoff(&self, node: &Node<R>) -> Option<Value> {
        let Task { beta, depth, ply, .. } = node.task;
        let estimate = refined(node.evaluation?, node.tt_entry);
        let margin = tuning::reverse_futility_margin(R::BOARD) * (depth - Depth::from(node.improving));
        let may_prune = depth <= tuning::reverse_futility_max_depth()
            && self.frames[ply].excluded.is_none()
            && !value::is_decisive(beta);
        (may_prune && estimate - margin >= beta).then_some((estimate + beta) / 2)
    }

    /// The TT move is searched deeper if it is singular: every other move is clearly worse.
    #[inline(always)]
    pub fn singular_extension<const PV: bool>(&mut self, node: &Node<R>, mv: Move) -> Searched<Extension> {
        let task = node.task;
        let may_be_singular = |entry: &TtEntry| {
            task.depth >= tuning::singular_min_depth()
                && entry.best == Some(mv)
                && entry.depth >= task.depth - 3
                && entry.bound != Bound::Upper
                && !value::is_decisive(entry.value)
                && (task.ply as Depth) < 2 * self.root_depth
        };
        let Some(entry) = node.tt_entry.filter(may_be_singular) else { return Ok(Extension::Plies(0)) };
        let beta = entry.value - task.depth * tuning::singular_margin_in_eighths(R::BOARD) / 8;
        self.frames[task.ply].excluded = Some(mv);
        let others = self.search::<false>(node.position, Task { alpha: beta - 1, beta, depth: task.depth / 2, ..task });
        self.frames[task.ply].excluded = None;
        let others = others?;
        Ok(if others < beta {
            Extension::Plies(1 + Depth::from(!PV && others < beta - tuning::singular_double_margin()))
        } else if !PV && others >= task.beta && !value::is_decisive(others) {
            Extension::MultiCut(others)
        } else {
            Extension::Plies(-Depth::from(entry.value >= task.beta || task.cut_node))
        })
    }

    /// LMR: late moves are searched less deeply, the more so the less is expected of them.
    #[inline(always)]
    pub fn late_move_reduction<const PV: bool>(&self, node: &Node<R>, candidate: Candidate, checks: bool) -> Depth {
        if candidate.number == 1 || node.task.depth < tuning::reduction_min_depth() {
            return 0;
        }
        let logarithm = |n: usize| i32::from(LOGARITHM[n.min(LOGARITHM.len() - 1)]);
        let lateness = logarithm(node.task.depth as usize) * logarithm(candidate.number);
        let parts = tuning::reduction_base(R::BOARD)
            + lateness * tuning::reduction_scale(R::BOARD) / 256
            + i32::from(node.task.cut_node) * tuning::reduction_at_cut_node(R::BOARD)
            + i32::from(!node.improving) * tuning::reduction_unless_improving()
            - i32::from(PV) * tuning::reduction_of_principal()
            - i32::from(!candidate.is_quiet) * tuning::reduction_of_noisy(R::BOARD)
            - i32::from(checks) * tuning::reduction_of_check()
            - candidate.history / tuning::reduction_history_divisor(R::BOARD);
        parts / PARTS_PER_PLY
    }
}

/// The stored value, if it is deep enough and settles the node.
#[inline(always)]
pub fn tt_cutoff<R>(position: &PositionOn<R>, tt_entry: Option<TtEntry>, depth: Depth, beta: Value) -> Option<Value> {
    let entry = tt_entry.filter(|entry| entry.depth >= depth && entry.bound.decides(entry.value, beta))?;
    (position.halfmove_clock() <= LAST_CLOCK_FOR_TT_CUTOFF).then_some(entry.value)
}

/// The evaluation, or the stored value where its bound shows that it is nearer the truth.
#[inline(always)]
pub fn refined(evaluation: Value, tt_entry: Option<TtEntry>) -> Value {
    let is_nearer = |entry: &TtEntry| {
        entry.depth >= 0 && !value::is_decisive(entry.value) && entry.bound.decides(entry.value, evaluation)
    };
    tt_entry.filter(is_nearer).map_or(evaluation, |entry| entry.value)
}
