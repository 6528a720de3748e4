//! What a player says while it thinks, and when it has chosen.

use std::time::Duration;

use super::score::{Bound, Score, Wdl};
use crate::chess::Move;

/// The work done so far on one search.
///
/// ```
/// # use pentachess::*;
/// let result = Engine::for_variant(Variant::Gardner).search(&Limits::default().nodes(5000), |_| {});
/// assert_eq!(result.unwrap().lines[0].progress.nodes, 5000);
/// ```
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
///
/// ```
/// # use pentachess::*;
/// let mut engine = Engine::for_variant(Variant::Gardner);
/// engine.set_fen("k4/5/2K2/5/4R w")?;
/// let line = &engine.search(&Limits::default().depth(6), |_| {}).unwrap().lines[0];
/// assert_eq!((line.score, line.pv.len()), (Score::Mate(2), 3));
/// # Ok::<(), Error>(())
/// ```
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
///
/// ```
/// # use pentachess::*;
/// let mut depths = Vec::new();
/// Engine::for_variant(Variant::Gardner).search(&Limits::default().depth(3), |report| {
///     if let Report::Line(line) = report {
///         depths.push(line.depth);
///     }
/// });
/// assert_eq!(depths, [1, 2, 3]);
/// ```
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
///
/// ```
/// # use pentachess::*;
/// let result = Engine::for_variant(Variant::Gardner).search(&Limits::default().depth(4), |_| {}).unwrap();
/// assert_eq!([Some(result.best), result.ponder], [0, 1].map(|ply| result.lines[0].pv.get(ply).copied()));
/// ```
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
