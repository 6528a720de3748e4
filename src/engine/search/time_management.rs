//! Time management: when to start no further iteration. That is sooner for an easy move, later for a hard one.

use super::types::RootMove;
use crate::chess::Move;
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Request;
use crate::engine::tuning;

/// A forced move is searched this deep, for a score and a reply to ponder on.
const FORCED_MOVE_DEPTH: Depth = 6;
/// A mate is trusted to be the shortest once the search has gone this much deeper.
const DEPTH_BEYOND_MATE: Depth = 12;
/// On 5x5 a game that is nearer to level than this is mostly drawn, however long one thinks.
const DECIDING_VALUE: Value = 100;
const MAX_STABLE_ITERATIONS: i32 = 7;

pub struct TimeManager<'a> {
    request: &'a Request<'a>,
    best: Option<Move>,
    /// Iterations since the best move last changed.
    stable_iterations: i32,
    /// A running average of the earlier iterations' values.
    usual_value: Option<Value>,
}

impl<'a> TimeManager<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, best: None, stable_iterations: 0, usual_value: None }
    }

    /// Asked after each iteration, with the best move first.
    pub fn has_thought_enough(&mut self, moves: &[RootMove], nodes: u64) -> bool {
        let best = &moves[0];
        let difficulty = self.difficulty(best, nodes);
        let Some(spent) = self.request.control.clock_time().filter(|_| self.request.limits.clock.is_some()) else {
            return false;
        };
        let is_forced = moves.len() == 1 && best.depth >= FORCED_MOVE_DEPTH;
        let is_settled_mate = value::is_decisive(best.value)
            && best.depth >= value::plies_to_mate(best.value) as Depth + DEPTH_BEYOND_MATE;
        let target = self.request.time_allocation().target;
        is_forced || is_settled_mate || spent.as_secs_f64() >= target.as_secs_f64() * difficulty
    }

    /// A move is hard when the best one has just changed, its rivals took many nodes to refute, its
    /// value is falling, or the game hangs in the balance. An ordinary move gives about 1.
    fn difficulty(&mut self, best: &RootMove, nodes: u64) -> f64 {
        let is_stable = self.best.replace(best.mv) == Some(best.mv);
        self.stable_iterations = if is_stable { MAX_STABLE_ITERATIONS.min(self.stable_iterations + 1) } else { 0 };
        let usual_value = self.usual_value.unwrap_or(best.value);
        self.usual_value = Some((2 * usual_value + best.value) / 3);

        let board = self.request.game.position().board();
        let factor = |per_cent: i32| f64::from(per_cent) / 100.0;
        let for_stability = factor(
            tuning::time_after_new_best(board)
                - tuning::time_saved_per_stable_iteration(board) * self.stable_iterations,
        );
        let share_of_best = best.nodes as f64 / nodes.max(1) as f64;
        let for_rivals =
            factor(tuning::time_by_effort_base()) - factor(tuning::time_by_effort_slope(board)) * share_of_best;
        let for_trend = factor(100 + (usual_value - best.value).clamp(-10, 50));
        let levelness = (DECIDING_VALUE - best.value.abs()).max(0);
        let for_tension = factor(100 - tuning::time_saved_when_level(board) * levelness / DECIDING_VALUE);
        for_stability * for_rivals * for_trend * for_tension
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Variant};
    use crate::engine::player::{Control, Limits};

    /// The difficulty after iterations that each give a best move's number, value and share of 100 nodes.
    fn difficulty_after(iterations: &[(usize, Value, u64)]) -> f64 {
        let game = Game::new(Variant::Gardner);
        let request = Request { game: &game, limits: &Limits::default(), control: &Control::start(), multi_pv: 1 };
        let mut time_manager = TimeManager::new(&request);
        let best = |&(number, value, nodes)| RootMove { value, nodes, ..RootMove::new(request.root_moves()[number]) };
        iterations.iter().map(|iteration| time_manager.difficulty(&best(iteration), 100)).fold(0.0, |_, last| last)
    }

    #[test]
    fn hard_moves_get_more_time() {
        let easy = (0, 20, 90);
        for hard in [(1, 20, 90), (0, -30, 90), (0, 20, 30), (0, 120, 90)] {
            let difficulty = difficulty_after(&[easy, easy, easy, easy, hard]);
            assert!(difficulty > 1.15 * difficulty_after(&[easy; 5]), "{hard:?}");
        }
    }
}
