//! The core's plan for rating a player. `rl.rate` plays the games.

use pentachess::{Game, Rater, Variant};
use pyo3::prelude::*;

use crate::board::BoardCore;

/// A rung's Elo, and the wins, draws and losses against it.
type RungResult = (u32, usize, usize, usize);

fn boards(games: Vec<Game>) -> Vec<BoardCore> {
    games.into_iter().map(BoardCore::from).collect()
}

#[pyclass(module = "pentachess._native")]
pub struct RaterCore(Rater);

#[pymethods]
impl RaterCore {
    #[new]
    fn new(error: f64, seed: u64) -> Self {
        Self(Rater::new(Variant::Gardner, error, seed))
    }

    #[staticmethod]
    fn openings() -> Vec<BoardCore> {
        boards(Rater::openings(Variant::Gardner))
    }

    /// The rung, the openings and the seed of the next games, unless enough were played.
    fn next_round(&mut self, most_pairs: usize) -> Option<(u32, Vec<BoardCore>, u64)> {
        self.0.next_round(most_pairs).map(|round| (round.rung, boards(round.openings), round.seed))
    }

    fn record(&mut self, rung: u32, points: [f64; 2]) {
        self.0.record(rung, points);
    }

    /// The Elo, its interval, the number of games, and the results against each rung.
    fn rating(&self) -> (f64, (f64, f64), usize, Vec<RungResult>) {
        let pentachess::Rating { estimate, games, rungs, .. } = self.0.rating();
        let rungs = rungs.iter().map(|rung| (rung.elo, rung.wins, rung.draws, rung.losses));
        (estimate.elo, (estimate.low, estimate.high), games, rungs.collect())
    }
}
