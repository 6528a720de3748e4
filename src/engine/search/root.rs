//! The search of the root position, which keeps a record of every move.

use arrayvec::ArrayVec;

use super::picker::Ranked;
use super::types::{Candidate, RootMove, Searched, Task};
use super::worker::Worker;
use crate::chess::{MAX_MOVES, Move, PositionOn, Rules, with_best_instructions};
use crate::engine::eval::{Depth, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

impl<R: Rules> Worker<'_, R> {
    /// Brings the best of `moves` to the front. The aspiration window starts narrow, round the value that the
    /// first move had, and widens until the value falls inside.
    pub fn find_best(&mut self, position: &PositionOn<R>, moves: &mut [RootMove]) -> Searched<()> {
        let expected = moves[0].value;
        let is_predictable = self.root_depth >= tuning::aspiration_min_depth() && !value::is_decisive(expected);
        let mut width =
            if is_predictable { tuning::aspiration_width(R::BOARD) + expected.abs() / 16 } else { 2 * value::INFINITE };
        let (mut alpha, mut beta, mut depth) = (expected - width, expected + width, self.root_depth);
        self.selective_depth = 0;
        loop {
            (alpha, beta) = (alpha.max(-value::INFINITE), beta.min(value::INFINITE));
            let task = Task { alpha, beta, depth, ply: 0, cut_node: false };
            self.start_round(task, moves);
            let value = self.search_root(position, moves, task)?;
            width += width / 2;
            if value <= alpha {
                moves[0].failed_low = Some(value);
                (alpha, beta, depth) = (value - width, (alpha + beta) / 2 + 1, self.root_depth);
            } else if value >= beta {
                // A move that is better than expected needs less depth to show how good it is.
                (beta, depth) =
                    (value + width, (depth - Depth::from(!value::is_decisive(value))).max(self.root_depth - 3).max(1));
            } else {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    pub fn search_root(&mut self, position: &PositionOn<R>, moves: &mut [RootMove], task: Task) -> Searched {
        with_best_instructions(
            #[inline(always)]
            || self.root_node(position, moves, task),
        )
    }

    #[inline(always)]
    fn root_node(&mut self, position: &PositionOn<R>, moves: &mut [RootMove], mut task: Task) -> Searched {
        self.note_evaluation(position, 0);
        let node = self.describe(position, task, None);
        let mut best_value = -value::INFINITE;
        let order: ArrayVec<Move, MAX_MOVES> = moves.iter().map(|root_move| root_move.mv).collect();
        let mut candidates = (1..).zip(order).map(|(number, mv)| Candidate::new(position, Ranked::new(mv, 0), number));
        let mut deferral = self.smp.deferral_at(position, task);
        while let Some(candidate) = deferral.next(|| candidates.next()) {
            let index =
                moves.iter().position(|root_move| root_move.mv == candidate.mv).expect("moves only change places");
            let root_move = &mut moves[index];
            let nodes_before = self.nodes;
            let value = self.share_move::<true>(&deferral, &node, task, candidate, 0)?;
            root_move.nodes += self.nodes - nodes_before;
            best_value = best_value.max(value);
            if value > task.alpha {
                (root_move.bound, root_move.failed_low) = (Bound::of(value, task.alpha, task.beta), None);
                task.alpha = value;
                self.extend_pv(0, root_move.mv);
                root_move.pv.clone_from(&self.pvs[0]);
                (root_move.value, root_move.depth) = (value, self.root_depth);
                root_move.selective_depth = self.selective_depth;
                moves[..=index].rotate_right(1);
                if value >= task.beta {
                    break;
                }
            }
        }
        Ok(best_value)
    }
}
