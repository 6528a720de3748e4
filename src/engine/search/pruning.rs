//! Moves that are left out of a node.

use super::see;
use super::selectivity::{PARTS_PER_PLY, late_move_reduction};
use super::types::{Candidate, Node};
use crate::chess::{Bitboard, PieceKind, PositionOn, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::tuning;

/// What to leave out of a node, on coming to a move.
pub enum Skip {
    Nothing,
    ThisMove,
    QuietMoves,
}

impl Skip {
    #[inline(always)]
    fn this_move_if(is_bad: bool) -> Self {
        if is_bad { Self::ThisMove } else { Self::Nothing }
    }
}

/// Ask it only once some move has avoided mate.
#[inline(always)]
pub fn skip<R: Rules, const PV: bool>(node: &Node<R>, alpha: Value, threats: Bitboard, candidate: Candidate) -> Skip {
    if value::is_decisive(alpha) {
        Skip::Nothing
    } else if R::IS_LARGE {
        skip_on_large_board(node, alpha, threats, candidate)
    } else {
        Skip::this_move_if(!PV && candidate.is_quiet && is_hopeless(node, alpha, threats, candidate))
    }
}

/// Futility and SEE pruning. On 5x5 few moves are idle, so only quiet ones near the leaves are pruned.
#[inline(always)]
fn is_hopeless<R: Rules>(node: &Node<R>, alpha: Value, threats: Bitboard, Candidate { mv, .. }: Candidate) -> bool {
    let (position, depth) = (node.position, node.task.depth);
    let checks = || position.checking_squares()[position.mover(mv).kind().index()].contains(mv.to());
    depth <= tuning::pruning_max_depth()
        && (is_futile(node, alpha, depth) && !checks()
            || !see::gains_at_least(position, threats, mv, -tuning::see_margin_of_quiet(R::BOARD) * (depth - 1)))
}

/// Late move pruning (LMP), futility pruning, and pruning by history and by SEE.
#[inline(always)]
fn skip_on_large_board<R: Rules>(node: &Node<R>, alpha: Value, threats: Bitboard, candidate: Candidate) -> Skip {
    let depth = node.task.depth;
    if !has_piece(node.position) {
        return Skip::Nothing;
    }
    if !candidate.is_quiet {
        let least_gain = -tuning::see_margin_of_noisy() * depth;
        return Skip::this_move_if(!see::gains_at_least(node.position, threats, candidate.mv, least_gain));
    }
    let reduced = (depth - late_move_reduction::<R, false>(node, candidate) / PARTS_PER_PLY).max(0);
    let patience = if node.improving { tuning::late_moves_if_improving() } else { tuning::late_moves() };
    let is_late = candidate.number as i32 > tuning::late_moves_base() + depth * depth * patience / 8;
    if is_late || reduced < 8 && is_futile(node, alpha, reduced) {
        return Skip::QuietMoves;
    }
    let least_gain = -tuning::see_margin_of_quiet(R::BOARD) * reduced * reduced;
    Skip::this_move_if(
        candidate.history < -tuning::history_pruning_margin() * depth
            || !see::gains_at_least(node.position, threats, candidate.mv, least_gain),
    )
}

/// Whether the evaluation is too far below alpha for a quiet move to make it up.
#[inline(always)]
fn is_futile<R: Rules>(node: &Node<R>, alpha: Value, depth: Depth) -> bool {
    let hope = tuning::futility_base(R::BOARD) + tuning::futility_margin(R::BOARD) * depth;
    node.evaluation.is_some_and(|evaluation| evaluation + hope <= alpha)
}

/// With only king and pawns, zugzwang is common and every move counts.
#[inline(always)]
pub fn has_piece<R: Rules>(position: &PositionOn<R>) -> bool {
    (position.of_color(position.side_to_move()) & !position.of_kind(PieceKind::Pawn)).has_many()
}
