//! Selectivity: the nodes that are cut off before their moves are tried, the moves that are pruned, and those that are
//! searched less deeply or more.

use super::history::PieceTo;
use super::see;
use super::tt::TtEntry;
use super::types::{Candidate, Node, SearchArgs, Searched};
use super::worker::Worker;
use crate::chess::{Bitboard, Move, PieceKind, PositionOn, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

/// Near the fifty-move limit a stored value may come from a line that no longer fits.
const PLIES_FOR_TT_CUTOFF: u32 = 10;
/// From this depth on, a null move's verdict is checked by a real search, in case of zugzwang.
const VERIFICATION_DEPTH: Depth = 10;

impl<R: Rules> Worker<'_, R> {
    #[inline(always)]
    pub fn cutoff_before_moves(&mut self, node: &Node<R>) -> Searched<Option<Value>> {
        let args = node.args;
        let may_prune = self.stack[args.ply].excluded.is_none() && !value::is_decisive(args.beta);
        let Some(evaluation) = node.evaluation.filter(|_| may_prune) else { return Ok(None) };
        let estimate = refined(evaluation, node.tt_entry);
        if reverse_futility_prunes(node, estimate - args.beta) {
            return Ok(Some((estimate + args.beta) / 2));
        }
        // On a small board few moves are idle, and a pass says too little.
        if node.position.board().is_large() && estimate >= args.beta {
            return self.null_move_cutoff(node, estimate - args.beta);
        }
        // Razoring: so far below alpha, only a capture can help.
        if args.depth <= tuning::razoring_max_depth()
            && estimate + tuning::razoring_margin(node.position.board()) * args.depth < args.alpha
        {
            let value = self.search::<false>(node.position, SearchArgs { depth: 0, ..args })?;
            return Ok((value <= args.alpha).then_some(value));
        }
        Ok(None)
    }

    /// Null move pruning: a side that can pass and still reach beta has a move that does.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: &Node<R>, surplus: Value) -> Searched<Option<Value>> {
        let (position, args) = (node.position, node.args);
        let last_move = self.stack[args.ply].earlier[0];
        if args.depth < tuning::null_move_min_depth() || last_move == PieceTo::NONE || !has_piece(position) {
            return Ok(None);
        }
        let reduction = tuning::null_move_reduction() + args.depth / 4 + (surplus / tuning::null_move_surplus()).min(3);
        let depth = args.depth - reduction;
        let next = self.play_null_move(position, args.ply);
        let value = -self.search::<false>(&next, args.scout(depth, !args.cut_node))?;
        let mut holds = value >= args.beta;
        if holds && args.depth >= VERIFICATION_DEPTH {
            // As if the opponent had passed, so that this side cannot.
            self.stack[args.ply].earlier[0] = PieceTo::NONE;
            let verified = self.search::<false>(position, SearchArgs { depth, ..args });
            self.stack[args.ply].earlier[0] = last_move;
            holds = verified? >= args.beta;
        }
        // A mate after a pass proves none.
        Ok(holds.then_some(if value::is_decisive(value) { args.beta } else { value }))
    }
}

/// Reverse futility pruning: whether a node is so far above beta that its moves need not be tried.
#[inline(always)]
fn reverse_futility_prunes<R: Rules>(node: &Node<R>, surplus: Value) -> bool {
    let (position, depth) = (node.position, node.args.depth);
    let margin = tuning::reverse_futility_margin(node.position.board()) * depth
        - i32::from(node.improving) * tuning::reverse_futility_if_improving(node.position.board());
    let surplus = surplus - margin;
    let pieces = position.of_color(position.side_to_move()) & !position.of_kind(PieceKind::Pawn);
    depth <= tuning::reverse_futility_max_depth()
        && surplus >= 0
        && (surplus >= tuning::reverse_futility_if_attacked(node.position.board())
            || (position.threats() & pieces).is_empty())
}

