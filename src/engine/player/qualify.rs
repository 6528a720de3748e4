//! Making sure that a line says no more than is known, whichever player it comes from.

use super::report::Line;
use super::score::{Bound, Score, Wdl};
use crate::chess::Game;
use crate::engine::eval::WdlModel;

impl Line {
    /// This line of `game` with its chances. If the line does not end as its score claims, as when a mate's line
    /// stops short, the score is marked as a bound.
    pub(crate) fn qualified(mut self, game: &Game, model: WdlModel) -> Self {
        let mut end = game.continuation();
        self.pv.iter().for_each(|&mv| end.play_unchecked(mv));
        let (plies, outcome) = (self.pv.len(), end.outcome());
        let shown = outcome.map(|outcome| (0..plies).fold(Score::of(outcome), |score, _| score.before_move()));
        match shown {
            Some(shown) if plies <= 1 => self.score = shown,
            _ if shown == Some(self.score) => {}
            _ => {
                self.pv.truncate(self.pv.len() - usize::from(shown.is_some()));
                let is_understated = match self.score {
                    Score::Mate(moves) => Some(moves > 0),
                    score => shown.map(|shown| shown > score),
                };
                if let (Some(is_understated), Bound::Exact) = (is_understated, self.bound) {
                    self.bound = if is_understated { Bound::Lower } else { Bound::Upper };
                }
            }
        }
        let [wins, draws, losses] = match self.score {
            Score::Centipawns(centipawns) => model.per_mille(centipawns).map(|share| share as u16),
            Score::Mate(1..) => [1000, 0, 0],
            Score::Mate(_) => [0, 0, 1000],
        };
        Self { wdl: Wdl { wins, draws, losses }, ..self }
    }
}
