//! Proving a win, depth first, with the guide's move at every turn.
//!
//! The guide first looks only briefly. Whenever the proof below a move has grown fourfold, it searches
//! four times as long for a better move. So its time goes where a better move saves most.

use super::leaf::{Leaves, mate_deadline};
use super::proved::{ReversiblePlies, Wins, before};
use super::short_mates::ShortMates;
use crate::chess::{Color, Move, MoveList, Position, PositionOn, Rules};
use crate::engine::eval::{Value, value};
use crate::engine::player::Aborted;
use crate::engine::search::Guide;
use crate::tablebase::TableValue;

/// The guide's nodes for a move at level 0, and how many more moves its proof may ask for before the next level.
const FIRST_NODES: u64 = 64;
const FIRST_ALLOWANCE: u64 = 6;
/// A long search counts as several moves. Otherwise a fortress, where all searches are long, is never reconsidered.
const NODES_PER_WORK: u64 = 1000;
const MAX_LEVEL: u16 = 12;
/// By how much a move must be better to be worth a new start: in centipawns, or in plies to mate.
const SWITCH_MARGIN: Value = 80;
const MATE_SWITCH_MARGIN: Value = 4;
/// A move that the guide rates lower is not worth a try.
const LEAST_HOPE: Value = 60;
/// A lower value doubles a search for each step that it falls short, as a win is often only a little deeper.
const CLEAR_LEAD: Value = 660;
const DOUBT_STEP: Value = 60;
/// Past this it is cheaper to take back the last move, as when it has let the defender play for stalemate.
const MOST_DOUBLINGS_BEYOND_PROMISE: u32 = 7;
/// From here on, a mate after a quiet move is likely enough to look for.
const CRUSHING_LEAD: Value = 700;
/// The moves that are tried in one position before the one that led to it is given up.
const TRIES: u32 = 3;
/// A strategy that drifts needs a deeper look, so its searches double with so many plies on the halfmove clock.
const IDLE_PLIES_TO_DOUBLE: u32 = 4;
/// The guide's nodes for a move at the top of a split proof, on which whole jobs depend.
const SPLIT_NODES: u64 = 100_000;
/// Keeps the recursion within a thread's stack.
const MAX_PATH: usize = 600;

/// `None` if no win was found. It is also aborted when a move on the path is to be reconsidered.
type Attempt = Result<Option<ReversiblePlies>, Aborted>;

#[derive(Clone, Copy)]
struct Plan {
    mv: Move,
    value: Value,
    level: u16,
}

/// What the guide said of the prover's last move.
#[derive(Clone, Copy)]
struct Expectation {
    value: Value,
    level: u16,
}

/// One thread's walk down the proof. All threads start at the root, and leave for last what another is inside.
pub struct WinProver<'a, 'g, R> {
    side: Color,
    wins: &'a Wins,
    leaves: &'a Leaves,
    guide: &'a mut Guide<'g, R>,
    short_mates: ShortMates<R>,
    /// Each doubles every first look.
    earlier_failures: u32,
    /// Hash keys, from the root on.
    path: Vec<u64>,
    /// How many moves this thread has asked the guide for.
    work: u64,
    /// The work at which some move on the path is to be reconsidered.
    allowance: u64,
}

impl<'a, 'g, R: Rules> WinProver<'a, 'g, R> {
    pub fn new(side: Color, wins: &'a Wins, leaves: &'a Leaves, guide: &'a mut Guide<'g, R>, failures: u32) -> Self {
        let (short_mates, path) = (ShortMates::new(), Vec::new());
        Self { side, wins, leaves, guide, short_mates, earlier_failures: failures, path, work: 0, allowance: u64::MAX }
    }

    pub fn prove(&mut self, root: &PositionOn<R>) -> Attempt {
        self.visit(root, Expectation { value: -value::INFINITE, level: MAX_LEVEL })
    }

    fn visit(&mut self, position: &PositionOn<R>, promised: Expectation) -> Attempt {
        if let Some(known) = self.known(position) {
            return Ok(known);
        }
        self.path.push(position.key());
        let attempt = if position.side_to_move() == self.side {
            self.find_move(position, promised)
        } else {
            self.answer_every_reply(position, promised)
        };
        self.path.pop();
        attempt
    }