/// The stored value, if it is deep enough and settles the node.
#[inline(always)]
pub fn tt_cutoff<R: Rules>(
    position: &PositionOn<R>,
    tt_entry: Option<TtEntry>,
    depth: Depth,
    beta: Value,
) -> Option<Value> {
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

/// What to leave out of a node, on coming to a move.
pub enum Pruning {
    Nothing,
    ThisMove,
    QuietMoves,
}

impl Pruning {
    #[inline(always)]
    fn this_move_if(is_bad: bool) -> Self {
        if is_bad { Self::ThisMove } else { Self::Nothing }
    }
}

/// Ask it only once some move has avoided mate.
#[inline(always)]
pub fn prune_move<R: Rules, const PV: bool>(
    node: &Node<R>,
    alpha: Value,
    threats: Bitboard,
    candidate: Candidate,
) -> Pruning {
    if value::is_decisive(alpha) {
        Pruning::Nothing
    } else if node.position.board().is_large() {
        prune_on_large_board(node, alpha, threats, candidate)
    } else {
        Pruning::this_move_if(!PV && candidate.is_quiet && is_futile_or_losing(node, alpha, threats, candidate))
    }
}

/// Futility and SEE pruning. On a small board few moves are idle, so only quiet ones near the leaves are pruned.
#[inline(always)]
fn is_futile_or_losing<R: Rules>(
    node: &Node<R>,
    alpha: Value,
    threats: Bitboard,
    Candidate { mv, .. }: Candidate,
) -> bool {
    let (position, depth) = (node.position, node.args.depth);
    depth <= tuning::pruning_max_depth()
        && (is_futile(node, alpha, depth)
            && !position.checking_squares()[position.mover(mv).kind().index()].contains(mv.to())
            || !see::gains_at_least(
                position,
                threats,
                mv,
                -tuning::see_margin_of_quiet(node.position.board()) * (depth - 1),
            ))
}

/// Late move pruning (LMP), futility pruning, and pruning by history and by SEE.
#[inline(always)]
fn prune_on_large_board<R: Rules>(node: &Node<R>, alpha: Value, threats: Bitboard, candidate: Candidate) -> Pruning {
    let depth = node.args.depth;
    if !has_piece(node.position) {
        return Pruning::Nothing;
    }
    if !candidate.is_quiet {
        let least_gain = -tuning::see_margin_of_noisy() * depth;
        return Pruning::this_move_if(!see::gains_at_least(node.position, threats, candidate.mv, least_gain));
    }
    let reduced = (depth - late_move_reduction::<R, false>(node, candidate) / PARTS_PER_PLY).max(0);
    let patience = if node.improving { tuning::late_moves_if_improving() } else { tuning::late_moves() };
    let is_late = candidate.number as i32 > tuning::late_moves_base() + depth * depth * patience / 8;
    if is_late || reduced < 8 && is_futile(node, alpha, reduced) {
        return Pruning::QuietMoves;
    }
    let least_gain = -tuning::see_margin_of_quiet(node.position.board()) * reduced * reduced;
    Pruning::this_move_if(
        candidate.history < -tuning::history_pruning_margin() * depth
            || !see::gains_at_least(node.position, threats, candidate.mv, least_gain),
    )
}

/// Whether the evaluation is too far below alpha for a quiet move to make it up.
#[inline(always)]
fn is_futile<R: Rules>(node: &Node<R>, alpha: Value, depth: Depth) -> bool {
    let hope = tuning::futility_base(node.position.board()) + tuning::futility_margin(node.position.board()) * depth;
    node.evaluation.is_some_and(|evaluation| evaluation + hope <= alpha)
}

/// With only king and pawns, zugzwang is common and every move counts.
#[inline(always)]
pub fn has_piece<R: Rules>(position: &PositionOn<R>) -> bool {
    (position.of_color(position.side_to_move()) & !position.of_kind(PieceKind::Pawn)).has_many()
}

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
        let args = node.args;
        let may_be_singular = |entry: &TtEntry| {
            args.depth >= tuning::singular_min_depth()
                && entry.best == Some(mv)
                && entry.depth >= args.depth - 3
                && entry.bound != Bound::Upper
                && !value::is_decisive(entry.value)
                && self.may_extend(args.ply)
        };
        let Some(entry) = node.tt_entry.filter(may_be_singular) else { return Ok(Extension::Plies(0)) };
        let beta = entry.value - args.depth * tuning::singular_margin_in_eighths(node.position.board()) / 8;
        self.stack[args.ply].excluded = Some(mv);
        let others =
            self.search::<false>(node.position, SearchArgs { alpha: beta - 1, beta, depth: args.depth / 2, ..args });
        self.stack[args.ply].excluded = None;
        let others = others?;
        Ok(if others < beta {
            Extension::Plies(1 + Depth::from(!PV && others < beta - tuning::singular_double_margin()))
        } else if !PV && others >= args.beta && !value::is_decisive(others) {
            Extension::MultiCut(others)
        } else {
            Extension::Plies(-Depth::from(entry.value >= args.beta || args.cut_node))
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
        let (position, ply) = (node.position, node.args.ply);
        let recaptures = PV && number == 1 && self.stack[ply].capture == Some(mv.to());
        let nears_promotion = position.mover(mv).kind() == PieceKind::Pawn
            && mv.to().rank() == position.board().relative_rank(position.side_to_move(), position.board().ranks() - 2);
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
        let for_outcome = match self.stack[node.args.ply + 1].evaluation {
            None => -tuning::reduction_of_check(),
            Some(for_opponent) => {
                let shortfall = alpha + for_opponent;
                let counted = shortfall.clamp(-tuning::reduction_most_surplus(), tuning::reduction_most_shortfall());
                counted * tuning::reduction_by_shortfall(node.position.board()) / 64
            }
        };
        (late_move_reduction::<R, PV>(node, candidate) + for_outcome) / PARTS_PER_PLY
    }
}

#[inline(always)]
fn is_reducible<R>(node: &Node<R>, candidate: Candidate) -> bool {
    candidate.number > 1 && node.args.depth >= tuning::reduction_min_depth()
}

/// LMR, in parts of a ply: late moves are searched less deeply, the more so the less is expected of them.
#[inline(always)]
pub fn late_move_reduction<R: Rules, const PV: bool>(node: &Node<R>, candidate: Candidate) -> i32 {
    if !is_reducible(node, candidate) {
        return 0;
    }
    let logarithm = |n: usize| i32::from(LOGARITHM[n.min(LOGARITHM.len() - 1)]);
    let lateness = logarithm(node.args.depth as usize) * logarithm(candidate.number);
    tuning::reduction_base(node.position.board())
        + lateness * tuning::reduction_scale(node.position.board()) / 256
        + i32::from(node.args.cut_node) * tuning::reduction_at_cut_node(node.position.board())
        + i32::from(!node.improving) * tuning::reduction_unless_improving(node.position.board())
        - i32::from(PV) * tuning::reduction_of_principal(node.position.board())
        - i32::from(!candidate.is_quiet) * tuning::reduction_of_noisy(node.position.board())
        - candidate.history / tuning::reduction_history_divisor()
}

/// Internal iterative reduction (IIR): a node that should have had a best move before, and has none, matters less.
#[inline(always)]
pub fn internal_reduction<const PV: bool>(args: SearchArgs, has_tt_move: bool) -> Depth {
    Depth::from(!has_tt_move && (PV || args.cut_node) && args.depth >= tuning::internal_reduction_min_depth())
}
