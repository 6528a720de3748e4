//! Time management, before the search: how much of the clock one move may take.

use std::time::Duration;

use super::limits::{Clock, Limits};
use crate::chess::Position;
use crate::engine::tuning;

/// No clock is spread over more moves than this.
const MOST_PLANNED_MOVES: u32 = 36;
/// The overhead leaves every move this per cent of its share of the clock.
const LEAST_SHARE: i32 = 25;

/// The time for one move. `Duration::MAX` stands for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeAllocation {
    /// What a move of ordinary difficulty should take from a clock. A fixed move time sets none.
    pub target: Duration,
    /// When the move must be made.
    pub maximum: Duration,
}

impl TimeAllocation {
    pub fn new(limits: &Limits, position: &Position) -> Self {
        let unlimited = Self { target: Duration::MAX, maximum: Duration::MAX };
        let from_clock = |clock| Self::from_clock(clock, limits.move_overhead, position);
        let mut allocation = limits.clock.map_or(unlimited, from_clock);
        if let Some(move_time) = limits.move_time {
            allocation.maximum = allocation.maximum.min(without_overhead(move_time, limits.move_overhead));
        }
        allocation
    }

    fn from_clock(clock: Clock, overhead: Duration, position: &Position) -> Self {
        let usable = without_overhead(clock.remaining, overhead);
        let moves = clock.moves_to_go.map_or(planned_moves(position), |moves| moves.clamp(1, MOST_PLANNED_MOVES));
        // Spending only part of the increment keeps some in hand, however long the game.
        let share = (usable / moves)
            .saturating_add(per_cent(clock.increment, tuning::time_share_of_increment(position.board())));
        let least = if usable > overhead { least_share(position) } else { LEAST_SHARE };
        let target = share.saturating_sub(overhead).max(per_cent(share, least));
        let ceiling = if moves == 1 { usable / 4 * 3 } else { usable / 2 };
        Self { target: target.min(ceiling), maximum: per_cent(target, tuning::time_maximum_stretch()).min(ceiling) }
    }
}

/// The moves over which a clock is spread when nobody says how many are left. A 5x5 game is mostly
/// decided in its first few, so those get most of the time; a game that goes on may go on for long.
fn planned_moves(position: &Position) -> u32 {
    let added =
        position.fullmove_number().saturating_mul(tuning::time_planned_moves_growth(position.board()) as u32) / 100;
    let left = position.plies_before_limit().map_or(u32::MAX, |plies| plies.div_ceil(2));
    (tuning::time_first_planned_moves(position.board()) as u32 + added).min(left).clamp(2, MOST_PLANNED_MOVES)
}

/// The per cent of its share that the overhead must leave a move. On a clock that is too short to pay the overhead for
/// a whole game, the first moves are not starved for the sake of later ones, which matter less and may never come.
fn least_share(position: &Position) -> i32 {
    let played = position.fullmove_number().min(100) as i32;
    (tuning::time_least_first_share(position.board()) - tuning::time_least_share_decline() * played).max(LEAST_SHARE)
}

fn per_cent(time: Duration, hundredths: i32) -> Duration {
    (time / 100).saturating_mul(hundredths as u32)
}

/// The overhead never takes more than half, so that a short time still buys a search.
fn without_overhead(time: Duration, overhead: Duration) -> Duration {
    time - overhead.min(time / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn on_clock(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> TimeAllocation {
        let clock = Some(Clock { remaining, increment, moves_to_go });
        TimeAllocation::new(
            &Limits { clock, move_overhead: ms(10), ..Limits::default() },
            &Variant::Gardner.start_position(),
        )
    }

    #[test]
    fn a_move_never_takes_the_whole_clock_and_always_gets_some() {
        for remaining in [ms(1), ms(15), ms(300), ms(60_000), Duration::MAX] {
            for increment in [ms(0), ms(20), ms(100_000), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(255)] {
                    let allocation = on_clock(remaining, increment, moves_to_go);
                    assert!(Duration::ZERO < allocation.target && allocation.target <= allocation.maximum);
                    assert!(allocation.maximum <= remaining / 4 * 3, "{remaining:?} {increment:?} {moves_to_go:?}");
                }
            }
        }
    }

    /// What is left of a minute with no increment after moves that each take their target and the overhead.
    fn left_after(moves: u32, board: &str) -> Duration {
        (1..=moves).fold(ms(60_000), |remaining, number| {
            let clock = Some(Clock { remaining, ..Clock::default() });
            let position = Position::from_fen(&format!("{board} w - - 0 {number}")).unwrap();
            let limits = Limits { clock, move_overhead: ms(10), ..Limits::default() };
            remaining.saturating_sub(TimeAllocation::new(&limits, &position).target + limits.move_overhead)
        })
    }

    #[test]
    fn the_first_moves_on_5x5_get_most_of_the_time_and_a_long_game_still_has_some() {
        let (small, large) = ("k4/p4/5/P4/K4", "k7/p7/8/8/8/8/P7/K7");
        assert!(left_after(10, small) < ms(30_000) && left_after(10, large) > ms(30_000));
        assert!(left_after(100, small) > ms(500) && left_after(100, large) > ms(500));
    }

    #[test]
    fn the_overhead_does_not_starve_the_first_moves_of_a_very_fast_game_unless_it_would_lose_it() {
        assert!(on_clock(ms(100), ms(2), None).target > ms(8));
        assert!(on_clock(ms(13), ms(0), None).maximum < ms(13 - 10));
    }

    #[test]
    fn the_tighter_of_move_time_and_clock_rules() {
        let clock = Some(Clock { remaining: ms(1000), ..Clock::default() });
        let start = Variant::Gardner.start_position();
        let maximum =
            |time| TimeAllocation::new(&Limits { clock, move_time: Some(time), ..Limits::default() }, &start).maximum;
        assert_eq!(maximum(ms(20)), ms(20));
        assert!(maximum(ms(5000)) < ms(1000));
    }
}
