//! The win-draw-loss (WDL) model: what a score says about the result of the game.

use super::Value;

/// The chance of a win as a logistic curve of the score; a loss is its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WdlModel {
    /// The score at which a win is as likely as not. Never 0.
    pub even_chance: u16,
    /// The centipawns over which the odds of a win grow by a factor of e. Never 0.
    pub spread: u16,
}

impl WdlModel {
    /// The even chance of every network for a small board, whose scores are scaled to it.
    pub const USUAL_EVEN_CHANCE: u16 = 100;
    /// For scores that are known to be right, such as those from the endgame tables.
    pub const CERTAIN: Self = Self { even_chance: Self::USUAL_EVEN_CHANCE, spread: 1 };
    /// For the hand-written evaluation. It is a rough guide for every board, and fitted to none.
    pub const HAND_WRITTEN: Self = Self { even_chance: 200, spread: 110 };

    /// The thousandths of wins, draws and losses.
    pub fn per_mille(self, centipawns: Value) -> [u32; 3] {
        let chance = |score: Value| {
            let shortfall = f64::from(Value::from(self.even_chance) - score);
            (1000.0 / (1.0 + (shortfall / f64::from(self.spread)).exp())).round() as u32
        };
        let (wins, losses) = (chance(centipawns), chance(-centipawns));
        [wins, 1000_u32.saturating_sub(wins + losses), losses]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_is_an_even_chance_and_the_parts_make_a_whole() {
        for spread in [1, 30, 200, u16::MAX] {
            let wdl_model = WdlModel { even_chance: 100, spread };
            assert_eq!(wdl_model.per_mille(100)[0], 500);
            for score in (-20_000..=20_000).step_by(7) {
                let [wins, draws, losses] = wdl_model.per_mille(score);
                assert_eq!(wdl_model.per_mille(-score), [losses, draws, wins]);
            }
        }
        assert_eq!(WdlModel::CERTAIN.per_mille(0), [0, 1000, 0]);
    }
}
