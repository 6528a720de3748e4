//! A rating from pairs of games against opponents of known strength.

use std::collections::BTreeMap;
use std::fmt;

const Z: f64 = 1.96;
/// No rating is put further than this from every opponent, as no number of games could show it.
const REACH: i32 = 800;

/// A rating with its 95% interval. An end is infinite if the games do not bound it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EloEstimate {
    /// The rating that expects the points that were scored.
    pub elo: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl EloEstimate {
    /// Takes the opponent's rating and the mean score of each pair of games, which share an opening and so are not
    /// independent. The interval holds each rating whose expected points are within 1.96 standard errors of those scored.
    pub fn from_pairs(pairs: &[(f64, f64)]) -> Self {
        let mut opponents = BTreeMap::<i32, f64>::new();
        pairs.iter().for_each(|&(opponent, _)| *opponents.entry((opponent as i16).into()).or_default() += 1.0);
        let Some((weakest, strongest)) = opponents.keys().next().zip(opponents.keys().next_back()) else {
            return Self { elo: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
        };
        let scored: f64 = pairs.iter().map(|pair| pair.1).sum();
        // Each rating, with how far it misses the points, and their variance if each game were a toss of a coin.
        let grid = Vec::from_iter((weakest - REACH..=strongest + REACH).map(f64::from).map(|elo| {
            let (surplus, variance) =
                opponents.iter().fold((scored, 0.0), |(surplus, variance), (&opponent, count)| {
                    let expected = expected_score(elo, opponent.into());
                    (surplus - count * expected, variance + count * expected * (1.0 - expected) / 2.0)
                });
            (elo, surplus.abs(), variance)
        }));
        let &(elo, _, variance) = grid.iter().min_by(|one, other| one.1.total_cmp(&other.1)).expect("it has a reach");
        // Draws and openings change the spread of a pair from that of two coins. Two imagined pairs, one won and one
        // lost, keep a short run of equal results from looking certain.
        let spread: f64 = pairs.iter().map(|&(opponent, score)| (score - expected_score(elo, opponent)).powi(2)).sum();
        let dispersion = (spread + 0.5) / (variance + 0.25);
        let inside = grid.iter().filter(|&&(_, miss, variance)| miss <= Z * (dispersion * variance).sqrt());
        let (low, high) = inside.fold((elo, elo), |(low, high), point| (low.min(point.0), high.max(point.0)));
        Self {
            elo,
            low: if low == grid[0].0 { f64::NEG_INFINITY } else { low },
            high: if high == grid[grid.len() - 1].0 { f64::INFINITY } else { high },
        }
    }

    /// Half the width of the interval.
    pub fn error(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

pub(super) fn expected_score(elo: f64, opponent: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf((opponent - elo) / 400.0))
}

impl fmt::Display for EloEstimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, true) => write!(f, "{:.0} ± {:.0} Elo", self.elo, self.error()),
            (true, false) => write!(f, "above {:.0} Elo", self.low),
            (false, true) => write!(f, "below {:.0} Elo", self.high),
            (false, false) => f.write_str("unknown Elo"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(EloEstimate::from_pairs(&[(500.0, 1.0), (500.0, 0.5)]).elo, 691.0);
    }

    #[test]
    fn winning_every_game_leaves_the_interval_open() {
        let EloEstimate { elo, low, high } = EloEstimate::from_pairs(&[(1000.0, 1.0); 50]);
        assert!(1300.0 < low && low < elo && high == f64::INFINITY);
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(0);
        for draws in [0.0, 0.6] {
            let mut play = |opponent: f64| {
                let (luck, expected) = (random.f64(), expected_score(470.0, opponent));
                (f64::from(luck < expected - draws / 2.0) + f64::from(luck < expected + draws / 2.0)) / 2.0
            };
            let hits = (0..400).filter(|_| {
                let opponents = [400.0, 500.0].repeat(30).into_iter();
                let pairs = Vec::from_iter(opponents.map(|elo| (elo, (play(elo) + play(elo)) / 2.0)));
                let estimate = EloEstimate::from_pairs(&pairs);
                (estimate.low..=estimate.high).contains(&470.0)
            });
            assert!((368..=396).contains(&hits.count()));
        }
    }
}
