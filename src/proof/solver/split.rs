//! The top of a split proof: it chooses the first moves, and leaves the positions beyond them to jobs.
//!
//! It is run again whenever jobs have ended. What they proved is then in its library, so their positions are leaves,
//! and a move to one that went the wrong way is taken back like any other.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use super::schedule::TimeSlice;
use super::win::{Outlook, WinProver};
use super::{Checkpoint, Solver, SolverError};
use crate::chess::{AnyBoard, Color, Game, Position, PositionOn, Variant};
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Aborted;
use crate::proof::record::Record;
use crate::proof::{Certificate, Claim, GameValue};

/// With such a lead in centipawns, the top tries for the win before the draw.
const WINNING_LEAD: Value = 250;
/// Whole jobs depend on the top's moves, so it looks further than they do.
const EXTRA_DEPTH: Depth = 4;
const ASSESSMENT: Duration = Duration::from_secs(8);
/// A win's top may stay small however deep it goes, as when every move checks.
const MAX_WIN_DEPTH: u32 = 20;

/// A claim to prove or refute: that the side to move wins, or that it does not lose. It prints as the claim and the FEN.
#[derive(Clone, Copy)]
pub struct Job {
    pub position: Position,
    must_win: bool,
}

impl Job {
    pub fn parse(variant: Variant, text: &str) -> Result<Self, String> {
        let (word, fen) = text.trim().split_once(' ').unwrap_or_default();
        let must_win = match Claim::named(word) {
            Some(Claim::Exact(GameValue::Win)) => true,
            Some(Claim::NoLoss) => false,
            _ => return Err("a job is a line that `solve --split` printed: win or no-loss, and a FEN".to_owned()),
        };
        let game = Game::from_fen(variant, fen).map_err(|error| error.to_string())?;
        Ok(Self { position: *game.position(), must_win })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let claim = if self.must_win { Claim::Exact(GameValue::Win) } else { Claim::NoLoss };
        write!(f, "{claim} {} {} 1", self.position.epd(), self.position.halfmove_clock())
    }
}

pub enum Split {
    /// Its own moves have passed the checker, and its parts have not.
    Proved(Box<Certificate>),
    /// Those with the fewest men come first, as the others may rest on them.
    Waiting(Vec<Job>),
    Interrupted,
}

impl Solver {
    /// Makes its runs settle only the claim of a job, which has its position. Any checkpoint comes first.
    pub(crate) fn take_job(&mut self, job: Job) {
        let mover = job.position.side_to_move();
        self.attacker = Some(if job.must_win { mover } else { !mover });
        self.reopen_loose_wins();
    }

    /// A win in a checkpoint may rest on a part that has since gone, or that did not fit in this run's library.
    fn reopen_loose_wins(&self) {
        let (board, leaves) = (self.game.variant().board(), &self.leaves);
        let is_settled = |position: &PositionOn<AnyBoard>| leaves.settled(position, Color::White).is_some();
        let is_won = |position: PositionOn<AnyBoard>| {
            self.wins.idle(&position).is_some()
                || is_settled(&position)
                || leaves.library.get(&position).is_some_and(|lemma| lemma.wins_until.is_some())
        };
        let loose = |record: Record| {
            let position = record.position(board)?.on::<AnyBoard>();
            let mv = self.wins.idle(&position).and(record.move_in(&position))?;
            let next = position.after(mv);
            let holds = is_settled(&next) || next.safe_moves().iter().all(|&reply| is_won(next.after(reply)));
            (!holds).then_some((position, mv))
        };
        while self.wins.records().filter_map(loose).map(|(position, mv)| self.wins.reopen(&position, mv)).count() > 0 {}
    }

    /// Takes in how dangerous an unfinished job has found its position.
    pub(crate) fn heed(&mut self, job: &Checkpoint) {
        if job.game.variant().board() == self.game.variant().board() {
            self.holds[job.game.position().side_to_move().index()].warn(job.game.position(), job.danger);
        }
    }

