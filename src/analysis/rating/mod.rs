//! Rating a player on the ladder: whom it meets next, from which openings, and when enough has been played.
//! The caller plays the games, so the player may be a process, a function or anything else.

mod estimate;
mod openings;

use std::collections::BTreeMap;
use std::fmt;

pub use estimate::EloEstimate;

use crate::chess::{Game, Variant};
use crate::engine::Engine;
use crate::engine::strength::{is_measured, top_elo};

/// The opponents are multiples of this.
const RUNG_STEP: f64 = 100.0;
/// Only games against rungs this near count, since no scale is true over long distances.
const NEAR: f64 = 250.0;
const SCOUTING_PAIRS: usize = 6;
const SCOUTING_STRIDE: u32 = 400;
/// The climb goes on while the player gets this share of the points.
const CLIMBING_SCORE: f64 = 0.75;
const LEAST_PAIRS_IN_ROUND: usize = 12;
/// So many pairs against an end of the ladder show that a player is far beyond it.
const PAIRS_OFF_THE_LADDER: usize = 100;

/// Conducts one rating. The same seed and results give the same rounds on any machine.
///
/// ```
/// # use pentachess::*;
/// let mut rater = Rater::new(Variant::Gardner, 50.0, 1);
/// while let Some(round) = rater.next_round(usize::MAX) {
///     for _opening in &round.openings {
///         // Play it with both colours against an engine that has been told `set_rung(round.rung)`.
///         rater.record(round.rung, if round.rung < 800 { [1.0, 1.0] } else { [1.0, 0.0] });
///     }
/// }
/// assert!(rater.rating().estimate.error() <= 50.0);
/// ```
#[derive(Clone, Debug)]
pub struct Rater {
    error: f64,
    top_elo: u32,
    random: fastrand::Rng,
    openings: Vec<Game>,
    openings_dealt: usize,
    /// The rung, and the player's points in the two games.
    pairs: Vec<(u32, [f64; 2])>,
    is_scouting: bool,
}

/// Games to play against one rung.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RatingRound {
    /// The opponent's rating, for [`Engine::set_rung`].
    pub rung: u32,
    /// Each is played with both colours.
    pub openings: Vec<Game>,
    /// For the opponent's choices.
    pub seed: u64,
}

/// A player's strength, on the scale that has the random mover at 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// From the games against the rungs near it.
    pub estimate: EloEstimate,
    /// All that were played, with those that only found the right rungs.
    pub games: usize,
    /// From the weakest to the strongest.
    pub rungs: Vec<RungResult>,
}

/// The player's games against one rung.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RungResult {
    /// The rung's rating.
    pub elo: u32,
    /// Games that the player won.
    pub wins: usize,
    /// Games that were drawn.
    pub draws: usize,
    /// Games that the player lost.
    pub losses: usize,
}

impl Engine {
    /// As [`Setting::Elo`](crate::Setting::Elo), but up to the top of the ladder, which on `nthu` lies beyond that
    /// setting's range.
    pub fn set_rung(&mut self, elo: u32) {
        self.set_strength(Some(true), Some(elo));
    }
}

impl Rater {
    /// A game is drawn after so many plies, as in pgx.
    pub const MAX_PLIES: usize = 256;

    /// Aims at a 95% interval of `error` Elo to either side.
    pub fn new(variant: Variant, error: f64, seed: u64) -> Self {
        let (mut random, mut openings) = (fastrand::Rng::with_seed(seed), Self::openings(variant));
        for last in (1..openings.len()).rev() {
            // Drawn as a u32, since a usize would give another order on a 32-bit machine.
            openings.swap(last, random.u32(..=last as u32) as usize);
        }
        Self {
            error,
            top_elo: top_elo(variant),
            random,
            openings,
            openings_dealt: 0,
            pairs: Vec::new(),
            is_scouting: true,
        }
    }

    /// The openings that ratings are played from: a few plies from the start, and slightly better for one side.
    /// `gardner` has 400 built in. For another variant they are searched for, which takes about a second.
    pub fn openings(variant: Variant) -> Vec<Game> {
        openings::for_variant(variant)
    }

    /// Whether the steps of the ladder have been measured on this variant.
    pub fn is_measured(variant: Variant) -> bool {
        is_measured(variant)
    }

    /// The next games, at most `most_pairs` pairs. There are none once the rating is known well enough, or is far off
    /// either end of the ladder.
    pub fn next_round(&mut self, most_pairs: usize) -> Option<RatingRound> {
        let (rung, pairs) = self.scouting_round().or_else(|| self.refining_round()).filter(|_| most_pairs > 0)?;
        let next = self.openings.iter().cycle().skip(self.openings_dealt % self.openings.len());
        let openings = Vec::from_iter(next.take(pairs.min(most_pairs)).cloned());
        self.openings_dealt += openings.len();
        Some(RatingRound { rung, openings, seed: self.random.u64(1..) })
    }

