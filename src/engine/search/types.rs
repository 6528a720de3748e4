//! What the parts of the search pass to each other.

use arrayvec::ArrayVec;

use super::picker::{Ranked, is_quiet};
use super::tt::TtEntry;
use crate::chess::{Move, PositionOn, Rules};
use crate::engine::eval::value::{self, Depth, Value};
use crate::engine::player::{Aborted, Bound};

/// No line is followed further than this from the root.
pub const MAX_PLY: usize = 128;

/// A principal variation: the line of best play from a node.
pub type Pv = ArrayVec<Move, MAX_PLY>;

/// A value, unless the search was stopped or another thread made it needless.
pub type Searched<T = Value> = Result<T, Aborted>;

/// What a node is asked to find out.
#[derive(Clone, Copy)]
pub struct SearchArgs {
    pub alpha: Value,
    pub beta: Value,
    pub depth: Depth,
    pub ply: usize,
    /// Whether some move is expected to reach `beta`.
    pub cut_node: bool,
}

impl SearchArgs {
    /// Asks the next ply for its exact value, if that lies inside this window.
    pub fn child(self, depth: Depth) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, cut_node: false }
    }

    /// Asks the next ply only whether the move that led to it beats `alpha`.
    pub fn scout(self, depth: Depth, cut_node: bool) -> Self {
        Self { alpha: -self.alpha - 1, cut_node, ..self.child(depth) }
    }
}

/// What is known about a node before its moves are tried.
pub struct Node<'a, R> {
    pub position: &'a PositionOn<R>,
    pub args: SearchArgs,
    pub tt_entry: Option<TtEntry>,
    /// None in check.
    pub evaluation: Option<Value>,
    /// Whether the evaluation is better than on this side's last move.
    pub improving: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// 1 for the node's first move.
    pub number: usize,
    pub is_quiet: bool,
    /// How well a quiet move has done before.
    pub history: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new<R: Rules>(position: &PositionOn<R>, ranked: Ranked, number: usize) -> Self {
        let is_quiet = is_quiet(position, ranked.mv());
        Self { mv: ranked.mv(), number, is_quiet, history: i32::from(is_quiet) * ranked.rank() }
    }
}

/// The moves that were searched before the best and failed. Only so many are remembered.
pub type Failures = ArrayVec<Move, 32>;

pub struct RootMove {
    pub mv: Move,
    /// This and the next four date from the last time that the move came out best.
    pub value: Value,
    pub bound: Bound,
    pub pv: Pv,
    pub depth: Depth,
    pub selective_depth: usize,
    /// The upper bound from a later search that failed low, until another resolves it.
    pub failed_low: Option<Value>,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        let (pv, depth, selective_depth, failed_low, nodes) = Default::default();
        Self { mv, value: value::DRAW, bound: Bound::Exact, pv, depth, selective_depth, failed_low, nodes }
    }
}
