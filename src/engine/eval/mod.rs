//! Judging a position without searching it.

pub mod endgame;
mod handcrafted;
pub mod nnue;
pub mod ply_limit;
pub mod value;
mod wdl;

use std::sync::Arc;

use handcrafted::Handcrafted;
use nnue::Accumulators;
pub use nnue::Network;
pub use value::{Depth, Value};
pub use wdl::WdlModel;

use crate::chess::{Board, Move, Position, PositionOn, Rules, with_rules};

/// Which network judges each board. Rules that have none get the hand-written evaluation.
#[derive(Clone, Debug, Default)]
pub enum Networks {
    #[default]
    Embedded,
    /// This one under its own rules, and the embedded ones under the others.
    With(Arc<Network>),
    /// None: the hand-written evaluation, from which training starts.
    Handcrafted,
}

impl Networks {
    pub fn for_board(&self, board: Board) -> Option<&Network> {
        match self {
            Self::With(network) if network.board() == board => Some(network),
            Self::Handcrafted => None,
            _ => Network::embedded(board),
        }
    }

    /// A position judged on its own, outside a search, for the side to move.
    pub fn evaluate(&self, position: &Position) -> Value {
        let network = self.for_board(position.board());
        with_rules!(position.board(), R => {
            Evaluator::new(network, &position.on::<R>()).evaluate(0, &position.on::<R>())
        })
    }
}

/// Follows a search down the tree and judges its positions. `ply` counts from the root.
pub enum Evaluator<'a> {
    Network(Accumulators<'a>),
    Handcrafted(&'static Handcrafted),
}

impl<'a> Evaluator<'a> {
    pub fn new<R: Rules>(network: Option<&'a Network>, root: &PositionOn<R>) -> Self {
        match network {
            Some(network) => Self::Network(Accumulators::new(network, root)),
            None => Self::Handcrafted(Handcrafted::of(root.board())),
        }
    }

    pub fn move_root(&mut self, root: &Position) {
        if let Self::Network(accumulators) = self {
            accumulators.move_root(root);
        }
    }

    /// The position at `ply + 1` is now `position` after `played`.
    #[inline(always)]
    pub fn follow<R: Rules>(&mut self, ply: usize, position: &PositionOn<R>, played: Move) {
        if let Self::Network(accumulators) = self {
            accumulators.follow(ply, position, played);
        }
    }

    /// The position at `ply + 1` now has the same men as the one at `ply`.
    #[inline(always)]
    pub fn follow_null_move(&mut self, ply: usize) {
        if let Self::Network(accumulators) = self {
            accumulators.repeat(ply);
        }
    }

    /// The value of `position`, the one at `ply`, for the side to move.
    #[inline(always)]
    pub fn evaluate<R: Rules>(&self, ply: usize, position: &PositionOn<R>) -> Value {
        match self {
            Self::Network(accumulators) => accumulators.evaluate(ply, position),
            Self::Handcrafted(tables) => tables.evaluate(position),
        }
    }
}