    /// Counts the two games of one opening, by the player's points in each: 1, 0.5 or 0.
    pub fn record(&mut self, rung: u32, points: [f64; 2]) {
        self.pairs.push((rung, points));
    }

    /// What the games so far show.
    pub fn rating(&self) -> Rating {
        let scores =
            Vec::from_iter(self.pairs.iter().map(|&(rung, [one, other])| (f64::from(rung), (one + other) / 2.0)));
        let rough = EloEstimate::from_pairs(&scores).elo;
        let reach = scores.iter().map(|(rung, _)| (rung - rough).abs()).fold(f64::INFINITY, f64::min).max(NEAR);
        let near = Vec::from_iter(scores.iter().copied().filter(|(rung, _)| (rung - rough).abs() <= reach));
        let mut rungs = BTreeMap::new();
        for &(elo, points) in &self.pairs {
            let result = rungs.entry(elo).or_insert(RungResult { elo, ..RungResult::default() });
            for points in points {
                result.wins += usize::from(points > 0.5);
                result.draws += usize::from(points == 0.5);
                result.losses += usize::from(points < 0.5);
            }
        }
        Rating {
            estimate: EloEstimate::from_pairs(&near),
            games: 2 * scores.len(),
            rungs: rungs.into_values().collect(),
        }
    }

    /// The climb starts at the bottom, where moves are cheap and most players are.
    fn scouting_round(&mut self) -> Option<(u32, usize)> {
        let Some(&(last, _)) = self.pairs.last() else { return Some((0, SCOUTING_PAIRS)) };
        let points = Vec::from_iter(self.pairs.iter().filter(|pair| pair.0 == last).flat_map(|pair| pair.1));
        self.is_scouting &= last < self.top_elo && points.iter().sum::<f64>() >= CLIMBING_SCORE * points.len() as f64;
        self.is_scouting.then(|| ((last + SCOUTING_STRIDE).min(self.top_elo), SCOUTING_PAIRS))
    }

    fn refining_round(&self) -> Option<(u32, usize)> {
        let estimate = self.rating().estimate;
        let rung = ((estimate.elo / RUNG_STEP).round() * RUNG_STEP).clamp(0.0, self.top_elo.into());
        let played = self.pairs.iter().filter(|pair| (f64::from(pair.0) - rung).abs() <= NEAR).count();
        let is_off_the_ladder = (estimate.elo - rung).abs() > 2.0 * NEAR && played >= PAIRS_OFF_THE_LADDER;
        // The error falls with the root of the games. No round more than triples them, as the rung may be wrong.
        let wanted = played as f64 * ((estimate.error() / self.error).powi(2).min(3.0) - 1.0);
        (estimate.error() > self.error && !is_off_the_ladder)
            .then(|| (rung as u32, (wanted.ceil() as usize).max(LEAST_PAIRS_IN_ROUND)))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { estimate, games, .. } = self;
        if estimate.error().is_finite() {
            write!(f, "{estimate} (95%: {:.0} to {:.0}; {games} games)", estimate.low, estimate.high)
        } else {
            write!(f, "{estimate} (95%; {games} games)")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::estimate::expected_score;
    use super::*;

    /// Rates a player whose results follow the Elo formula.
    fn simulated(truth: f64, seed: u64) -> Rating {
        let (mut rater, mut luck) = (Rater::new(Variant::Gardner, 50.0, seed), fastrand::Rng::with_seed(seed));
        while let Some(RatingRound { rung, openings, .. }) = rater.next_round(usize::MAX) {
            for _ in openings {
                rater.record(rung, [(); 2].map(|()| f64::from(luck.f64() < expected_score(truth, rung.into()))));
            }
        }
        rater.rating()
    }

    #[test]
    fn a_player_is_found_anywhere_on_the_ladder_in_a_few_hundred_games() {
        for (seed, truth) in (0..).zip([-100.0, 0.0, 470.0, 1234.0, 2000.0]) {
            let Rating { estimate, games, rungs } = simulated(truth, seed);
            assert!((estimate.elo - truth).abs() < 100.0 && estimate.error() <= 50.0, "{estimate} for {truth}");
            assert!(games < 600, "{games}");
            assert_eq!(rungs.iter().map(|rung| rung.wins + rung.draws + rung.losses).sum::<usize>(), games);
        }
    }

    #[test]
    fn a_player_far_off_the_ladder_gets_a_bound() {
        assert!(simulated(9000.0, 1).to_string().starts_with("above 2"));
        assert!(simulated(-9000.0, 1).to_string().starts_with("below -"));
        assert_eq!(Rater::new(Variant::Gardner, 50.0, 1).rating().to_string(), "unknown Elo (95%; 0 games)");
    }

    #[test]
    fn a_round_is_no_longer_than_allowed() {
        let mut rater = Rater::new(Variant::Gardner, 50.0, 1);
        assert!(rater.next_round(0).is_none());
        assert_eq!(rater.next_round(2).unwrap().openings.len(), 2);
    }
}
