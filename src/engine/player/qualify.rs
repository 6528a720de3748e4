//! Making sure that a line says no more than is known, whichever player it comes from.

use super::report::Line;
use super::score::{Bound, Score, Wdl};
use crate::chess::{Game, Outcome};
use crate::engine::eval::WdlModel;

impl Line {
    /// This line of `game` with its chances. A score that the moves do not bear out is only a bound: a mate
    /// whose line stops short, or a lead whose line runs into a stalemate, which leaves are not tested for.
    pub(crate) fn qualified(mut self, game: &Game, model: WdlModel) -> Self {
        let mut end = game.continuation();
        self.pv.iter().for_each(|&mv| end.play_unchecked(mv));
        let (plies, outcome) = (self.pv.len() as i32, end.outcome());
        let shown = outcome.map(|outcome| match outcome {
            Outcome::Checkmate { .. } if plies % 2 == 1 => Score::Mate((plies + 1) / 2),
            Outcome::Checkmate { .. } => Score::Mate(-plies / 2),
            _ => Score::Centipawns(0),
        });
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