    /// Chooses moves until the top has about `size`, and any more that take the place of refuted ones.
    pub(crate) fn split(&mut self, size: usize) -> Result<Split, SolverError> {
        if let Some(proof) = self.proof_without_moves()? {
            return Ok(Split::Proved(proof.into()));
        }
        self.reopen_loose_wins();
        let time_slice = &TimeSlice::new(&self.host, Duration::from_secs(u32::MAX.into()));
        self.round = ASSESSMENT;
        let (leader, lead) = self.assess(time_slice);
        // The top keeps to a win that it has begun, as its jobs are at work on it.
        let tries_win = lead >= WINNING_LEAD || self.wins.count_under_way() > 0;
        let mut attempt = || -> Result<_, Aborted> {
            if tries_win && let Some(split) = self.split_win(leader, size, time_slice)? {
                return Ok(split);
            }
            let mut jobs = Vec::new();
            for side in Color::ALL {
                match self.split_hold(side, size.div_ceil(2), time_slice)? {
                    Some(open) => jobs.extend(open.into_iter().map(|position| Job { position, must_win: false })),
                    None => return Ok(self.split_win(!side, size, time_slice)?.unwrap_or_else(|| Err(dead_end(side)))),
                }
            }
            Ok(if jobs.is_empty() { self.certify_holds().map(Box::new).map(Split::Proved) } else { Ok(waiting(jobs)) })
        };
        attempt().unwrap_or(Ok(Split::Interrupted))
    }

    /// `None` if it finds no win.
    fn split_win(
        &mut self,
        side: Color,
        size: usize,
        time_slice: &TimeSlice,
    ) -> Result<Option<Result<Split, SolverError>>, Aborted> {
        let (request, root) = (time_slice.request(&self.game), self.game.position().on::<AnyBoard>());
        let mut jobs = Vec::new();
        let outlook = self.guides[0].as_guide(&request, |guide| {
            let mut prover = WinProver::new(side, &self.wins, &self.leaves, guide, 0);
            let mut outlook = prover.split(&root, 1, &mut jobs)?;
            for depth in 2..=MAX_WIN_DEPTH {
                // The next level has a move for each of today's jobs.
                if outlook == Outlook::Open && self.wins.len() + jobs.len() <= size {
                    jobs.clear();
                    outlook = prover.split(&root, depth, &mut jobs)?;
                }
            }
            Ok(outlook)
        })?;
        Ok(match outlook {
            Outlook::Won(_) => Some(self.certify_win(side).map(Box::new).map(Split::Proved)),
            Outlook::Open => {
                Some(Ok(waiting(jobs.into_iter().map(|position| Job { position, must_win: true }).collect())))
            }
            Outlook::Failed => None,
        })
    }

    /// The positions that are left open. `None` if the side has lost.
    fn split_hold(
        &mut self,
        side: Color,
        size: usize,
        time_slice: &TimeSlice,
    ) -> Result<Option<Vec<Position>>, Aborted> {
        loop {
            let graph = &mut self.holds[side.index()];
            graph.survey();
            if graph.is_lost() {
                return Ok(None);
            }
            let mut batch = Vec::from_iter(graph.frontier().filter(|&number| graph.node(number).failures > 0));
            if batch.is_empty() && (graph.open() == 0 || graph.records().count() >= size) {
                return Ok(Some(graph.frontier().map(|number| graph.position(number)).collect()));
            }
            if batch.is_empty() {
                batch = self.next_batch(side);
            }
            self.decide(side, &batch, EXTRA_DEPTH, time_slice);
            if time_slice.request(&self.game).must_stop(0) {
                return Err(Aborted);
            }
        }
    }
}

fn waiting(mut jobs: Vec<Job>) -> Split {
    let mut seen = BTreeSet::new();
    jobs.retain(|job| seen.insert((job.position.key(), job.position.halfmove_clock())));
    jobs.sort_by_key(|job| (job.position.occupied().len(), job.position.key()));
    Split::Waiting(jobs)
}

fn dead_end(side: Color) -> SolverError {
    SolverError(format!("{side} has no draw but by the halfmove clock, and the top finds no win for {}", !side))
}
