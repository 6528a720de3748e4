//! What a player says while it thinks, and when it has chosen.

use std::time::Duration;

use crate::chess::Move;

/// A judgement of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Mate in so many moves. Negative: mated in so many. Zero: mated already.
    Mate(i32),
}

/// The work done so far on one request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub nodes: u64,
    pub time: Duration,
    /// Thousandths of the hash table in use.
    pub hash_full: u16,
    pub table_hits: u64,
}

impl Progress {
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// A line of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// 1 for the best line, 2 for the next best, and so on.
    pub rank: usize,
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    /// Legal moves, which go no further than the end of the game.
    pub moves: Vec<Move>,
    pub progress: Progress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Line(Line),
    /// Something the user should know, in one line.
    Note(String),
    /// Something that went wrong but did not end the search, in one line.
    Problem(String),
}

/// A chosen move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub best: Move,
    /// The reply that the player expects.
    pub ponder: Option<Move>,
    pub score: Score,
}

impl Line {
    /// The choice of this line's first move, which it must have.
    pub fn choice(&self) -> Choice {
        Choice { best: self.moves[0], ponder: self.moves.get(1).copied(), score: self.score }
    }
}
