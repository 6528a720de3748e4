//! Judging a position without searching it.

mod handcrafted;
pub mod nnue;
pub mod value;
mod wdl;

pub use handcrafted::Handcrafted;
pub use nnue::{Network, NnueEvaluator};
pub use value::{Depth, Value};
pub use wdl::{EVEN_CHANCE, WdlModel};

use crate::chess::{Board, Move, Position, PositionOn, Rules, with_rules};

/// Follows a search down the tree and judges its positions. `ply` counts from the root.
pub trait Evaluator<R: Rules> {
    /// Runs `work`, which should hold the calls below, in the best instructions that this processor
    /// has. That compiles it several times over, so only the network does it.
    #[inline(always)]
    fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    fn start_at(&mut self, _root: &PositionOn<R>) {}

    /// The position at `ply + 1` is now `position` after `played`.
    fn follow(&mut self, _ply: usize, _position: &PositionOn<R>, _played: Move) {}

    /// The value of `position`, the one at `ply`, for the side to move.
    fn evaluate(&self, ply: usize, position: &PositionOn<R>) -> Value;
}

/// A position judged on its own, outside a search.
pub struct Evaluation {
    /// For the side to move.
    pub centipawns: Value,
    /// What judged it, in words.
    pub source: &'static str,
}

impl Evaluation {
    pub fn of(position: &Position, network: &Network) -> Self {
        if position.board() == Board::Five {
            return Self { centipawns: network.evaluate(&position.on()), source: "network" };
        }
        let centipawns = with_rules!(position.board(), R => Handcrafted.evaluate(0, &position.on::<R>()));
        Self { centipawns, source: "hand-written" }
    }
}
