//! Answering a request from the tables.

use std::cmp::Reverse;
use std::time::Duration;

use super::line::best_play;
use super::memo::Memo;
use super::referee::Referee;
use super::verdict::Verdict;
use crate::player::{Choice, Line, Report, Request};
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

    /// Like [`Player::choose`](crate::player::Player::choose), but `None`, with nothing reported,
    /// unless the tables cover the position and every move from it.
    pub fn answer(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let root = request.game.position();
        self.tables.check_file_of(root);
        self.tables.probe(root)?;
        let mut referee = Referee::new(&self.tables, &mut self.memo, request);
        let mut verdicts = Vec::new();
        for played in request.root_moves() {
            verdicts.push(Verdict::new(referee.step(root, played).ok()?, &mut referee));
        }
        let shown = request.multi_pv.max(1).min(verdicts.len());
        let budget = request.budget();
        rank(&mut verdicts, shown, budget.target.min(budget.maximum / 2), &mut referee);

        if verdicts[..shown].iter().any(|verdict| !verdict.is_settled) {
            let note = "it is not settled how the fifty-move rule or a repetition changes the tables' mate";
            report(Report::Note(note.to_owned()));
        }
        let mut choice = None;
        for (rank, verdict) in (1..).zip(&verdicts[..shown]) {
            let has_proof = verdict.is_settled || verdict.mate.is_some();
            referee.allow(if has_proof { LINE_NODES } else { 0 }, budget.maximum / 4 * 3);
            let has_time = rank == 1 || !referee.is_past_deadline();
            let moves =
                if has_time { best_play(verdict, request.game, &mut referee) } else { vec![verdict.step.played] };
            let depth = moves.len() as u32;
            let (score, progress) = (verdict.score(), referee.progress());
            let line = Line { rank, depth, selective_depth: depth, score, moves, progress };
            choice.get_or_insert(line.choice());
            report(Report::Line(line));
        }
        choice
    }
}

/// Sorts the verdicts, best first, having settled those that may belong among the first `shown`.
fn rank(verdicts: &mut [Verdict], shown: usize, deadline: Duration, referee: &mut Referee) {
    for nodes in ROUNDS {
        verdicts.sort_by_key(|verdict| Reverse(verdict.standing()));
        for place in 0..verdicts.len() {
            let best_case = verdicts[place].best_case();
            let unbeatable = verdicts.iter().filter(|other| other.is_settled && other.standing() >= best_case).count();
            if !verdicts[place].is_settled && unbeatable < shown {
                referee.allow(nodes.min(RANKING_NODES.saturating_sub(referee.progress().nodes)), deadline);
                // An unfinished verdict gets more in the next round.
                let _ = verdicts[place].settle(referee);
            }
        }
    }
    verdicts.sort_by_key(|verdict| Reverse((verdict.standing(), verdict.is_settled)));
}