    /// The result of a position that needs no search on this path.
    fn known(&self, position: &PositionOn<R>) -> Option<Option<ReversiblePlies>> {
        let (clock, deadline) = (position.halfmove_clock(), mate_deadline(position.board()));
        let fits = |idle: &ReversiblePlies| *idle <= deadline.saturating_sub(clock);
        match self.leaves.settled(position, self.side) {
            Some(TableValue::Win(plies)) if fits(&plies) => return Some(Some(plies)),
            Some(TableValue::Draw | TableValue::Loss(_)) => return Some(None),
            _ => {}
        }
        if position.side_to_move() == self.side
            && let Some(idle) = self.wins.idle(position).filter(fits)
        {
            return Some(Some(idle));
        }
        if let Some(lemma) = self.leaves.library.get(position) {
            let latest = lemma.wins_until.map(u32::from).filter(|&latest| latest >= clock);
            match position.side_to_move() == self.side {
                true if lemma.cannot_win => return Some(None),
                true if latest.is_some() => return Some(latest.map(|latest| deadline.saturating_sub(latest))),
                false if lemma.part.is_some() => return Some(None),
                _ => {}
            }
        }
        let is_repetition = self.path.iter().rev().take(clock as usize).any(|&key| key == position.key());
        (is_repetition || clock >= deadline || self.path.len() >= MAX_PATH).then_some(None)
    }

    fn answer_every_reply(&mut self, position: &PositionOn<R>, promised: Expectation) -> Attempt {
        let (mut idle, mut replies) = (0, position.safe_moves().to_vec());
        for turn in 0.. {
            let Some(&reply) = replies.get(turn) else { break };
            let next = position.after(reply);
            if self.wins.under_way(&next).is_some() && !replies[..turn].contains(&reply) {
                replies.push(reply);
                continue;
            }
            let Some(after) = self.visit(&next, promised)? else { return Ok(None) };
            idle = idle.max(before(&next, after));
        }
        Ok(Some(idle))
    }

    fn find_move(&mut self, position: &PositionOn<R>, promised: Expectation) -> Attempt {
        if let Some(idle) = self.short_mates.prove(position, self.wins) {
            return Ok(Some(idle));
        }
        let mut moves = MoveList::new();
        for mv in position.safe_moves() {
            let next = position.after(mv);
            match self.known(&next).or_else(|| self.known_replies(&next).map(Some)) {
                Some(Some(after)) => return Ok(Some(self.finish(position, mv, after))),
                Some(None) => {}
                None => moves.push(mv),
            }
        }
        if promised.value >= CRUSHING_LEAD
            && let Some(idle) = self.short_mates.prove_after_one_of(&moves, position, self.wins)
        {
            return Ok(Some(idle));
        }
        self.guide.check_time()?;
        if self.work >= self.allowance {
            return Err(Aborted);
        }
        for failures in 0..TRIES.min(moves.len() as u32) {
            let mut plan = match self.wins.under_way(position).filter(|(mv, _)| moves.contains(mv)) {
                Some((mv, level)) => Plan { mv, value: LEAST_HOPE, level },
                None => self.first_look(position, &moves, promised, failures)?,
            };
            if let Some(after) = self.follow(position, &moves, &mut plan)? {
                return Ok(Some(self.finish(position, plan.mv, after)));
            }
            if plan.value < LEAST_HOPE {
                break;
            }
            moves.retain(|&other| other != plan.mv);
        }
        self.wins.abandon(position);
        Ok(None)
    }

    fn finish(&self, position: &PositionOn<R>, mv: Move, after: ReversiblePlies) -> ReversiblePlies {
        let idle = before(&position.after(mv), after);
        self.wins.finish(position, mv, idle);
        idle
    }

    /// Finds a move that only transposes into what is proved.
    fn known_replies(&self, position: &PositionOn<R>) -> Option<ReversiblePlies> {
        position.safe_moves().iter().try_fold(0, |idle: ReversiblePlies, &reply| {
            let next = position.after(reply);
            Some(idle.max(before(&next, self.known(&next)??)))
        })
    }

    /// Proves the position after the plan's move, and revises the plan as that proof grows.
    fn follow(&mut self, position: &PositionOn<R>, moves: &[Move], plan: &mut Plan) -> Attempt {
        while plan.value >= LEAST_HOPE {
            self.wins.begin(position, plan.mv, plan.level);
            let own = if plan.level < MAX_LEVEL { self.work + (FIRST_ALLOWANCE << (2 * plan.level)) } else { u64::MAX };
            let outer = self.allowance;
            self.allowance = outer.min(own);
            let attempt = self.visit(&position.after(plan.mv), Expectation { value: plan.value, level: plan.level });
            self.allowance = outer;
            if attempt.is_ok() || !(own..outer).contains(&self.work) {
                return attempt;
            }
            *plan = self.reconsider(position, moves, *plan)?;
        }
        Ok(None)
    }

