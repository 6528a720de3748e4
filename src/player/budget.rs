//! How much of the clock one move may take.

use std::time::Duration;

use super::{Clock, Limits};

/// The number of moves over which a clock is spread when nobody says how many are left.
const PLANNED_MOVES: u32 = 18;
/// How many times its target a hard move may take.
const MAXIMUM_STRETCH: u32 = 5;

/// The time for one move. `Duration::MAX` stands for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// What a move of ordinary difficulty should take from a clock. A fixed move time sets none.
    pub target: Duration,
    /// When the move must be made.
    pub maximum: Duration,
}

impl TimeBudget {
    pub fn new(limits: &Limits) -> Self {
        let unlimited = Self { target: Duration::MAX, maximum: Duration::MAX };
        let mut budget = limits.clock.map_or(unlimited, |clock| Self::from_clock(clock, limits.move_overhead));
        if let Some(move_time) = limits.move_time {
            budget.maximum = budget.maximum.min(without_overhead(move_time, limits.move_overhead));
        }
        budget
    }

    fn from_clock(clock: Clock, overhead: Duration) -> Self {
        let usable = without_overhead(clock.remaining, overhead);
        let moves = clock.moves_to_go.map_or(PLANNED_MOVES, |moves| moves.clamp(1, 2 * PLANNED_MOVES));
        // Spending only part of the increment keeps some in hand, however long the game.
        let share = (usable / moves).saturating_add(clock.increment / 2);
        let target = share.saturating_sub(overhead).max(share / 4);
        let ceiling = if moves == 1 { usable / 4 * 3 } else { usable / 2 };
        Self { target: target.min(ceiling), maximum: target.saturating_mul(MAXIMUM_STRETCH).min(ceiling) }
    }
}

/// The overhead never takes more than half, so that a short time still buys a search.
fn without_overhead(time: Duration, overhead: Duration) -> Duration {
    time - overhead.min(time / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn on_clock(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> TimeBudget {
        let clock = Some(Clock { remaining, increment, moves_to_go });
        TimeBudget::new(&Limits { clock, move_overhead: ms(10), ..Limits::default() })
    }

    #[test]
    fn a_move_never_takes_the_whole_clock_and_always_gets_some() {
        for remaining in [ms(1), ms(15), ms(300), ms(60_000), Duration::MAX] {
            for increment in [ms(0), ms(20), ms(100_000), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(255)] {
                    let budget = on_clock(remaining, increment, moves_to_go);
                    assert!(Duration::ZERO < budget.target && budget.target <= budget.maximum);
                    assert!(budget.maximum <= remaining / 4 * 3, "{remaining:?} {increment:?} {moves_to_go:?}");
                }
            }
        }
    }

    #[test]
    fn the_tighter_of_move_time_and_clock_rules() {
        let clock = Some(Clock { remaining: ms(1000), ..Clock::default() });
        let maximum = |time| TimeBudget::new(&Limits { clock, move_time: Some(time), ..Limits::default() }).maximum;
        assert_eq!(maximum(ms(20)), ms(20));
        assert!(maximum(ms(5000)) < ms(1000));
    }
}
