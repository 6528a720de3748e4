//! Pruning that only the larger boards use. There most moves are idle; on 5x5 few are, and none of this pays.

use super::selectivity::refined;
use super::types::{Candidate, Node, Searched, Task};
use super::worker::Worker;
use super::{history::PieceTo, see};
use crate::chess::{Bitboard, PieceKind, PositionOn, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::tuning;

/// From this depth on, a null move's verdict is checked by a real search, in case of zugzwang.
const VERIFICATION_DEPTH: Depth = 10;

/// What to leave out of a node, on coming to a move.
pub enum Skip {
    Nothing,
    ThisMove,
    QuietMoves,
}

impl<R: Rules> Worker<'_, R> {
    /// A value for a node outside the principal variation that is settled without trying its moves.
    #[inline(always)]
    pub fn cutoff_before_moves(&mut self, node: &Node<R>) -> Searched<Option<Value>> {
        let task = node.task;
        let may_prune = self.frames[task.ply].excluded.is_none() && !value::is_decisive(task.beta);
        let Some(evaluation) = node.evaluation.filter(|_| may_prune) else { return Ok(None) };
        let estimate = refined(evaluation, node.tt_entry);
        if estimate >= task.beta {
            return self.null_move_cutoff(node, estimate - task.beta);
        }
        // Razoring: so far below alpha, only a capture can help.
        if task.depth <= tuning::razoring_max_depth() && estimate + tuning::razoring_margin() * task.depth < task.alpha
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

    /// Late move pruning (LMP), futility pruning, and pruning by history and by SEE. Ask it only once some
    /// move has avoided mate.
    #[inline(always)]
    pub fn skip(&self, node: &Node<R>, alpha: Value, threats: Bitboard, candidate: Candidate) -> Skip {
        let depth = node.task.depth;
        let skip_if = |is_bad| if is_bad { Skip::ThisMove } else { Skip::Nothing };
        if !has_piece(node.position) || value::is_decisive(alpha) {
            return Skip::Nothing;
        }
        if !candidate.is_quiet {
            let least_gain = -tuning::see_margin_of_noisy() * depth;
            return skip_if(!see::gains_at_least(node.position, threats, candidate.mv, least_gain));
        }
        let reduced = (depth - self.late_move_reduction::<false>(node, candidate, false)).max(0);
        let patience = if node.improving { tuning::late_moves_if_improving() } else { tuning::late_moves() };
        let is_late = candidate.number as i32 > tuning::late_moves_base() + depth * depth * patience / 8;
        let hope = |evaluation| evaluation + tuning::futility_base() + tuning::futility_margin() * reduced;
        if is_late || node.evaluation.is_some_and(|evaluation| hope(evaluation) <= alpha && reduced < 8) {
            return Skip::QuietMoves;
        }
        let least_gain = -tuning::see_margin_of_quiet() * reduced * reduced;
        skip_if(
            candidate.history < -tuning::history_pruning_margin() * depth
                || !see::gains_at_least(node.position, threats, candidate.mv, least_gain),
        )
    }
}

/// Internal iterative reduction (IIR): a node that should have had a best move before, and has none, matters less.
#[inline(always)]
pub fn internal_reduction<const PV: bool>(task: Task, has_tt_move: bool) -> Depth {
    Depth::from(!has_tt_move && (PV || task.cut_node) && task.depth >= tuning::internal_reduction_min_depth())
}

/// With only king and pawns, zugzwang is common and every move counts.
#[inline(always)]
fn has_piece<R: Rules>(position: &PositionOn<R>) -> bool {
    (position.of_color(position.side_to_move()) & !position.of_kind(PieceKind::Pawn)).has_many()
}
