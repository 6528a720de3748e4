//! One node of the alpha-beta search.

use arrayvec::ArrayVec;

use super::Depth;
use super::hash_table::{Bound, Entry};
use super::picker::{MoveBuffer, MovePicker, Ranked, is_quiet};
use super::selectivity::Extension;
use super::worker::{Searched, Worker};
use crate::chess::{Game, Move, Position, PositionOn, Rules};
use crate::eval::{Evaluator, Value, value};

/// What a node is asked to find out.
#[derive(Clone, Copy)]
pub struct Task {
    pub alpha: Value,
    pub beta: Value,
    pub depth: Depth,
    pub ply: usize,
    /// Whether some move is expected to reach `beta`.
    pub expects_cutoff: bool,
}

impl Task {
    /// Asks the next ply for its exact value, if that lies inside this window.
    pub fn child(self, depth: Depth) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cutoff: false }
    }

    /// Asks the next ply only whether the move that led to it beats `alpha`.
    pub fn scout(self, depth: Depth, expects_cutoff: bool) -> Self {
        Self { alpha: -self.alpha - 1, expects_cutoff, ..self.child(depth) }
    }
}

/// What is known about a node before its moves are tried.
pub struct Node<'a, R> {
    pub position: &'a PositionOn<R>,
    pub task: Task,
    pub hashed: Option<Entry>,
    /// None in check.
    pub evaluation: Option<Value>,
    /// Whether the evaluation is better than on this side's last move.
    pub improving: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub legal: Move,
    /// 1 for the node's first move.
    pub number: usize,
    pub is_quiet: bool,
    /// How well a quiet move has done before.
    pub history: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new(position: &Position, ranked: Ranked, number: usize) -> Self {
        let is_quiet = is_quiet(position, ranked.legal());
        Self { legal: ranked.legal(), number, is_quiet, history: i32::from(is_quiet) * ranked.rank() }
    }
}

/// The moves that were searched before the best and failed. Only so many are remembered.
pub type Failures = ArrayVec<Move, 32>;

