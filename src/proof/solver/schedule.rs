//! What to attempt, and on which threads.
//!
//! The work goes in rounds of doubling length. Each asks the guide who stands better, and shares its
//! time between that side's win and the draw. No attempt loses its work when its time ends.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{iter, mem};

use super::draw::Estimator;
use super::graph::{Graph, LOST};
use super::short_mates::ShortMates;
use super::win::WinProver;
use super::{Solver, SolverError, SolverProgress};
use crate::chess::{Color, Game, Position, Rules, with_rules};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::host::Host;
use crate::engine::player::{Control, Limits, Request, Score};
use crate::engine::search::Searcher;
use crate::proof::record::Record;
use crate::proof::{Certificate, Claim, GameValue};

pub const FIRST_ROUND: Duration = Duration::from_millis(250);
const LONGEST_ROUND: Duration = Duration::from_secs(64);
/// For the first question of a round: about a twentieth of its time.
const NODES_PER_MILLISECOND: u64 = 100;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// A lead in centipawns, and the parts of a round that go to the win from there on.
const WIN_SHARES: [(Value, u32); 5] = [(value::MAX_EVALUATION, PARTS), (300, 31), (250, 28), (170, 16), (70, 4)];
const PARTS: u32 = 32;
/// Decisions in one batch cannot build on each other, so it is a small part of the strategy.
const POSITIONS_PER_BATCH_PLACE: usize = 100;
const BATCH_PER_THREAD: usize = 128;
/// A lead that fades quickly makes even a short search prefer a fortress, whose strategy is small.
const FORTRESS_FADE: Value = 14;

/// The time for one attempt.
pub struct TimeSlice {
    control: Control,
    limits: Limits,
}

impl TimeSlice {
    pub fn new(host: &Arc<dyn Host>, length: Duration) -> Self {
        Self { limits: Limits::default().move_time(length), control: Control::new(Arc::clone(host), false) }
    }

    pub fn request<'a>(&'a self, game: &'a Game) -> Request<'a> {
        Request { game, limits: &self.limits, control: &self.control, multi_pv: 1 }
    }
}

impl Solver {
    /// Works for at most `time`, and calls `report` some times a second. A certificate has passed its
    /// [check](Certificate::check), which is not counted in the time. There is none if the time ran out or the host
    /// interrupted, and an error if more time would not help, as when the memory is full.
    pub fn run(
        &mut self,
        time: Option<Duration>,
        mut report: impl FnMut(SolverProgress),
    ) -> Result<Option<Certificate>, SolverError> {
        if let Some(proof) = self.proof_without_moves()? {
            return Ok(Some(proof));
        }
        let (run, time) = (Control::new(Arc::clone(&self.host), false), time.unwrap_or(Duration::MAX));
        let host = Arc::clone(&self.host);
        let time_slice = |length: Duration| TimeSlice::new(&host, length.min(time.saturating_sub(run.elapsed())));
        while run.elapsed() < time && !run.is_stopped() {
            if self.is_full() {
                return Err(SolverError("the proof has outgrown its memory".to_owned()));
            }
            let (leader, lead) = self.assess(&time_slice(self.round));
            let share = WIN_SHARES.iter().find(|&&(least, _)| lead >= least).map_or(0, |&(_, share)| share);
            // The guide overrates a fortress, and then it is the failures that tell.
            let share = if share < PARTS { share.div_ceil(1 << self.failed_wins.min(3)) } else { share };
            log::debug!("{leader} leads by {lead}; {:?}", self.progress());
            if share > 0 && self.attempt_win(leader, &time_slice(self.round * share / PARTS), &mut report) {
                return self.certify_win(leader).map(Some);
            }
            let rest = time_slice(self.round * (PARTS - share) / PARTS);
            let attacker = self.attacker;
            let mut defenders = [!leader, leader].into_iter().filter(|&side| Some(side) != attacker);
            if share < PARTS && defenders.all(|side| self.attempt_hold(side, &rest, &mut report)) {
                return self.certify_holds().map(Some);
            }
            self.round = (2 * self.round).min(LONGEST_ROUND);
        }
        Ok(None)
    }

