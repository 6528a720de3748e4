//! The search of the root: iterative deepening, aspiration windows, and the principal variation (PV) that is shown.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::picker::{MoveBuffer, MovePicker, Ranked};
use super::time_management::TimeManager;
use super::types::{Candidate, MAX_PLY, RootMove, SearchArgs, Searched};
use super::worker::{Worker, tt_key};
use crate::chess::{Game, MAX_MOVES, Move, PositionOn, Rules, with_best_instructions};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::{Bound, Choice, Line, Progress, Report, Score};
use crate::engine::tuning;

pub const MAX_DEPTH: Depth = MAX_PLY as Depth - 8;

impl<R: Rules> Worker<'_, R> {
    /// The main thread's search, which reports its lines and decides when to end.
    pub fn iterative_deepening(&mut self, report: &mut dyn FnMut(Report)) -> Choice {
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
            self.aspiration_search(position, &mut moves[rank..])?;
        }
        moves[..line_count].sort_by_key(|root_move| Reverse(root_move.value));
        Ok(())
    }

    pub fn ordered_root_moves(&self, position: &PositionOn<R>, allowed: &[Move]) -> Vec<RootMove> {
        let context = self.ordering_context(position, 0);
        let mut moves = MoveBuffer::new();
        let mut picker =
            MovePicker::new(&mut moves, self.probe_tt(position, MAX_DEPTH, 0).and_then(|entry| entry.best));
        let ordered = std::iter::from_fn(|| picker.next(position, &context, self.history)).map(Ranked::mv);
        ordered.filter(|mv| allowed.contains(mv)).map(RootMove::new).collect()
    }
}

impl<R: Rules> Worker<'_, R> {
    /// Brings the best of `moves` to the front. The aspiration window starts narrow, round the value that the
    /// first move had, and widens until the value falls inside.
    pub fn aspiration_search(&mut self, position: &PositionOn<R>, moves: &mut [RootMove]) -> Searched<()> {
        let expected = moves[0].value;
        let is_predictable = self.root_depth >= tuning::aspiration_min_depth() && !value::is_decisive(expected);
        let mut width = if is_predictable {
            tuning::aspiration_width(position.board()) + expected.abs() / 16
        } else {
            2 * value::INFINITE
        };
        let (mut alpha, mut beta, mut depth) = (expected - width, expected + width, self.root_depth);
        self.selective_depth = 0;
        loop {
            (alpha, beta) = (alpha.max(-value::INFINITE), beta.min(value::INFINITE));
            let args = SearchArgs { alpha, beta, depth, ply: 0, cut_node: false };
            self.start_round(args, moves);
            let value = self.search_root(position, moves, args)?;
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
    pub fn search_root(&mut self, position: &PositionOn<R>, moves: &mut [RootMove], args: SearchArgs) -> Searched {
        with_best_instructions(
            #[inline(always)]
            || self.root_node(position, moves, args),
        )
    }

    #[inline(always)]
    fn root_node(&mut self, position: &PositionOn<R>, moves: &mut [RootMove], mut args: SearchArgs) -> Searched {
        self.note_evaluation(position, 0);
        let node = self.new_node(position, args, None);
        let mut best_value = -value::INFINITE;
        let order: ArrayVec<Move, MAX_MOVES> = moves.iter().map(|root_move| root_move.mv).collect();
        let mut candidates = (1..).zip(order).map(|(number, mv)| Candidate::new(position, Ranked::new(mv, 0), number));
        let mut deferral = self.smp.deferral_at(position, args);
        while let Some(candidate) = deferral.next(|| candidates.next()) {
            let index =
                moves.iter().position(|root_move| root_move.mv == candidate.mv).expect("moves only change places");
            let root_move = &mut moves[index];
            let nodes_before = self.nodes;
            let value = self.share_move::<true>(&deferral, &node, args, candidate, 0)?;
            root_move.nodes += self.nodes - nodes_before;
            best_value = best_value.max(value);
            if value > args.alpha {
                (root_move.bound, root_move.failed_low) = (Bound::of(value, args.alpha, args.beta), None);
                args.alpha = value;
                self.extend_pv(0, root_move.mv);
                root_move.pv.clone_from(&self.pvs[0]);
                (root_move.value, root_move.depth) = (value, self.root_depth);
                root_move.selective_depth = self.selective_depth;
                moves[..=index].rotate_right(1);
                if value >= args.beta {
                    break;
                }
            }
        }
        Ok(best_value)
    }
}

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
        let moves = position.on::<R>().safe_moves();
        let stored = self.tt.probe(tt_key(&position.on::<R>()), Depth::MAX, ply).and_then(|entry| entry.best);
        self.prober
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