    fn first_look(
        &mut self,
        position: &PositionOn<R>,
        moves: &[Move],
        promised: Expectation,
        failures: u32,
    ) -> Result<Plan, Aborted> {
        let doublings = self.earlier_failures + 2 * failures + position.halfmove_clock() / IDLE_PLIES_TO_DOUBLE;
        let (most, mut spent) = (2 * u32::from(promised.level) + MOST_DOUBLINGS_BEYOND_PROMISE, 0);
        self.guide.look_at(position);
        let (mv, value) = self.guide.best_of(moves, |_, value, nodes| {
            spent = nodes;
            // A mate that is no nearer than the last may go round in circles.
            nodes >= FIRST_NODES << (doublings.min(12) + doubt(value)).min(most)
                || value::is_win(value) && value > promised.value
                || value::is_loss(value)
        })?;
        self.work += 1 + spent / NODES_PER_WORK;
        Ok(Plan { mv, value, level: ((spent / FIRST_NODES).max(1).ilog2() / 2) as u16 })
    }

    fn reconsider(&mut self, position: &PositionOn<R>, moves: &[Move], plan: Plan) -> Result<Plan, Aborted> {
        let (level, mut reached) = (plan.level + 1, 0);
        self.guide.look_at(position);
        let (mv, value) = self.guide.best_of(moves, |depth, value, nodes| {
            reached = depth;
            nodes >= FIRST_NODES << (2 * u32::from(level)).max(doubt(value))
        })?;
        let least = value - if value::is_win(value) { MATE_SWITCH_MARGIN } else { SWITCH_MARGIN };
        let is_kept = mv != plan.mv
            && least >= LEAST_HOPE
            && self.guide.value_of(plan.mv, reached - 1, least - 1..least)? >= least;
        Ok(if is_kept { Plan { mv: plan.mv, value: least, level } } else { Plan { mv, value, level } })
    }
}

/// How the top of a split win stands at a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Won(ReversiblePlies),
    /// It waits for jobs.
    Open,
    Failed,
}

impl<R: Rules> WinProver<'_, '_, R> {
    /// Follows the moves that were chosen before, and chooses one in each position that `depth` more moves reach. The
    /// positions beyond go to `jobs`. A move to a position that is known not to be won gives way to another.
    pub fn split(
        &mut self,
        position: &PositionOn<R>,
        depth: u32,
        jobs: &mut Vec<Position>,
    ) -> Result<Outlook, Aborted> {
        if let Some(known) = self.known(position) {
            return Ok(known.map_or(Outlook::Failed, Outlook::Won));
        }
        self.path.push(position.key());
        let outlook = if position.side_to_move() == self.side {
            self.split_move(position, depth, jobs)
        } else {
            self.split_replies(position, depth, jobs)
        };
        self.path.pop();
        outlook
    }

    fn split_replies(
        &mut self,
        position: &PositionOn<R>,
        depth: u32,
        jobs: &mut Vec<Position>,
    ) -> Result<Outlook, Aborted> {
        let mut outlook = Outlook::Won(0);
        for reply in position.safe_moves() {
            let next = position.after(reply);
            outlook = match (outlook, self.split(&next, depth, jobs)?) {
                (_, Outlook::Failed) => return Ok(Outlook::Failed),
                (Outlook::Won(idle), Outlook::Won(after)) => Outlook::Won(idle.max(before(&next, after))),
                _ => Outlook::Open,
            };
        }
        Ok(outlook)
    }

    fn split_move(
        &mut self,
        position: &PositionOn<R>,
        depth: u32,
        jobs: &mut Vec<Position>,
    ) -> Result<Outlook, Aborted> {
        let mut chosen = self.wins.under_way(position).map(|(mv, _)| mv);
        if let Some(idle) = self.short_mates.prove(position, self.wins) {
            return Ok(Outlook::Won(idle));
        }
        if chosen.is_none() && depth == 0 {
            jobs.push(**position);
            return Ok(Outlook::Open);
        }
        let (mut moves, earlier_jobs) = (position.safe_moves(), jobs.len());
        while !moves.is_empty() {
            self.guide.look_at(position);
            let (mv, value) = match chosen.take() {
                Some(mv) => (mv, LEAST_HOPE),
                None => {
                    self.guide.best_of(&moves, |_, value, nodes| nodes >= SPLIT_NODES || value::is_decisive(value))?
                }
            };
            if value < LEAST_HOPE {
                break;
            }
            self.wins.begin(position, mv, MAX_LEVEL);
            match self.split(&position.after(mv), depth.saturating_sub(1), jobs)? {
                Outlook::Won(after) => return Ok(Outlook::Won(self.finish(position, mv, after))),
                Outlook::Open => return Ok(Outlook::Open),
                Outlook::Failed => jobs.truncate(earlier_jobs),
            }
            moves.retain(|&other| other != mv);
        }
        self.wins.abandon(position);
        Ok(Outlook::Failed)
    }
}

fn doubt(value: Value) -> u32 {
    ((CLEAR_LEAD - value.clamp(LEAST_HOPE, CLEAR_LEAD)) / DOUBT_STEP) as u32
}
