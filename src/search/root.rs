//! The search of the root position, which keeps a record of every move.

use super::Depth;
use super::node::{Candidate, Task};
use super::picker::Ranked;
use super::worker::{Searched, Variation, Worker};
use crate::chess::{Move, MoveList, PositionOn, Rules};
use crate::eval::{Evaluator, Value, value};
use crate::tuning;

pub struct RootMove {
    pub legal: Move,
    /// This and the next three date from the last time that the move came out best.
    pub value: Value,
    pub variation: Variation,
    pub depth: Depth,
    pub selective_depth: usize,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn new(legal: Move) -> Self {
        Self { legal, value: value::DRAW, variation: Variation::new(), depth: 0, selective_depth: 0, nodes: 0 }
    }
}

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// Brings the best of `moves` to the front. The window starts narrow, round the value that the
    /// first move had, and widens until the value falls inside.
    pub fn find_best(&mut self, position: &PositionOn<R>, moves: &mut [RootMove]) -> Searched<()> {
        let expected = moves[0].value;
        let is_predictable = self.root_depth >= tuning::aspiration_min_depth() && !value::is_decisive(expected);
        let mut width =
            if is_predictable { tuning::aspiration_width() + expected.abs() / 16 } else { 2 * value::INFINITE };
        let (mut alpha, mut beta, mut depth) = (expected - width, expected + width, self.root_depth);
        self.selective_depth = 0;
        loop {
            (alpha, beta) = (alpha.max(-value::INFINITE), beta.min(value::INFINITE));
            let task = Task { alpha, beta, depth, ply: 0, expects_cutoff: false };
            self.start_round(task, moves);
            let value = self.search_root(position, moves, task)?;
            width += width / 2;
            if value <= alpha {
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

    pub fn search_root(&mut self, position: &PositionOn<R>, moves: &mut [RootMove], mut task: Task) -> Searched {
        let node = self.describe(position, task, None, self.evaluation_unless_in_check(position, 0));
        let mut best_value = -value::INFINITE;
        let order: MoveList = moves.iter().map(|root_move| root_move.legal).collect();
        let mut candidates =
            (1..).zip(order).map(|(number, legal)| Candidate::new(position, Ranked::new(legal, 0), number));
        let mut division = self.member.divide(position, task);
        while let Some(candidate) = division.next(|| candidates.next()) {
            let index = moves
                .iter()
                .position(|root_move| root_move.legal == candidate.legal)
                .expect("moves only change places");
            let root_move = &mut moves[index];
            let nodes_before = self.nodes;
            let value = self.share_move::<true>(&division, &node, task, candidate, 0)?;
            root_move.nodes += self.nodes - nodes_before;
            best_value = best_value.max(value);
            if value > task.alpha {
                task.alpha = value;
                self.extend_variation(0, root_move.legal);
                root_move.variation.clone_from(&self.variations[0]);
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