    /// The certificate of a position that the rules or the tables settle.
    pub(super) fn proof_without_moves(&self) -> Result<Option<Certificate>, SolverError> {
        let tables = &self.leaves.tables;
        let bare = |value| Certificate::new(&self.game, Claim::Exact(value), iter::empty()).check(tables).ok();
        let proof = [GameValue::Win, GameValue::Draw, GameValue::Loss].into_iter().find_map(bare);
        if proof.is_none() && tables.rank_moves(&self.game).is_some_and(|lines| lines[0].score == Score::Centipawns(0))
        {
            let rule = self.game.variant().board().no_progress().reason();
            return Err(SolverError(format!("only the {rule} draws this, and no closed set can show that")));
        }
        Ok(proof)
    }

    pub(super) fn certify_win(&self, side: Color) -> Result<Certificate, SolverError> {
        let value = if side == self.game.position().side_to_move() { GameValue::Win } else { GameValue::Loss };
        self.certify(Claim::Exact(value), self.wins.records().collect())
    }

    pub(super) fn certify_holds(&self) -> Result<Certificate, SolverError> {
        let claim = match self.attacker {
            None => Claim::Exact(GameValue::Draw),
            Some(side) if side == self.game.position().side_to_move() => Claim::NoWin,
            Some(_) => Claim::NoLoss,
        };
        self.certify(claim, self.holds.iter().flat_map(Graph::records).collect())
    }

    /// The parts that it rests on are taken on trust.
    fn certify(&self, claim: Claim, mut records: Vec<Record>) -> Result<Certificate, SolverError> {
        if self.leaves.library.len() > 0 {
            records.extend(self.references(&records, matches!(claim, Claim::Exact(GameValue::Win | GameValue::Loss))));
        }
        let mut certificate = Certificate::new(&self.game, claim, records.into_iter());
        let checked = certificate.play_out(certificate.tasks(), &self.leaves.tables, |_, _| true);
        checked.map_err(|fault| SolverError(format!("the checker refused the proof: {fault}")))?;
        certificate.name_parts(|part| self.leaves.library.names[part].clone());
        Ok(certificate)
    }

    /// A record for each position of the library that the root or one of `records` leads to.
    fn references(&self, records: &[Record], must_win: bool) -> Vec<Record> {
        let (root, board) = (*self.game.position(), self.game.variant().board());
        let after_move =
            |record: &Record| record.position(board).and_then(|from| Some(from.after(record.move_in(&from)?)));
        let replies = |from: Position| from.legal_moves().into_iter().map(move |reply| from.after(reply));
        let reference = |position: Position| {
            let lemma = self.leaves.library.get(&position)?;
            let serves = !must_win || lemma.wins_until.is_some() && self.wins.idle(&position).is_none();
            lemma.part.filter(|_| serves).map(|part| Record::of(&position).resting_on(part as usize))
        };
        records
            .iter()
            .filter_map(after_move)
            .chain([root])
            .flat_map(replies)
            .chain([root])
            .filter_map(reference)
            .collect()
    }

    /// The side that stands better, and by how much. A side that has proved it cannot lose is not behind.
    pub(super) fn assess(&mut self, time_slice: &TimeSlice) -> (Color, Value) {
        let (root, nodes) = (self.game.position(), self.round.as_millis() as u64 * NODES_PER_MILLISECOND);
        let best = with_rules!(root.board(), R => self.guides[0].as_guide(&time_slice.request(&self.game), |guide| {
            guide.look_at(&root.on::<R>());
            guide.best_of(&root.on::<R>().safe_moves(), |_, value, spent| spent >= nodes || value::is_decisive(value))
        }));
        let for_mover = best.map_or(0, |(_, value)| value);
        let lead_of = |side: Color| {
            let defence = &self.holds[(!side).index()];
            let guessed = if side == root.side_to_move() { for_mover } else { -for_mover };
            match defence.danger() {
                LOST => value::INFINITE,
                _ if defence.is_closed() => 0,
                danger => guessed.max(danger.into()),
            }
        };
        let [white, black] = Color::ALL.map(lead_of);
        if white > black { (Color::White, white) } else { (Color::Black, black) }
    }

