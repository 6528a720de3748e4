//! Turning a root move's record into a line fit to show.

use super::Depth;
use super::root::RootMove;
use super::worker::Worker;
use crate::chess::{Move, Position, Rules};
use crate::eval::{Evaluator, Value, value};
use crate::player::{Line, Progress, Score};

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    pub fn line(&self, rank: usize, root_move: &RootMove) -> Line {
        let mut game = self.shared.request.game.continuation();
        let mut searched = root_move.variation.iter().copied();
        // Some match runners take a level score with a one-move line for a drawn game.
        let least_length = if value::is_decisive(root_move.value) { value::plies_to_mate(root_move.value) } else { 2 };
        while game.moves().is_empty() || game.outcome().is_none() {
            let is_short = game.moves().len() < least_length as usize;
            let next =
                searched.next().or_else(|| self.likely_move(game.position(), game.moves().len()).filter(|_| is_short));
            let Some(next) = next else { break };
            game.play(next);
        }
        Line {
            rank,
            depth: root_move.depth as u32,
            selective_depth: root_move.selective_depth as u32,
            score: score(root_move.value),
            moves: game.moves().to_vec(),
            progress: Progress::default(),
        }
    }

    /// The tables' move or the stored one. Only for the reply to the root move will any legal one do instead.
    fn likely_move(&self, position: &Position, ply: usize) -> Option<Move> {
        let moves = position.legal_moves();
        let stored = self.hash.probe(position.key(), Depth::MAX, ply).and_then(|entry| entry.best);
        self.endgames
            .best_move(position)
            .or(stored.filter(|best| moves.contains(best)))
            .or(moves.first().copied().filter(|_| ply == 1))
    }
}

fn score(value: Value) -> Score {
    if value::is_decisive(value) {
        Score::Mate(value.signum() * value::plies_to_mate(value).div_ceil(2) as i32)
    } else {
        Score::Centipawns(value)
    }
}
