//! Independent results, and the Elo that they suggest.

use std::f64::consts::TAU;

use super::elo_of;

/// A 95% interval reaches this many standard errors to each side.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// How often each score came up, from the worst to the best: three counts for games, five for pairs.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a>(pub &'a [u64]);

/// A difference in Elo, with its 95% interval. A clean sweep makes it infinite.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

impl Sample<'_> {
    pub fn size(self) -> u64 {
        self.0.iter().sum()
    }

    /// The sum of `term` over all results, each scaled to lie between 0 and 1.
    pub(super) fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let best = (self.0.len() - 1) as f64;
        let seen = self.0.iter().enumerate().filter(|&(_, &count)| count > 0);
        seen.map(|(score, &count)| count as f64 * term(score as f64 / best)).sum()
    }

    pub fn mean(self) -> f64 {
        self.sum(|score| score) / self.size() as f64
    }

    pub fn estimate(self) -> Option<Estimate> {
        if self.size() == 0 {
            return None;
        }
        let mean = self.mean();
        let reach = Z_95 * self.sum(|score| (score - mean).powi(2)).sqrt() / self.size() as f64;
        // The normal approximation would claim certainty after a few equal results, or leave the scale.
        let is_normal = reach > 0.0 && reach < mean.min(1.0 - mean);
        let (low, high) = if is_normal { (mean - reach, mean + reach) } else { self.likelihood_interval() };
        Some(Estimate { elo: elo_of(mean), low: elo_of(low), high: elo_of(high) })
    }

    /// The expected scores that a likelihood-ratio test would not reject.
    fn likelihood_interval(self) -> (f64, f64) {
        let is_plausible = |score| 2.0 * self.evidence_against(score) < Z_95 * Z_95;
        let mean = self.mean();
        (bisect(mean, 0.0, is_plausible), bisect(mean, 1.0, is_plausible))
    }

    /// The likelihood of superiority: how sure one can be that the difference is above zero.
    pub fn superiority(self) -> f64 {
        let spread = self.sum(|score| (score - 0.5).powi(2)).sqrt();
        if spread == 0.0 { 0.5 } else { normal_cdf(self.sum(|score| score - 0.5) / spread) }
    }

    /// The log-likelihood that the best-fitting distribution loses when its mean must be `expected`.
    ///
    /// That distribution divides each observed share by `1 + tilt * (score - expected)`, for the tilt
    /// that makes the loss greatest while no probability is negative.
    pub(super) fn evidence_against(self, expected: f64) -> f64 {
        let slope = |tilt: f64| self.sum(|score| (score - expected) / (1.0 + tilt * (score - expected)));
        let tilt = bisect(-1.0 / (1.0 - expected), 1.0 / expected, |tilt| slope(tilt) > 0.0);
        self.sum(|score| (tilt * (score - expected)).ln_1p())
    }
}

/// The point between `inside` and `outside` at which `holds` stops being true.
pub(super) fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}

/// By the series z + z³/3 + z⁵/15 + …, which times the density is the area from 0 to z.
fn normal_cdf(z: f64) -> f64 {
    let z = z.clamp(-7.0, 7.0);
    let terms = (1..120).scan(z, |term, n| Some(std::mem::replace(term, *term * z * z / f64::from(2 * n + 1))));
    0.5 + terms.sum::<f64>() * (-z * z / 2.0).exp() / TAU.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As printed by cutechess-cli in the release notes of public engines.
    #[test]
    fn games_give_published_figures() {
        for (losses_draws_wins, figures) in [
            ([133, 209, 158], "17.4 23.2 92.9"),
            ([25, 89, 78], "98.5 36.2 100.0"),
            ([31, 2, 17], "-100.0 101.4 2.2"),
            ([207, 335, 279], "30.5 18.3 99.9"),
        ] {
            let sample = Sample(&losses_draws_wins);
            let (estimate, superiority) = (sample.estimate().unwrap(), 100.0 * sample.superiority());
            let expected: Vec<f64> = figures.split(' ').map(|figure| figure.parse().unwrap()).collect();
            assert_eq!(
                format!("{:.1} {superiority:.1}", estimate.elo),
                format!("{:.1} {:.1}", expected[0], expected[2])
            );
            // Its margin is rounded, and rests on a normal quantile that is up to 0.2% short.
            assert!((estimate.margin() - expected[1]).abs() < 0.05 + 0.002 * expected[1], "{estimate:?}");
        }
    }

    /// As printed by fastchess in the test logs of public engines.
    #[test]
    fn pairs_give_published_figures() {
        for (pairs, figures) in [
            ([352, 579, 1264, 743, 464], "19.83 6.77"),
            ([19, 82, 360, 74, 18], "-3.14 10.74"),
            ([1, 10, 78, 48, 13], "72.85 22.33"),
            ([0, 0, 1, 8, 1], "190.85 65.54"),
        ] {
            let estimate = Sample(&pairs).estimate().unwrap();
            assert_eq!(format!("{:.2} {:.2}", estimate.elo, estimate.margin()), figures);
        }
    }

    #[test]
    fn equal_results_do_not_claim_certainty() {
        assert!(Sample(&[0, 0, 0]).estimate().is_none());
        // Ten results in a row stay plausible while each has a chance of at least exp(-1.96² / 20).
        let chance = (-Z_95 * Z_95 / 20.0).exp();
        let draws = Sample(&[0, 10, 0]).estimate().unwrap();
        assert!((draws.low - elo_of(chance / 2.0)).abs() < 1e-6 && (draws.high + draws.low).abs() < 1e-6);
        let sweep = Sample(&[0, 0, 10]).estimate().unwrap();
        assert!((sweep.low - elo_of(chance)).abs() < 1e-6);
        assert_eq!((sweep.elo, sweep.high), (f64::INFINITY, f64::INFINITY));
        assert_eq!(Sample(&[10, 0, 0]).estimate().unwrap().low, f64::NEG_INFINITY);
    }

    #[test]
    fn the_normal_distribution_matches_its_tables() {
        for (z, area) in [(0.0, 0.5), (1.0, 0.841_344_746), (-Z_95, 0.025), (4.0, 0.999_968_329), (50.0, 1.0)] {
            assert!((normal_cdf(z) - area).abs() < 1e-9, "{z}");
        }
    }
}
