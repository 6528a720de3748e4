//! Nodes outside the principal variation that get a value without a search of their moves.

use super::history::PieceTo;
use super::pruning::has_piece;
use super::tt::TtEntry;
use super::types::{Node, Searched, Task};
use super::worker::Worker;
use crate::chess::{PieceKind, PositionOn, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::tuning;

/// Near the fifty-move limit a stored value may come from a line that no longer fits.
const PLIES_FOR_TT_CUTOFF: u32 = 10;
/// From this depth on, a null move's verdict is checked by a real search, in case of zugzwang.
const VERIFICATION_DEPTH: Depth = 10;

impl<R: Rules> Worker<'_, R> {
    #[inline(always)]
    pub fn cutoff_before_moves(&mut self, node: &Node<R>) -> Searched<Option<Value>> {
        let task = node.task;
        let may_prune = self.frames[task.ply].excluded.is_none() && !value::is_decisive(task.beta);
        let Some(evaluation) = node.evaluation.filter(|_| may_prune) else { return Ok(None) };
        let estimate = refined(evaluation, node.tt_entry);
        if is_far_ahead(node, estimate - task.beta) {
            return Ok(Some((estimate + task.beta) / 2));
        }
        // On 5x5 few moves are idle, and a pass says too little.
        if R::IS_LARGE && estimate >= task.beta {
            return self.null_move_cutoff(node, estimate - task.beta);
        }
        // Razoring: so far below alpha, only a capture can help.
        if task.depth <= tuning::razoring_max_depth()
            && estimate + tuning::razoring_margin(R::BOARD) * task.depth < task.alpha
        {
            let value = self.search::<false>(node.position, Task { depth: 0, ..task })?;
            return Ok((value <= task.alpha).then_some(value));
        }
        Ok(None)
    }

    /// Null move pruning: a side that can pass and still reach beta has a move that does.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: &Node<R>, surplus: Value) -> Searched<Option<Value>> {
        let (position, task) = (node.position, node.task);
        let last_move = self.frames[task.ply].earlier[0];
        if task.depth < tuning::null_move_min_depth() || last_move == PieceTo::NONE || !has_piece(position) {
            return Ok(None);
        }
        let reduction = tuning::null_move_reduction() + task.depth / 4 + (surplus / tuning::null_move_surplus()).min(3);
        let depth = task.depth - reduction;
        let next = self.play_null_move(position, task.ply);
        let value = -self.search::<false>(&next, task.scout(depth, !task.cut_node))?;
        let mut holds = value >= task.beta;
        if holds && task.depth >= VERIFICATION_DEPTH {
            // As if the opponent had passed, so that this side cannot.
            self.frames[task.ply].earlier[0] = PieceTo::NONE;
            let verified = self.search::<false>(position, Task { depth, ..task });
            self.frames[task.ply].earlier[0] = last_move;
            holds = verified? >= task.beta;
        }
        // A mate after a pass proves none.
        Ok(holds.then_some(if value::is_decisive(value) { task.beta } else { value }))
    }
}

/// Reverse futility pruning: whether a node is so far above beta that its moves need not be tried.
#[inline(always)]
fn is_far_ahead<R: Rules>(node: &Node<R>, surplus: Value) -> bool {
    let (position, depth) = (node.position, node.task.depth);
    let margin = tuning::reverse_futility_margin(R::BOARD) * depth
        - i32::from(node.improving) * tuning::reverse_futility_if_improving(R::BOARD);
    let surplus = surplus - margin;
    let pieces = position.of_color(position.side_to_move()) & !position.of_kind(PieceKind::Pawn);
    depth <= tuning::reverse_futility_max_depth()
        && surplus >= 0
        && (surplus >= tuning::reverse_futility_if_attacked(R::BOARD) || (position.threats() & pieces).is_empty())
}

/// The stored value, if it is deep enough and settles the node.
#[inline(always)]
pub fn tt_cutoff<R>(position: &PositionOn<R>, tt_entry: Option<TtEntry>, depth: Depth, beta: Value) -> Option<Value> {
    let entry = tt_entry.filter(|entry| entry.depth >= depth && entry.bound.decides(entry.value, beta))?;
    (position.plies_before_draw() >= PLIES_FOR_TT_CUTOFF).then_some(entry.value)
}

/// The evaluation, or the stored value where its bound shows that it is nearer the truth.
#[inline(always)]
pub fn refined(evaluation: Value, tt_entry: Option<TtEntry>) -> Value {
    let is_nearer = |entry: &TtEntry| {
        entry.depth >= 0 && !value::is_decisive(entry.value) && entry.bound.decides(entry.value, evaluation)
    };
    tt_entry.filter(is_nearer).map_or(evaluation, |entry| entry.value)
}
