//! The engine's own clock, and the limits that it sets for a move.

use std::time::Duration;

use crate::chess::{Color, Game};
use crate::engine::player::{Clock, Limits, TimeAllocation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveTiming {
    /// `base` for every so many `moves`, or for the whole game if that is 0.
    Level {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

/// A GUI corrects the clock before each move. Pondering starts before that, and a script may never do it.
#[derive(Default)]
pub struct Timekeeper {
    control: Option<MoveTiming>,
    pub remaining: Option<Duration>,
    /// The ply from which the moves of a level are counted.
    first_ply: usize,
    pub depth: Option<u32>,
    /// If this is not 0, so many nodes count as a second.
    pub node_rate: u64,
}

impl Timekeeper {
    /// Keeps only the time control.
    pub fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
    }

    pub fn new_position(&mut self) {
        self.first_ply = 0;
    }

    pub fn set_control(&mut self, control: MoveTiming, game: &Game) {
        (self.control, self.remaining) = (Some(control), None);
        self.first_ply = if game.moves().is_empty() { 0 } else { ply(game) };
    }

    pub fn limits(&self, game: &Game) -> Limits {
        let mut limits = Limits { clock: self.clock(game), depth: self.depth, ..Limits::default() };
        if let Some(MoveTiming::PerMove(time)) = self.control {
            limits.move_time = Some(time);
        }
        if self.node_rate > 0 && (limits.clock.is_some() || limits.move_time.is_some()) {
            let allocation = TimeAllocation::new(&limits, game.position());
            let nodes = allocation.target.min(allocation.maximum).as_secs_f64() * self.node_rate as f64;
            (limits.nodes, limits.clock, limits.move_time) = (Some(nodes as u64), None, None);
        }
        limits
    }

    /// Charges a move that is about to be made in `game`.
    pub fn charge(&mut self, game: &Game, time: Duration, nodes: u64) {
        let Some(clock) = self.clock(game) else { return };
        let spent =
            if self.node_rate > 0 { Duration::from_secs_f64(nodes as f64 / self.node_rate as f64) } else { time };
        let refill = match self.control {
            Some(MoveTiming::Level { base, .. }) if clock.moves_to_go == Some(1) => base,
            _ => Duration::ZERO,
        };
        self.remaining = Some(clock.remaining.saturating_sub(spent).saturating_add(clock.increment + refill));
    }

    fn clock(&self, game: &Game) -> Option<Clock> {
        match self.control {
            Some(MoveTiming::Level { moves, base, increment }) => {
                let made = (ply(game).saturating_sub(self.first_ply) / 2) as u32;
                let moves_to_go = made.checked_rem(moves).map(|made| moves - made);
                Some(Clock { remaining: self.remaining.unwrap_or(base), increment, moves_to_go })
            }
            Some(MoveTiming::PerMove(_)) => None,
            None => self.remaining.map(|remaining| Clock { remaining, ..Clock::default() }),
        }
    }
}

/// As XBoard counts: where Black starts, White has had a move.
fn ply(game: &Game) -> usize {
    game.moves().len() + usize::from(game.start().side_to_move() == Color::Black)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    const fn s(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn timekeeper(moves: u32, increment: u64, game: &Game) -> Timekeeper {
        let mut timekeeper = Timekeeper::default();
        timekeeper.set_control(MoveTiming::Level { moves, base: s(60), increment: s(increment) }, game);
        timekeeper
    }

    fn advance(game: &mut Game, plies: usize) {
        (0..plies).for_each(|_| game.play_unchecked(game.position().legal_moves()[0]));
    }

    /// The seconds and the moves to go before each of four moves of ten seconds.
    fn clocks(mut timekeeper: Timekeeper, mut game: Game) -> [(u64, Option<u32>); 4] {
        std::array::from_fn(|_| {
            let clock = timekeeper.limits(&game).clock.unwrap();
            timekeeper.charge(&game, s(10), 0);
            advance(&mut game, 2);
            (clock.remaining.as_secs(), clock.moves_to_go)
        })
    }

    #[test]
    fn the_clock_is_refilled_after_each_period_or_move() {
        let mut game = Game::new(Variant::Chess);
        let periods = [(60, Some(3)), (50, Some(2)), (40, Some(1)), (90, Some(3))];
        assert_eq!(clocks(timekeeper(3, 0, &game), game.clone()), periods);
        assert_eq!(clocks(timekeeper(0, 4, &game), game.clone()), [60, 54, 48, 42].map(|left| (left, None)));
        advance(&mut game, 5);
        assert_eq!(clocks(timekeeper(3, 0, &game), game), periods, "a level in mid-game counts from there");
    }

    #[test]
    fn forced_moves_count_and_so_does_a_first_move_that_white_never_had() {
        for (side, plies, moves_to_go) in [("w", 4, 38), ("w", 5, 38), ("b", 0, 40), ("b", 1, 39), ("b", 2, 39)] {
            let mut game = Game::from_fen(Variant::Gardner, &format!("k4/p4/5/4P/4K {side}")).unwrap();
            let timekeeper = timekeeper(40, 0, &game);
            advance(&mut game, plies);
            assert_eq!(timekeeper.limits(&game).clock.unwrap().moves_to_go, Some(moves_to_go), "{side} {plies}");
        }
    }

    #[test]
    fn a_fixed_time_ignores_the_clock_and_a_new_game_keeps_only_the_control() {
        let (game, mut timekeeper) = (Game::new(Variant::Gardner), Timekeeper::default());
        timekeeper.set_control(MoveTiming::PerMove(s(8)), &game);
        (timekeeper.remaining, timekeeper.depth) = (Some(s(1)), Some(5));
        assert_eq!(timekeeper.limits(&game), Limits::default().move_time(s(8)).depth(5));
        timekeeper.node_rate = 10_000;
        assert_eq!(timekeeper.limits(&game), Limits::default().nodes(80_000).depth(5));
        timekeeper.new_game();
        assert_eq!(timekeeper.limits(&game), Limits::default().move_time(s(8)));
    }
}