    fn attempt_win(&mut self, side: Color, time_slice: &TimeSlice, report: &mut impl FnMut(SolverProgress)) -> bool {
        let mut guides = mem::take(&mut self.guides);
        let (request, wins, leaves, effort) =
            (time_slice.request(&self.game), &self.wins, &self.leaves, self.failed_wins);
        let attempt = self.pool.scope(|scope| {
            let (sender, attempts) = mpsc::channel();
            for searcher in &mut guides {
                let sender = sender.clone();
                scope.spawn(move |_| {
                    let root = request.game.position();
                    let attempt = with_rules!(root.board(), R => searcher.as_guide(&request, |guide| {
                        WinProver::new(side, wins, leaves, guide, effort).prove(&root.on::<R>())
                    }));
                    let _ = sender.send(attempt);
                });
            }
            drop(sender);
            let first = loop {
                match attempts.recv_timeout(REPORT_INTERVAL) {
                    Err(mpsc::RecvTimeoutError::Timeout) if self.is_full() => break None,
                    Err(mpsc::RecvTimeoutError::Timeout) => report(self.progress()),
                    received => break received.ok().and_then(Result::ok),
                }
            };
            time_slice.control.stop();
            first
        });
        self.guides = guides;
        self.failed_wins += u32::from(attempt == Some(None));
        attempt.flatten().is_some()
    }

    /// The threads decide a batch of open positions, and then the graph takes in their decisions.
    pub(super) fn decide(&mut self, side: Color, batch: &[u32], extra_depth: Depth, time_slice: &TimeSlice) {
        with_rules!(self.game.variant().board(), R => self.decide_on::<R>(side, batch, extra_depth, time_slice));
    }

    fn decide_on<R: Rules>(&mut self, side: Color, batch: &[u32], extra_depth: Depth, time_slice: &TimeSlice) {
        let (request, graph) = (time_slice.request(&self.game), &mut self.holds[side.index()]);
        let (leaves, cache, taken) = (&self.leaves, &self.work_cache, AtomicUsize::new(0));
        let work = |searcher: &mut Searcher| {
            searcher.as_guide::<R, _>(&request, |guide| {
                guide.set_fade(FORTRESS_FADE);
                let mut estimator = Estimator { side, leaves, graph, cache, guide, short_mates: ShortMates::new() };
                let numbers = iter::from_fn(|| batch.get(taken.fetch_add(1, Relaxed)));
                Vec::from_iter(numbers.map_while(|&number| Some((number, estimator.choose(number, extra_depth).ok()?))))
            })
        };
        let decisions = self.pool.map(self.guides.iter_mut().take(batch.len()), work);
        decisions.into_iter().flatten().for_each(|(number, decision)| graph.decide(number, decision));
    }

    /// The most dangerous open positions, as many as can be decided side by side.
    pub(super) fn next_batch(&mut self, side: Color) -> Vec<u32> {
        let graph = &mut self.holds[side.index()];
        graph.take_open((graph.live() / POSITIONS_PER_BATCH_PLACE).clamp(1, BATCH_PER_THREAD * self.guides.len()))
    }

    fn attempt_hold(&mut self, side: Color, time_slice: &TimeSlice, report: &mut impl FnMut(SolverProgress)) -> bool {
        let mut next_report = REPORT_INTERVAL;
        loop {
            let batch = self.next_batch(side);
            if batch.is_empty() {
                return self.holds[side.index()].is_closed();
            }
            self.decide(side, &batch, 0, time_slice);
            let is_time_up = time_slice.request(&self.game).must_stop(0);
            if is_time_up || time_slice.control.elapsed() >= next_report {
                next_report += REPORT_INTERVAL;
                report(self.progress());
                if is_time_up || self.is_full() {
                    self.holds[side.index()].survey();
                    return false;
                }
            }
        }
    }
}
