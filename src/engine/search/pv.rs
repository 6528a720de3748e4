//! Turning a root move's record into a principal variation (PV) fit to show.

use super::types::RootMove;
use super::worker::Worker;
use crate::chess::{Game, Move, Rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::{Bound, Line, Progress, Score};

impl<R: Rules> Worker<'_, R> {
    pub fn line(&self, rank: usize, root_move: &RootMove) -> Line {
        let (value, bound, depth) = match root_move.failed_low {
            Some(value) => (value, Bound::Upper, self.root_depth),
            None => (root_move.value, root_move.bound, root_move.depth),
        };
        let mut game = self.shared.request.game.continuation();
        // Past its first move, a line that failed high was never searched with an open window.
        let mut searched = root_move.pv.iter().copied().take(if bound == Bound::Exact { usize::MAX } else { 2 });
        // Some match runners take a level score with a one-move line for a drawn game.
        let is_exact_mate = bound == Bound::Exact && value::is_decisive(value);
        let least_length = if is_exact_mate { value::plies_to_mate(value) as usize } else { 2 };
        while game.moves().is_empty() || game.outcome().is_none() {
            let is_short = game.moves().len() < least_length;
            let Some(next) = searched.next().or_else(|| is_short.then(|| self.likely_move(&game))?) else { break };
            game.play_unchecked(next);
        }
        let line = Line::new(depth as u32, score(value), game.moves().to_vec(), Progress::default());
        Line { rank, selective_depth: root_move.selective_depth as u32, bound, ..line }
    }

    /// The tables' move or the stored one. Only for the reply to the root move will any legal one do instead.
    fn likely_move(&self, game: &Game) -> Option<Move> {
        let (position, ply) = (game.position(), game.moves().len());
        let moves = position.legal_moves();
        let stored = self.tt.probe(position.key(), Depth::MAX, ply).and_then(|entry| entry.best);
        self.endgames
            .best_move(position)
            .or(stored.filter(|best| moves.contains(best)))
            .or(moves.first().copied().filter(|_| ply == 1))
    }
}

pub fn score(value: Value) -> Score {
    if value::is_decisive(value) {
        Score::Mate(value.signum() * value::plies_to_mate(value).div_ceil(2) as i32)
    } else {
        Score::Centipawns(value)
    }
}
