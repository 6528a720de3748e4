//! What the scores in a set of games turned out to be worth.

use crate::chess::Board;
use crate::engine::eval::WdlModel;
use crate::engine::eval::nnue::Weights;

/// Higher scores nearly always win, and say nothing about the shape of the curve.
const MAX_FITTED_SCORE: i16 = 1000;

/// Logistic curves fitted to the games, in the units of their scores.
#[derive(Clone, Copy, Debug)]
pub struct Calibration {
    board: Board,
    /// The score that won half of its games.
    even_chance: f64,
    /// The rise in score that multiplies the odds of a win by e.
    spread: f64,
    /// The score that is one unit of the network's output: expected points are its logistic.
    pub unit: f64,
}

impl Calibration {
    /// From pairs of a score and the half points that its side went on to get.
    pub fn fit(board: Board, scores_and_results: impl Iterator<Item = (i16, u8)>) -> Self {
        // How often each score ended in each result, seen from both sides.
        let mut counts = vec![[0.0; 3]; 2 * MAX_FITTED_SCORE as usize + 1];
        for (score, result) in scores_and_results.filter(|(score, _)| score.unsigned_abs() <= MAX_FITTED_SCORE as u16) {
            counts[(MAX_FITTED_SCORE + score) as usize][usize::from(result)] += 1.0;
            counts[(MAX_FITTED_SCORE - score) as usize][usize::from(2 - result)] += 1.0;
        }
        let total = |cost: &dyn Fn(f64, [f64; 3]) -> f64| -> f64 {
            (-MAX_FITTED_SCORE..).zip(&counts).map(|(score, &results)| cost(score.into(), results)).sum()
        };
        let surprise = |x: f64, yes: f64, no: f64| yes * (-x).exp().ln_1p() + no * x.exp().ln_1p();
        let win_cost = |even_chance: f64, spread: f64| {
            total(&|score, [lost, drawn, won]| surprise((score - even_chance) / spread, won, lost + drawn))
        };
        let best_even_chance = |spread| minimum(|even_chance| win_cost(even_chance, spread));
        let spread = minimum(|spread| win_cost(best_even_chance(spread), spread));
        let unit = minimum(|unit| {
            total(&|score, [lost, drawn, won]| surprise(score / unit, won + drawn / 2.0, lost + drawn / 2.0))
        });
        Self { board, even_chance: best_even_chance(spread), spread, unit }
    }

    /// The centipawns for one unit of output.
    pub fn scale(self) -> u16 {
        self.in_centipawns(self.unit)
    }

    pub fn wdl_model(self) -> WdlModel {
        WdlModel { even_chance: self.in_centipawns(self.even_chance), spread: self.in_centipawns(self.spread) }
    }

    /// Gives this curve to a network in whose centipawns the games were scored.
    pub fn apply_to(self, weights: &mut Weights) {
        (weights.scale, weights.wdl_model) = (self.in_centipawns(weights.scale.into()), self.wdl_model());
    }

    /// On a small board 100 is made an even chance, which is what its search is tuned for. The large ones keep the scale
    /// of their games, in which a pawn is about 100.
    fn in_centipawns(self, score: f64) -> u16 {
        let even_chance = if self.board.is_large() { self.even_chance } else { WdlModel::USUAL_EVEN_CHANCE.into() };
        (score * even_chance / self.even_chance).round().max(1.0) as u16
    }
}

/// Where a function with one valley is lowest, among plausible scores.
fn minimum(cost: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (10.0, f64::from(MAX_FITTED_SCORE));
    while high - low > 0.1 {
        let middle = f64::midpoint(low, high);
        if cost(middle) < cost(middle + 0.05) { high = middle } else { low = middle }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_behind_simulated_games_is_recovered() {
        let mut random = fastrand::Rng::with_seed(1);
        let sample = |_| {
            let (score, luck) = (random.i16(-600..=600), random.f64());
            let chance = |score: i16| 1.0 / (1.0 + ((200.0 - f64::from(score)) / 80.0).exp());
            (score, u8::from(luck < chance(score)) + u8::from(luck < 1.0 - chance(-score)))
        };
        let fitted = Calibration::fit(Board::Five, (0..100_000).map(sample));
        assert!((fitted.even_chance - 200.0).abs() < 4.0 && fitted.wdl_model().spread.abs_diff(40) <= 1, "{fitted:?}");
        let mut weights = Weights { scale: 160, ..Weights::embedded(Board::Five).unwrap() };
        fitted.apply_to(&mut weights);
        assert!(weights.scale.abs_diff(80) <= 2 && weights.wdl_model == fitted.wdl_model());
    }
}
