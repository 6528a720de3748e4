//! What a player says while it thinks, and when it has chosen.

use std::time::Duration;

use super::score::{Bound, Score, Wdl};
use crate::chess::{Game, Move};
use crate::engine::eval::WdlModel;

/// The work done so far on one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Moves made by all threads.
    pub nodes: u64,
    /// Since the search began, pondering included.
    pub time: Duration,
    /// Thousandths of the transposition table in use.
    pub hashfull: u16,
    /// Positions that were found in the endgame tables.
    pub table_hits: u64,
}

impl Progress {
    pub(crate) fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// A line of best play, with its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// 1 for the best line, 2 for the next best, and so on up to MultiPV.
    pub rank: usize,
    /// In plies.
    pub depth: u32,
    /// The most plies that any part of the line was followed.
    pub selective_depth: u32,
    /// For the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The chances that the score stands for.
    pub wdl: Wdl,
    /// The principal variation: legal moves, which go no further than the end of the game.
    pub pv: Vec<Move>,
    /// The work that it took.
    pub progress: Progress,
}

impl Line {
    /// The winning chances of the side to move: the points that it can expect, from 0 to 1, by the WDL model.
    pub fn chances(&self) -> f32 {
        self.wdl.chances()
    }

    /// An exact best line. The facade fills in its chances.
    pub(crate) fn new(depth: u32, score: Score, pv: Vec<Move>, progress: Progress) -> Self {
        Self { rank: 1, depth, selective_depth: depth, score, bound: Bound::Exact, wdl: Wdl::DRAW, pv, progress }
    }

    /// The choice of this line's first move, which it must have.
    pub(crate) fn choice(&self) -> Choice {
        Choice { best: self.pv[0], ponder: self.pv.get(1).copied(), score: self.score }
    }

    /// Puts this line among the latest of each rank, in place of any with its rank or its first move.
    pub(crate) fn join(self, lines: &mut Vec<Self>) {
        lines.retain(|old| old.rank != self.rank && old.pv.first() != self.pv.first());
        lines.insert(lines.partition_point(|old| old.rank < self.rank), self);
    }
}

/// News from a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// The best line so far of one rank. It has no moves if the side to move has none.
    Line(Line),
    /// Something the user should know, in one line.
    Note(String),
    /// Something that went wrong but did not end the search, in one line.
    Problem(String),
    /// The last report of a search that runs in the background, with what [`Search::wait`](crate::Search::wait) returns.
    Finished(Option<SearchResult>),
}

/// How a search came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The move to play.
    pub best: Move,
    /// The reply to expect.
    pub ponder: Option<Move>,
    /// The last line of each rank, best first. There is at least one.
    pub lines: Vec<Line>,
    /// The best move's score before any fail-low.
    pub(crate) score: Score,
}

/// A player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub best: Move,
    /// The reply that the player expects.
    pub ponder: Option<Move>,
    pub score: Score,
}

impl Line {
    /// This line of `game` with its chances. If the line does not end as its score claims, as when a mate's line
    /// stops short, the score is marked as a bound.
    pub(crate) fn qualified(mut self, game: &Game, model: WdlModel) -> Self {
        let mut end = game.continuation();
        self.pv.iter().for_each(|&mv| end.play_unchecked(mv));
        let (plies, outcome) = (self.pv.len(), end.outcome());
        let shown =
            outcome.map(|outcome| (0..plies).fold(Score::of(outcome, end.position()), |score, _| score.before_move()));
        match shown {
            Some(shown) if plies <= 1 => self.score = shown,
            _ if shown == Some(self.score) => {}
            _ => {
                self.pv.truncate(self.pv.len() - usize::from(shown.is_some()));
                let is_understated = match self.score {
                    Score::Mate(moves) => Some(moves > 0),
                    score => shown.map(|shown| shown > score),
                };
                if let (Some(is_understated), Bound::Exact) = (is_understated, self.bound) {
                    self.bound = if is_understated { Bound::Lower } else { Bound::Upper };
                }
            }
        }
        let [wins, draws, losses] = match self.score {
            Score::Centipawns(centipawns) => model.per_mille(centipawns).map(|share| share as u16),
            Score::Mate(1..) => [1000, 0, 0],
            Score::Mate(_) => [0, 0, 1000],
        };
        Self { wdl: Wdl { wins, draws, losses }, ..self }
    }
}
