//! Normalised Elo: the lead in standard deviations, so that a test's length depends on its bounds alone.
//! The method is from Michel Van den Bergh's "Comments on normalized Elo".

use std::f64::consts::LN_10;

use super::sample::{Estimate, Sample, Z_95, bisect};

/// Stands for a result that has not come up, so that a fitted distribution can give it a share.
const UNSEEN: f64 = 0.001;
const FITTING_ROUNDS: usize = 20;

impl Sample<'_> {
    /// The normalised Elo of a mean that is one standard deviation above a half.
    fn elo_per_deviation(self) -> f64 {
        let games_per_result = (self.0.len() / 2) as f64;
        800.0 / LN_10 / games_per_result.sqrt()
    }

    /// None while all results are equal.
    pub fn normalized_estimate(self) -> Option<Estimate> {
        let (size, mean) = (self.size() as f64, self.mean());
        let deviation = (self.sum(|score| (score - mean).powi(2)) / size).sqrt();
        let [elo, reach] = [(mean - 0.5) / deviation, Z_95 / size.sqrt()].map(|lead| lead * self.elo_per_deviation());
        (deviation > 0.0).then_some(Estimate { elo, low: elo - reach, high: elo + reach })
    }

    /// As `evidence_against`, for a lead in normalised Elo. That condition is not linear in the shares,
    /// so each round meets it as linearised about the last fit.
    pub(super) fn evidence_against_normalized(self, elo: f64) -> f64 {
        let (lead, results) = (elo / self.elo_per_deviation(), 0..self.0.len());
        let score = |result: usize| result as f64 / (self.0.len() - 1) as f64;
        let count = |result: usize| (self.0[result] as f64).max(UNSEEN);
        let total = |term: &dyn Fn(usize) -> f64| results.clone().map(term).sum::<f64>();
        let (mut mean, mut variance, mut evidence) = (0.5, 0.125, 0.0);
        for _ in 0..FITTING_ROUNDS {
            let spread = |result| (variance + (score(result) - mean).powi(2)) / (2.0 * f64::sqrt(variance));
            let excess: Vec<f64> = results.clone().map(|result| score(result) - 0.5 - lead * spread(result)).collect();
            let [least, most] = [f64::min, f64::max].map(|extreme| excess.iter().copied().fold(0.0, extreme));
            let fitted = |result: usize, tilt: f64| count(result) / (1.0 + tilt * excess[result]);
            let tilt =
                bisect(-1.0 / most, -1.0 / least, |tilt| total(&|result| fitted(result, tilt) * excess[result]) > 0.0);
            let size = total(&|result| fitted(result, tilt));
            mean = total(&|result| fitted(result, tilt) * score(result)) / size;
            variance = total(&|result| fitted(result, tilt) * (score(result) - mean).powi(2)) / size;
            evidence = total(&|result| count(result) * (tilt * excess[result]).ln_1p());
        }
        evidence
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_evidence_is_least_at_the_estimate_and_finite_to_the_limits() {
        let sample = Sample(&[19, 82, 360, 174, 18]);
        let Estimate { elo, low, high } = sample.normalized_estimate().unwrap();
        assert!(sample.evidence_against_normalized(elo).abs() < 1e-6);
        assert!([low, high].iter().all(|&end| (1.6..2.3).contains(&sample.evidence_against_normalized(end))));
        for counts in [&[0; 5][..], &[9, 0, 0, 0, 0], &[0, 0, 1_000_000, 0, 0], &[0, 0, 7], &[0, 5, 0]] {
            assert!(
                [-200.0, 0.0, 200.0].iter().all(|&elo| Sample(counts).evidence_against_normalized(elo).is_finite())
            );
        }
    }
}
