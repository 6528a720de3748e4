//! What a set of results says about the difference in strength.

mod normalized;
mod sample;
#[cfg(test)]
mod simulation;
mod sprt;

pub use sample::{Estimate, Sample};
pub use sprt::{Hypothesis, Sprt};

/// The share of the points that a lead of `elo` is expected to earn.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
