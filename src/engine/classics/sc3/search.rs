//! Alpha-beta over every move, captures first, with material alone at the leaves.

use crate::chess::{Move, MoveList, PieceKind, PositionOn, Rules};
use crate::engine::classics::value;
use crate::engine::eval::value::of_outcome;
use crate::engine::player::{Request, Score};

pub const MAX_DEPTH: u32 = 64;
const MATE: i32 = 100_000;
const DRAW: i32 = 0;
const NODES_BETWEEN_CLOCK_READS: u64 = 1024;

/// The search was told to stop, or reached a limit.
pub struct Stopped;

pub struct FullWidth<'a> {
    request: &'a Request<'a>,
    nodes: u64,
    /// The depth of the present iteration.
    depth: u32,
    /// The keys of the positions before the present one, in the game and then in the search.
    earlier_keys: Vec<u64>,
}

impl<'a> FullWidth<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self { request, nodes: 0, depth: 0, earlier_keys: request.game.repeatable_keys().to_vec() }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The score and line of the best of `moves`. Among equals the first wins. Depth 1 never stops.
    pub fn best_of<R: Rules>(
        &mut self,
        root: &PositionOn<R>,
        moves: &[Move],
        depth: u32,
    ) -> Result<(Score, Vec<Move>), Stopped> {
        self.depth = depth;
        let mut line = Vec::new();
        let best = self.try_moves(root, moves, 0, (-MATE, MATE), &mut line)?;
        let plies_to_mate = MATE - best.abs();
        let is_mate = plies_to_mate <= MAX_DEPTH as i32;
        Ok((if is_mate { Score::Mate(best.signum() * (plies_to_mate + 1) / 2) } else { Score::Centipawns(best) }, line))
    }

    fn try_moves<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        moves: &[Move],
        ply: u32,
        (mut alpha, beta): (i32, i32),
        line: &mut Vec<Move>,
    ) -> Result<i32, Stopped> {
        self.earlier_keys.push(position.key());
        let mut continuation = Vec::new();
        for &mv in moves {
            continuation.clear();
            let score = -self.score(&position.after(mv), ply + 1, (-beta, -alpha), &mut continuation)?;
            if score > alpha {
                alpha = score;
                if alpha >= beta {
                    break;
                }
                *line = [&[mv], continuation.as_slice()].concat();
            }
        }
        self.earlier_keys.pop();
        Ok(alpha)
    }

    fn score<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        ply: u32,
        window: (i32, i32),
        line: &mut Vec<Move>,
    ) -> Result<i32, Stopped> {
        self.count_node()?;
        let is_stuck = || (position.safe_move_count() == 0).then(|| position.outcome_without_moves());
        if let Some(outcome) = position.outcome_before_moves().or_else(is_stuck) {
            Ok(if outcome.is_mate() { ply as i32 - MATE } else { of_outcome(outcome, position, 0) })
        } else if self.is_repetition(position) {
            Ok(DRAW)
        } else if ply == self.depth {
            Ok(material(position))
        } else {
            self.try_moves(position, &captures_first(position), ply, window, line)
        }
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        let is_due = self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS)
            || self.request.limits.nodes.is_some_and(|limit| self.nodes >= limit);
        if self.depth > 1 && is_due && self.request.must_stop(self.nodes) {
            return Err(Stopped);
        }
        self.nodes += 1;
        Ok(())
    }

    /// A position that has come once can come again, so one repetition counts as a draw.
    fn is_repetition<R: Rules>(&self, position: &PositionOn<R>) -> bool {
        let mut repeatable = self.earlier_keys.iter().rev().take(position.halfmove_clock() as usize);
        repeatable.any(|&key| key == position.key())
    }
}

fn material<R: Rules>(position: &PositionOn<R>) -> i32 {
    let us = position.side_to_move();
    let lead = |kind| position.pieces(us, kind).len() as i32 - position.pieces(!us, kind).len() as i32;
    PieceKind::ALL.into_iter().map(|kind| value(kind) * lead(kind)).sum()
}

fn captures_first<R: Rules>(position: &PositionOn<R>) -> MoveList {
    let threats = position.threats();
    let mut moves = MoveList::new();
    position.generate::<true, false>(threats, &mut moves);
    moves.sort_by_key(|&capture| std::cmp::Reverse(position.captured(capture)));
    position.generate::<false, true>(threats, &mut moves);
    moves
}
