//! What is said about a position: a score, how far it can be trusted, and the chances that it stands for.

use std::cmp::Ordering;

use crate::chess::{Outcome, Position};
use crate::engine::eval::value;

/// More centipawns than any engine can report.
const MATE_WORTH: i64 = 1 << 40;

/// A judgement of a position, for the side to move. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// On 5x5, 100 is an even chance of winning. From 10,000 up, the game is won by a count of material.
    Centipawns(i32),
    /// Mate in so many moves. Negative: mated in so many. Zero: mated already.
    Mate(i32),
}

impl Score {
    /// The score of a position in which the game is over.
    pub(crate) fn of(outcome: Outcome, position: &Position) -> Self {
        if outcome.is_mate() { Self::Mate(0) } else { Self::Centipawns(value::of_outcome(outcome, position, 0)) }
    }

    /// The score, for the side that makes it, of a move to a position with this score.
    pub(crate) fn before_move(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(-centipawns),
            Self::Mate(moves @ 1..) => Self::Mate(-moves),
            Self::Mate(moves) => Self::Mate(1 - moves),
        }
    }

    /// The score as one number, on which a move nearer to mate counts as a pawn.
    pub(crate) fn worth(self) -> i64 {
        match self {
            Self::Centipawns(centipawns) => centipawns.into(),
            Self::Mate(moves @ 1..) => MATE_WORTH - 100 * i64::from(moves),
            Self::Mate(moves) => -MATE_WORTH - 100 * i64::from(moves),
        }
    }

    /// Centipawns, with every mate and every larger lead counted as `limit`.
    pub fn clamped(self, limit: u16) -> i32 {
        self.worth().clamp(-i64::from(limit), limit.into()) as i32
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.worth().cmp(&other.worth())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What a score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The true score is this or worse: the search failed low.
    Upper = 1,
    /// The true score is this or better: the search failed high.
    Lower = 2,
    /// The search was finished. An exact mate comes with a line of that length.
    Exact = 3,
}

impl Bound {
    pub(crate) fn for_opponent(self) -> Self {
        match self {
            Self::Upper => Self::Lower,
            Self::Lower => Self::Upper,
            Self::Exact => Self::Exact,
        }
    }
}

/// The chances of a win, a draw and a loss for the side to move, in thousandths that add up to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wdl {
    /// Games won.
    pub wins: u16,
    /// Games drawn.
    pub draws: u16,
    /// Games lost.
    pub losses: u16,
}

impl Wdl {
    pub(crate) const DRAW: Self = Self { wins: 0, draws: 1000, losses: 0 };
    pub(crate) const LOSS: Self = Self { wins: 0, draws: 0, losses: 1000 };

    /// The chances in a position in which the game is over.
    pub(crate) fn of(outcome: Outcome, position: &Position) -> Self {
        match outcome.winner() {
            None => Self::DRAW,
            Some(winner) if winner == position.side_to_move() => Self::LOSS.for_opponent(),
            Some(_) => Self::LOSS,
        }
    }

    pub(crate) fn for_opponent(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub(crate) fn chances(self) -> f32 {
        f32::from(2 * self.wins + self.draws) / 2000.0
    }
}
