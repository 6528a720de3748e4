//! Ending games early on the engines' scores, or on the endgame tables.

use super::engine::ReportedScore;
use super::termination::Termination;
use crate::chess::{Game, Position};
use crate::tablebase::{TableValue, Tablebases};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// In full moves.
    pub max_moves: Option<u32>,
    pub tables: Option<TableRule>,
}

/// A game ends with the tables' result once it has at most `pieces` on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRule {
    pub pieces: u32,
    pub ignores_fifty_moves: bool,
    pub ends_wins: bool,
    pub ends_draws: bool,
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
pub struct Adjudicator<'a> {
    rules: Adjudication,
    tables: Option<&'a Tablebases>,
    level_plies: u32,
    losing_moves: [u32; 2],
    winning_moves: [u32; 2],
}

impl<'a> Adjudicator<'a> {
    pub fn new(rules: Adjudication, tables: Option<&'a Tablebases>) -> Self {
        Self { rules, tables, ..Self::default() }
    }

    /// Judges the game after a move, and what its player said of that.
    pub fn judge(&mut self, game: &Game, evaluation: ReportedScore) -> Option<Termination> {
        let (least, most) = evaluation.range().into_inner();
        let is_too_long = self.rules.max_moves.is_some_and(|limit| game.moves().len() / 2 >= limit as usize);
        self.look_up(game.position())
            .or(self.draw(game, least, most))
            .or(self.resignation(game, least, most))
            .or(is_too_long.then_some(Termination::MoveLimit))
    }

    /// A mate that the fifty-move rule might prevent is played on until it is sure.
    fn look_up(&self, position: &Position) -> Option<Termination> {
        let rule = self.rules.tables.filter(|rule| position.occupied().len() <= rule.pieces)?;
        let value = self.tables?.probe(position)?;
        let winner = match value {
            TableValue::Win(_) => Some(position.side_to_move()),
            TableValue::Draw => None,
            TableValue::Loss(_) => Some(!position.side_to_move()),
        };
        let is_sure = rule.ignores_fifty_moves || value.is_safe_in(position);
        (is_sure && if winner.is_some() { rule.ends_wins } else { rule.ends_draws })
            .then_some(Termination::Tables { winner })
    }

    fn draw(&mut self, game: &Game, least: i64, most: i64) -> Option<Termination> {
        let rule = self.rules.draw?;
        if game.position().halfmove_clock() == 0 {
            self.level_plies = 0;
        }
        extend_run(&mut self.level_plies, least >= (-rule.score).into() && most <= rule.score.into());
        let is_due = game.moves().len() / 2 >= rule.after_moves as usize && self.level_plies / 2 >= rule.moves;
        is_due.then_some(Termination::Adjudicated { winner: None })
    }

    fn resignation(&mut self, game: &Game, least: i64, most: i64) -> Option<Termination> {
        let rule = self.rules.resign?;
        let opponent = game.position().side_to_move();
        let mover = (!opponent).index();
        extend_run(&mut self.losing_moves[mover], most <= (-rule.score).into());
        extend_run(&mut self.winning_moves[mover], least >= rule.score.into());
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
    fn verdict(rules: Adjudication, scores: [&str; 2]) -> Option<String> {
        let mut adjudicator = Adjudicator::new(rules, None);
        (1..=MOVES.len()).find_map(|plies| {
            let game = game_after("k4/5/5/4P/K4 w - - 0 30", &MOVES[..plies].join(" "));
            adjudicator
                .judge(&game, ReportedScore::of(scores[(plies - 1) % 2]))
                .map(|ending| format!("{plies} {ending}"))
        })
    }

    #[test]
    fn a_draw_needs_both_scores_and_starts_again_at_a_pawn_move() {
        let rules = |after_moves| Adjudication {
            draw: Some(DrawRule { after_moves, moves: 2, score: 10 }),
            ..Adjudication::default()
        };
        assert_eq!(verdict(rules(1), ["cp 10", "cp -10\ncp 5 lowerbound"]).unwrap(), "4 Draw by adjudication");
        assert_eq!(verdict(rules(3), ["cp 10", "cp -10"]).unwrap(), "8 Draw by adjudication");
        for doubt in ["cp -11", "", "cp 0\ncp -50 upperbound", "cp 0 lowerbound"] {
            assert_eq!(verdict(rules(1), ["cp 0", doubt]), None, "{doubt}");
        }
    }

    #[test]
    fn resigning_is_one_sided_unless_asked() {
        let rules = |needs_agreement| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, needs_agreement }),
            ..Adjudication::default()
        };
        for lost in ["cp -500", "mate -9", "cp -600 upperbound", "cp -900\ncp -800 lowerbound"] {
            assert_eq!(verdict(rules(false), [lost, ""]).unwrap(), "3 Black wins by adjudication", "{lost}");
        }
        for doubt in ["cp -499", "cp -600 lowerbound", "cp -600\ncp -90 lowerbound"] {
            assert_eq!(verdict(rules(false), [doubt, "cp 900"]), None, "{doubt}");
        }
        assert_eq!(verdict(rules(true), ["cp -500", "cp 499"]), None);
        assert_eq!(verdict(rules(true), ["cp -500", "cp 500"]).unwrap(), "5 Black wins by adjudication");
    }

    #[test]
    fn the_move_limit_counts_from_the_start_of_the_opening() {
        let rules = Adjudication { max_moves: Some(3), ..Adjudication::default() };
        assert_eq!(verdict(rules, [""; 2]).unwrap(), "6 Draw by adjudication: maximal game length");
    }

    #[test]
    fn the_tables_end_what_is_sure() {
        let (all, tables) = (
            TableRule { pieces: 4, ignores_fifty_moves: false, ends_wins: true, ends_draws: true },
            Tablebases::built_in(),
        );
        for (fen, rule, result) in [
            ("k4/5/2K2/5/4R w - - 97 60", all, Some("1-0")),
            ("k4/5/2K2/5/4R w - - 98 60", all, None),
            ("k4/5/2K2/5/4R w - - 98 60", TableRule { ignores_fifty_moves: true, ..all }, Some("1-0")),
            ("K4/5/2k2/5/4r w", all, Some("0-1")),
            ("K4/5/2k2/5/4r w", TableRule { ends_wins: false, ..all }, None),
            ("k4/5/5/5/KNN2 w", all, Some("1/2-1/2")),
            ("k4/5/5/5/KNN2 w", TableRule { ends_draws: false, ..all }, None),
            ("k4/5/5/5/KNN2 w", TableRule { pieces: 3, ..all }, None),
        ] {
            let adjudicator =
                Adjudicator::new(Adjudication { tables: Some(rule), ..Default::default() }, Some(&tables));
            let ending = adjudicator.look_up(&Position::from_fen(fen).unwrap());
            assert_eq!(ending.map(|ending| ending.result().to_string()).as_deref(), result, "{fen} {rule:?}");
        }
    }
}