/// Near the fifty-move limit a stored value may come from a line that no longer fits.
const LAST_CLOCK_FOR_HASH_CUTOFF: u32 = Game::FIFTY_MOVE_PLIES - 10;

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// The value of `position`, or a bound beyond the window. `PRINCIPAL` nodes have an open window.
    #[inline(always)]
    pub fn search<const PRINCIPAL: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        if task.depth <= 0 {
            self.quiesce::<PRINCIPAL>(position, Task { depth: 0, ..task })
        } else {
            self.call_search_node::<PRINCIPAL>(position, task)
        }
    }

    /// The one real call of each node. All that it uses is inlined here, so as to be compiled for
    /// the processor's best instructions.
    #[inline(never)]
    fn call_search_node<const PRINCIPAL: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        E::with_best_instructions(
            #[inline(always)]
            || self.search_node::<PRINCIPAL>(position, task),
        )
    }

    #[inline(always)]
    fn search_node<const PRINCIPAL: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        if let Some(value) = self.arrive::<PRINCIPAL>(position, task.depth, task.ply)? {
            return Ok(value);
        }
        if let Some(value) = mate_distance_bound(task) {
            return Ok(value);
        }
        // The evaluation fills the time that the hash entry takes to arrive from memory.
        let evaluation = self.evaluation_unless_in_check(position, task.ply);
        let hashed = self.probe_hash(position, task.depth, task.ply);
        if !PRINCIPAL && let Some(value) = hash_cutoff(position, hashed, task.depth, task.beta) {
            return Ok(value);
        }
        let node = self.describe(position, task, hashed, evaluation);
        if !PRINCIPAL && let Some(value) = self.reverse_futility_cutoff(&node) {
            return Ok(value);
        }
        self.search_moves::<PRINCIPAL>(&node)
    }

    /// The hash entry, unless a move is being left out, which makes this another position.
    #[inline(always)]
    pub fn probe_hash(&self, position: &PositionOn<R>, depth: Depth, ply: usize) -> Option<Entry> {
        let entry = self.hash.probe(position.key(), depth, ply)?;
        self.frames[ply].excluded.is_none().then(|| without_overdue_mate(entry, position.halfmove_clock(), ply))
    }

    #[inline(always)]
    pub fn describe<'a>(
        &mut self,
        position: &'a PositionOn<R>,
        task: Task,
        hashed: Option<Entry>,
        evaluation: Option<Value>,
    ) -> Node<'a, R> {
        let before = task.ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        self.frames[task.ply].evaluation = evaluation;
        Node { position, task, hashed, evaluation, improving: evaluation > before }
    }

    #[inline(always)]
    fn search_moves<const PRINCIPAL: bool>(&mut self, node: &Node<R>) -> Searched {
        let (position, mut task) = (node.position, node.task);
        let excluded = self.frames[task.ply].excluded;
        let around = self.surroundings(position, task.ply);
        let mut moves = MoveBuffer::new();
        let mut picker = MovePicker::new(&mut moves, node.hashed.and_then(|entry| entry.best));
        let (mut best_value, mut best_move, mut failures) = (-value::INFINITE, None, Failures::new());
        let mut division = self.member.divide(position, task);
        let mut number = 0;

        while let Some(candidate) = division.next(
            #[inline(always)]
            || {
                let ranked = picker.next_except(excluded, position, &around, self.history)?;
                number += 1;
                Some(Candidate::new(position, ranked, number))
            },
        ) {
            let legal = candidate.legal;
            let extension = match self.extension_for::<PRINCIPAL>(node, legal)? {
                Extension::Plies(plies) => plies,
                Extension::OthersCutOff(value) => return Ok(value),
            };
            let value = self.share_move::<PRINCIPAL>(&division, node, task, candidate, extension)?;
            best_value = best_value.max(value);
            if value <= task.alpha {
                let _ = failures.try_push(legal);
                continue;
            }
            (task.alpha, best_move) = (value, Some(legal));
            if PRINCIPAL {
                self.extend_variation(task.ply, legal);
            }
            if value >= task.beta {
                self.learn_from_cutoff(node, &around, legal, &failures);
                break;
            }
        }

        if excluded.is_some() {
            return Ok(if number == 0 { task.alpha } else { best_value });
        }
        if number == 0 {
            return Ok(if position.in_check() { value::mated_at(task.ply) } else { value::DRAW });
        }
        let bound = Bound::of(best_value, node.task.alpha, task.beta);
        let result = Entry { best: best_move, value: best_value, depth: task.depth, bound };
        self.hash.store(position.key(), task.ply, result);
        Ok(best_value)
    }

    /// Searches a later move cheaply first, and in full only while it keeps beating `alpha`.
    #[inline(always)]
    pub fn search_move<const PRINCIPAL: bool>(
        &mut self,
        node: &Node<R>,
        task: Task,
        candidate: Candidate,
        extension: Depth,
    ) -> Searched {
        let depth = task.depth - 1 + extension;
        let mut next = *node.position;
        self.play(node.position, task.ply, candidate.legal, &mut next, depth);
        if !PRINCIPAL || candidate.number > 1 {
            let reduction = self.reduction_for::<PRINCIPAL>(node, candidate, next.in_check()).min(depth - 1);
            if reduction > 0 {
                let value = -self.search::<false>(&next, task.scout(depth - reduction, true))?;
                if value <= task.alpha {
                    return Ok(value);
                }
            }
            let value = -self.search::<false>(&next, task.scout(depth, !task.expects_cutoff))?;
            if !PRINCIPAL || value <= task.alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(&next, task.child(depth))?)
    }
}

/// No line from here can beat a mate that is already nearer to the root.
#[inline(always)]
fn mate_distance_bound(task: Task) -> Option<Value> {
    let (worst, best) = (value::mated_at(task.ply), value::mate_at(task.ply + 1));
    (worst >= task.beta).then_some(worst).or((best <= task.alpha).then_some(best))
}

#[inline(always)]
pub fn hash_cutoff<R>(position: &PositionOn<R>, hashed: Option<Entry>, depth: Depth, beta: Value) -> Option<Value> {
    let entry = hashed.filter(|entry| entry.depth >= depth && entry.bound.decides(entry.value, beta))?;
    (position.halfmove_clock() <= LAST_CLOCK_FOR_HASH_CUTOFF).then_some(entry.value)
}

/// A stored mate that the fifty-move rule may now stop is worth no more than its move.
#[inline(always)]
fn without_overdue_mate(entry: Entry, halfmove_clock: u32, ply: usize) -> Entry {
    let is_overdue = value::is_decisive(entry.value)
        && value::plies_to_mate(entry.value) + halfmove_clock > Game::FIFTY_MOVE_PLIES + ply as u32;
    if is_overdue { Entry { value: entry.value.signum() * value::MAX_EVALUATION, depth: -1, ..entry } } else { entry }
}
