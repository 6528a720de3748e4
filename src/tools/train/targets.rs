//! What the network should say of each position of a game.

use super::game_file::result_for_mover_at;

/// How a position's own score is mixed with what came after it.
#[derive(Clone, Copy)]
pub struct Blend {
    /// The share that goes to the next position's mixture. The scores of the next few moves have
    /// seen further than this one, and hold less luck than the result.
    pub lambda: f32,
    /// The share that then goes to the game's result.
    pub result_weight: f32,
}

/// The expected points for an output of the network.
#[inline(always)]
pub fn logistic(output: f32) -> f32 {
    1.0 / (1.0 + (-output.max(-30.0)).exp())
}

impl Blend {
    /// A target for each score of a game with this `result`. `unit` is the score that is one unit of output.
    pub fn targets(self, scores: &[Option<i16>], result: u8, unit: f32) -> Vec<f32> {
        let result = |ply| f32::from(result_for_mover_at(result, ply)) / 2.0;
        let mut targets = vec![0.0; scores.len()];
        let mut later = Some(result(scores.len()));
        for (index, score) in scores.iter().enumerate().rev() {
            // What follows a random move says nothing of the positions before it.
            later = score.map(|score| {
                let searched = logistic(f32::from(score) / unit);
                let mixture = later.map_or(searched, |later| searched + self.lambda * (1.0 - later - searched));
                targets[index] = mixture + self.result_weight * (result(index) - mixture);
                mixture
            });
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::train::self_play::MATE_SCORE;

    /// In thousandths, for a game that White wins.
    fn targets(lambda: f32, result_weight: f32, scores: &[Option<i16>]) -> Vec<i32> {
        let targets = Blend { lambda, result_weight }.targets(scores, 2, 100.0);
        targets.into_iter().map(|target| (1000.0 * target).round() as i32).collect()
    }

    #[test]
    fn a_surprise_reaches_back_less_with_every_ply() {
        let scores = [Some(0), Some(0), Some(0), Some(-MATE_SCORE)];
        assert_eq!(targets(0.0, 0.0, &scores), [500, 500, 500, 0]);
        assert_eq!(targets(0.2, 0.0, &scores), [504, 480, 600, 0]);
        assert_eq!(targets(0.0, 0.2, &scores), [600, 400, 600, 0]);
        assert_eq!(targets(1.0, 0.0, &scores), [1000, 0, 1000, 0]);
    }

    #[test]
    fn hindsight_ends_at_a_random_move() {
        assert_eq!(targets(0.5, 0.0, &[Some(0), None, Some(0)]), [500, 0, 750]);
    }
}
