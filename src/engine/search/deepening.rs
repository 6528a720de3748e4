//! Iterative deepening: one search after another, each a ply deeper, until a limit is reached.

use std::cmp::Reverse;

use super::picker::{MoveBuffer, MovePicker, Ranked};
use super::pv::score;
use super::time_management::TimeManager;
use super::types::{MAX_PLY, RootMove, Searched};
use super::worker::Worker;
use crate::chess::{Move, PositionOn, Rules};
use crate::engine::eval::Depth;
use crate::engine::player::{Choice, Line, Report};

pub const MAX_DEPTH: Depth = MAX_PLY as Depth - 8;

impl<R: Rules> Worker<'_, R> {
    /// The main thread's search, which reports its lines and decides when to end.
    pub fn lead(&mut self, report: &mut dyn FnMut(Report)) -> Choice {
        let request = self.shared.request;
        let position = request.game.position().on::<R>();
        let mut moves = self.ordered_root_moves(&position, &request.root_moves());
        let line_count = request.multi_pv.clamp(1, moves.len());
        let last_depth = request.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH as u32) as Depth);
        let mut time_manager = TimeManager::new(&request);
        let mut lines: Vec<Line> = Vec::new();

        for depth in 1..=last_depth {
            let is_complete = self.iterate(&position, &mut moves, line_count, depth).is_ok();
            // Half an iteration can show a better move, but cannot rank several.
            if is_complete || line_count == 1 {
                lines = (1..).zip(&moves[..line_count]).map(|(rank, root_move)| self.line(rank, root_move)).collect();
            }
            let progress = self.progress();
            lines.iter().for_each(|line| report(Report::Line(Line { progress, ..line.clone() })));
            if !is_complete || request.must_stop(progress.nodes) || time_manager.has_thought_enough(&moves, self.nodes)
            {
                break;
            }
        }
        // A bound says too little to serve as the move's score, so that stays what it was before any fail-low.
        let score = if line_count == 1 { score(moves[0].value) } else { lines[0].score };
        Choice { score, ..lines[0].choice() }
    }

    /// Brings the best `line_count` moves to the front, in order.
    fn iterate(
        &mut self,
        position: &PositionOn<R>,
        moves: &mut [RootMove],
        line_count: usize,
        depth: Depth,
    ) -> Searched<()> {
        self.root_depth = depth;
        if depth > 1 {
            self.poll()?;
        }
        for rank in 0..line_count {
            self.find_best(position, &mut moves[rank..])?;
        }
        moves[..line_count].sort_by_key(|root_move| Reverse(root_move.value));
        Ok(())
    }

    pub fn ordered_root_moves(&self, position: &PositionOn<R>, allowed: &[Move]) -> Vec<RootMove> {
        let around = self.surroundings(position, 0);
        let mut moves = MoveBuffer::new();
        let mut picker =
            MovePicker::new(&mut moves, self.probe_tt(position, MAX_DEPTH, 0).and_then(|entry| entry.best));
        let ordered = std::iter::from_fn(|| picker.next(position, &around, self.history)).map(Ranked::mv);
        ordered.filter(|mv| allowed.contains(mv)).map(RootMove::new).collect()
    }
}
