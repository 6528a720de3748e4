//! Where the search looks less deeply, and where it looks deeper.

use super::see;
use super::tt::TtEntry;
use super::types::{Candidate, Node, Searched, Task};
use super::worker::Worker;
use crate::chess::{Move, PieceKind, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

pub enum Extension {
    Plies(Depth),
    /// Another move reaches beta as well, so the node needs no more search.
    MultiCut(Value),
}

/// Reductions are added up in these parts of a ply.
pub const PARTS_PER_PLY: i32 = 64;

/// Sixteen times the natural logarithm.
const LOGARITHM: [u8; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53, 53,
    54, 54, 55,
];

impl<R: Rules> Worker<'_, R> {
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
                && self.may_extend(task.ply)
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

    /// Whether a move is searched a ply deeper: a check, a recapture in the principal variation, or a pawn that
    /// safely steps next to promotion. On the larger boards this costs more than it finds.
    #[inline(always)]
    pub fn is_forcing<const PV: bool>(
        &self,
        node: &Node<R>,
        Candidate { mv, number, .. }: Candidate,
        checks: bool,
    ) -> bool {
        let (position, ply) = (node.position, node.task.ply);
        let recaptures = PV && number == 1 && self.frames[ply].capture == Some(mv.to());
        let nears_promotion = position.mover(mv).kind() == PieceKind::Pawn
            && mv.to().rank() == R::BOARD.relative_rank(position.side_to_move(), R::BOARD.size() - 2);
        self.may_extend(ply)
            && (checks || recaptures || nears_promotion && see::gains_at_least(position, position.threats(), mv, 0))
    }

    /// Keeps a line of extensions from running on.
    #[inline(always)]
    fn may_extend(&self, ply: usize) -> bool {
        (ply as Depth) < 2 * self.root_depth
    }

    /// The [`late_move_reduction`] in plies, mended by what the move has led to: a check, or else an evaluation.
    #[inline(always)]
    pub fn reduction_after_move<const PV: bool>(&self, node: &Node<R>, alpha: Value, candidate: Candidate) -> Depth {
        if !is_reducible(node, candidate) {
            return 0;
        }
        let for_outcome = match self.frames[node.task.ply + 1].evaluation {
            None => -tuning::reduction_of_check(),
            Some(for_opponent) => {
                let shortfall = alpha + for_opponent;
                let counted = shortfall.clamp(-tuning::reduction_most_surplus(), tuning::reduction_most_shortfall());
                counted * tuning::reduction_by_shortfall(R::BOARD) / 64
            }
        };
        (late_move_reduction::<R, PV>(node, candidate) + for_outcome) / PARTS_PER_PLY
    }
}

#[inline(always)]
fn is_reducible<R>(node: &Node<R>, candidate: Candidate) -> bool {
    candidate.number > 1 && node.task.depth >= tuning::reduction_min_depth()
}

/// LMR, in parts of a ply: late moves are searched less deeply, the more so the less is expected of them.
#[inline(always)]
pub fn late_move_reduction<R: Rules, const PV: bool>(node: &Node<R>, candidate: Candidate) -> i32 {
    if !is_reducible(node, candidate) {
        return 0;
    }
    let logarithm = |n: usize| i32::from(LOGARITHM[n.min(LOGARITHM.len() - 1)]);
    let lateness = logarithm(node.task.depth as usize) * logarithm(candidate.number);
    tuning::reduction_base(R::BOARD)
        + lateness * tuning::reduction_scale(R::BOARD) / 256
        + i32::from(node.task.cut_node) * tuning::reduction_at_cut_node(R::BOARD)
        + i32::from(!node.improving) * tuning::reduction_unless_improving(R::BOARD)
        - i32::from(PV) * tuning::reduction_of_principal(R::BOARD)
        - i32::from(!candidate.is_quiet) * tuning::reduction_of_noisy(R::BOARD)
        - candidate.history / tuning::reduction_history_divisor()
}

/// Internal iterative reduction (IIR): a node that should have had a best move before, and has none, matters less.
#[inline(always)]
pub fn internal_reduction<const PV: bool>(task: Task, has_tt_move: bool) -> Depth {
    Depth::from(!has_tt_move && (PV || task.cut_node) && task.depth >= tuning::internal_reduction_min_depth())
}
