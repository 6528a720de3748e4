//! Ending games early on the engines' scores.

use super::ending::Termination;
use crate::chess::Game;
use crate::engine::player::Score;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// In full moves.
    pub max_moves: Option<u32>,
}

/// After `after_moves` full moves, draw when both sides have stayed within `score` for `moves` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    pub after_moves: u32,
    pub moves: u32,
    pub score: i32,
}

/// A side loses when it has been at least `score` behind for `moves` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResignRule {
    pub moves: u32,
    pub score: i32,
    pub needs_agreement: bool,
}

/// Follows one game.
#[derive(Default)]
pub struct Adjudicator {
    rules: Adjudication,
    level_plies: u32,
    losing_moves: [u32; 2],
    winning_moves: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Judges the game after a move, to which its player gave `score`.
    pub fn judge(&mut self, game: &Game, score: Option<Score>) -> Option<Termination> {
        let centipawns = score.map(Score::worth);
        let is_too_long = self.rules.max_moves.is_some_and(|limit| game.moves().len() / 2 >= limit as usize);
        self.draw(game, centipawns)
            .or(self.resignation(game, centipawns))
            .or(is_too_long.then_some(Termination::MoveLimit))
    }

    fn draw(&mut self, game: &Game, centipawns: Option<i64>) -> Option<Termination> {
        let rule = self.rules.draw?;
        if game.position().halfmove_clock() == 0 {
            self.level_plies = 0;
        }
        extend_run(&mut self.level_plies, centipawns.is_some_and(|score| score.abs() <= rule.score.into()));
        let is_due = game.moves().len() / 2 >= rule.after_moves as usize && self.level_plies / 2 >= rule.moves;
        is_due.then_some(Termination::Adjudicated { winner: None })
    }

    fn resignation(&mut self, game: &Game, centipawns: Option<i64>) -> Option<Termination> {
        let rule = self.rules.resign?;
        let opponent = game.position().side_to_move();
        let mover = (!opponent).index();
        extend_run(&mut self.losing_moves[mover], centipawns.is_some_and(|score| -score >= rule.score.into()));
        extend_run(&mut self.winning_moves[mover], centipawns.is_some_and(|score| score >= rule.score.into()));
        let is_agreed = !rule.needs_agreement || self.winning_moves[opponent.index()] >= rule.moves;
        (self.losing_moves[mover] >= rule.moves && is_agreed)
            .then_some(Termination::Adjudicated { winner: Some(opponent) })
    }
}

fn extend_run(length: &mut u32, goes_on: bool) {
    *length = if goes_on { *length + 1 } else { 0 };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_after;

    /// The fifth ply is a pawn move.
    const MOVES: [&str; 10] = ["a1b1", "a5b5", "b1c1", "b5c5", "e2e3", "c5b5", "c1b1", "b5a5", "b1a1", "a5b5"];

    /// The ply at which the game ends, and how, when the sides keep giving these scores.
    fn verdict(rules: Adjudication, scores: [Option<Score>; 2]) -> Option<String> {
        let mut adjudicator = Adjudicator::new(rules);
        (1..=MOVES.len()).find_map(|plies| {
            let game = game_after("k4/5/5/4P/K4 w - - 0 30", &MOVES[..plies].join(" "));
            adjudicator.judge(&game, scores[(plies - 1) % 2]).map(|ending| format!("{plies} {ending}"))
        })
    }

    fn centipawns(white: i32, black: i32) -> [Option<Score>; 2] {
        [white, black].map(|score| Some(Score::Centipawns(score)))
    }

    #[test]
    fn a_draw_needs_both_scores_and_starts_again_at_a_pawn_move() {
        let rules = |after_moves| Adjudication {
            draw: Some(DrawRule { after_moves, moves: 2, score: 10 }),
            ..Adjudication::default()
        };
        assert_eq!(verdict(rules(1), centipawns(10, -10)).unwrap(), "4 Draw by adjudication");
        assert_eq!(verdict(rules(3), centipawns(10, -10)).unwrap(), "8 Draw by adjudication");
        assert_eq!(verdict(rules(1), centipawns(0, -11)), None);
        assert_eq!(verdict(rules(1), [Some(Score::Centipawns(0)), None]), None);
    }

    #[test]
    fn resigning_is_one_sided_unless_asked() {
        let rules = |needs_agreement| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, needs_agreement }),
            ..Adjudication::default()
        };
        assert_eq!(verdict(rules(false), centipawns(-500, 0)).unwrap(), "3 Black wins by adjudication");
        assert_eq!(verdict(rules(false), [None, Some(Score::Mate(-9))]).unwrap(), "4 White wins by adjudication");
        assert_eq!(verdict(rules(false), centipawns(-499, 900)), None);
        assert_eq!(verdict(rules(true), centipawns(-500, 499)), None);
        assert_eq!(verdict(rules(true), centipawns(-500, 500)).unwrap(), "5 Black wins by adjudication");
    }

    #[test]
    fn the_move_limit_counts_from_the_start_of_the_opening() {
        let rules = Adjudication { max_moves: Some(3), ..Adjudication::default() };
        assert_eq!(verdict(rules, [None; 2]).unwrap(), "6 Draw by adjudication: maximal game length");
    }
}
