//! Playing from the endgame tables: exact scores, whole lines, and the draws that tables leave out.

mod draw_rules;
mod standing;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::time::Duration;

use draw_rules::{DrawRules, Memo};
use standing::{RatedMove, best_play};

use crate::chess::Game;
use crate::engine::eval::WdlModel;
use crate::engine::player::{Choice, Control, Limits, Line, Player, Report, Request, king_capture};
use crate::tablebase::Tablebases;

/// The nodes that each move in doubt gets, round by round, so that a hard one cannot starve the rest.
const ROUNDS: [u64; 6] = [0, 1 << 6, 1 << 9, 1 << 12, 1 << 15, 1 << 19];
/// The nodes for all rounds together, which bounds a request that has no limit of time.
const RANKING_NODES: u64 = 1 << 21;
/// The nodes for following a proof to its mate.
const LINE_NODES: u64 = 1 << 18;

/// Chooses moves in the positions that the tables cover.
pub struct TablePlayer {
    tables: Tablebases,
    memo: Memo,
}

impl TablePlayer {
    pub fn new(tables: Tablebases) -> Self {
        Self { tables, memo: Memo::default() }
    }
}

impl Tablebases {
    /// A line for every legal move, best first, if the tables cover the position and every move from it.
    /// Unlike [`probe`](Self::probe), it takes the fifty-move rule and the game's repetitions into account.
    /// A mate that may or may not come in time has a score of 1,000 centipawns.
    ///
    /// ```
    /// # use pentachess::*;
    /// let game = Game::from_fen(Variant::Gardner, "k4/5/2K2/5/4R w - - 98 70")?;
    /// assert_eq!(Tablebases::built_in().rank_moves(&game).unwrap()[0].score, Score::Centipawns(0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn rank_moves(&self, game: &Game) -> Option<Vec<Line>> {
        self.probe(game.position())?;
        let request = Request { game, limits: &Limits::default(), control: &Control::start(), multi_pv: usize::MAX };
        let mut lines = Vec::new();
        TablePlayer::new(self.clone()).choose(&request, &mut |report| {
            if let Report::Line(line) = report {
                line.qualified(game, WdlModel::CERTAIN).join(&mut lines);
            }
        });
        Some(lines).filter(|lines| lines.len() == game.position().legal_moves().len())
    }
}

impl Player for TablePlayer {
    /// Answers only if the tables cover the position and every move from it.
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        self.tables.probe(request.game.position())?;
        king_capture::choose(request, report, |request, report| self.choose_safe_move(request, report))
    }

    fn new_game(&mut self) {
        self.memo = Memo::default();
    }
}

impl TablePlayer {
    fn choose_safe_move(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let root = request.game.position();
        let mut rules = DrawRules::new(&self.tables, &mut self.memo, request);
        let mut ratings = Vec::new();
        for played in request.root_moves() {
            ratings.push(RatedMove::new(rules.step(root, played).ok()?, &mut rules));
        }
        let shown = request.multi_pv.max(1).min(ratings.len());
        let allocation = request.time_allocation();
        rank(&mut ratings, shown, allocation.target.min(allocation.maximum / 2), &mut rules);

        if ratings[..shown].iter().any(|rated| !rated.is_settled) {
            let note = "it is not settled how the fifty-move rule or a repetition changes the tables' mate";
            report(Report::Note(note.to_owned()));
        }
        let mut choice = None;
        for (rank, rated) in (1..).zip(&ratings[..shown]) {
            let has_proof = rated.is_settled || rated.mate.is_some();
            rules.allow(if has_proof { LINE_NODES } else { 0 }, allocation.maximum / 4 * 3);
            let has_time = rank == 1 || !rules.is_past_deadline();
            let moves = if has_time { best_play(rated, request.game, &mut rules) } else { vec![rated.step.played] };
            let line = Line { rank, ..Line::new(moves.len() as u32, rated.score(), moves, rules.progress()) };
            choice.get_or_insert(line.choice());
            report(Report::Line(line));
        }
        choice
    }
}

/// Sorts the ratings, best first, having settled those that may belong among the first `shown`.
fn rank(ratings: &mut [RatedMove], shown: usize, deadline: Duration, rules: &mut DrawRules) {
    for nodes in ROUNDS {
        ratings.sort_by_key(|rated| Reverse(rated.standing()));
        for place in 0..ratings.len() {
            let best_case = ratings[place].best_case();
            let unbeatable = ratings.iter().filter(|other| other.is_settled && other.standing() >= best_case).count();
            if !ratings[place].is_settled && unbeatable < shown {
                rules.allow(nodes.min(RANKING_NODES.saturating_sub(rules.nodes)), deadline);
                // An unfinished rating gets more in the next round.
                let _ = ratings[place].settle(rules);
            }
        }
    }
    ratings.sort_by_key(|rated| Reverse((rated.standing(), rated.is_settled)));
}
