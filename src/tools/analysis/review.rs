//! Judging positions, and the moves that were played in them.

use crate::chess::{Game, Move, Outcome, Position};
use crate::engine::Engine;
use crate::engine::player::{Limits, Line, Report, Score};

/// A lead of this many centipawns is as good as a mate, so a slower win costs nothing.
const DECISIVE: u16 = 2000;

/// What the engine makes of one position.
pub struct Verdict {
    pub position: Position,
    /// How the rules end the game here, if they do.
    pub outcome: Option<Outcome>,
    /// The best lines, best first; none if there is no legal move.
    pub lines: Vec<Line>,
    pub played: Option<PlayedMove>,
}

pub struct PlayedMove {
    pub played: Move,
    pub score: Score,
    /// Centipawns lost against the best move.
    pub cost: i32,
}

impl Verdict {
    /// The score for the side to move.
    pub fn score(&self) -> Score {
        match (self.lines.first(), self.outcome) {
            (Some(best), _) => best.score,
            (None, Some(Outcome::Checkmate { .. })) => Score::Mate(0),
            (None, _) => Score::Centipawns(0),
        }
    }
}

/// An engine with the limits for each of its searches.
pub struct Reviewer<'a> {
    pub engine: Engine,
    pub limits: Limits,
    /// Is told what went wrong in a search that still gave a move.
    pub on_problem: &'a dyn Fn(&str),
}

impl Reviewer<'_> {
    /// Judges each position of `game` in turn, the last one too. Earlier games have no bearing on it.
    pub fn review(&mut self, game: &Game) -> impl Iterator<Item = Verdict> {
        self.engine.new_game();
        let mut so_far = Game::from_position(game.variant(), *game.start());
        game.moves().iter().copied().map(Some).chain([None]).map(move |played| {
            let verdict = self.judge(&so_far, played);
            if let Some(played) = played {
                so_far.play_unchecked(played);
            }
            verdict
        })
    }

    fn judge(&mut self, game: &Game, played: Option<Move>) -> Verdict {
        self.engine.set_game(game.clone());
        let lines = self.search(&self.limits.clone());
        let played = played.and_then(|played| self.judge_move(played, &lines));
        Verdict { position: *game.position(), outcome: game.outcome(), lines, played }
    }

    fn judge_move(&mut self, played: Move, lines: &[Line]) -> Option<PlayedMove> {
        let best = lines.first()?;
        let score = match lines.iter().find(|line| line.pv.first() == Some(&played)) {
            Some(line) => line.score,
            None => {
                // Scores compare best at equal depth. A proven mate may have ended the first search early, though.
                let depth = if matches!(best.score, Score::Mate(_)) { self.limits.depth } else { Some(best.depth) };
                self.search(&Limits { depth, search_moves: vec![played], ..self.limits.clone() }).first()?.score
            }
        };
        Some(PlayedMove { played, score, cost: cost(best.score, score) })
    }

    /// The last line reported for each rank.
    fn search(&mut self, limits: &Limits) -> Vec<Line> {
        let result = self.engine.search(limits, |report| {
            if let Report::Problem(problem) = report {
                (self.on_problem)(&problem);
            }
        });
        result.map_or_else(Vec::new, |result| result.lines)
    }
}

fn cost(best: Score, played: Score) -> i32 {
    (best.clamped(DECISIVE) - played.clamped(DECISIVE)).max(0)
}

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mate};
    use super::*;

    #[test]
    fn a_move_costs_what_it_gives_away() {
        for (best, played, expected) in [
            (Centipawns(30), Centipawns(-120), 150),
            (Centipawns(30), Centipawns(35), 0),
            (Mate(1), Mate(7), 0),
            (Mate(3), Centipawns(0), 2000),
            (Mate(3), Mate(-1), 4000),
            (Centipawns(-2500), Mate(-2), 0),
        ] {
            assert_eq!(cost(best, played), expected, "{best:?} {played:?}");
        }
    }
}
