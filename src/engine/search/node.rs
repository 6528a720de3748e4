//! One node of the alpha-beta search.

use super::cutoffs::tt_cutoff;
use super::picker::{MoveBuffer, MovePicker};
use super::pruning::{Skip, skip};
use super::selectivity::{Extension, internal_reduction};
use super::tt::TtEntry;
use super::types::{Candidate, Failures, Node, Searched, Task};
use super::worker::Worker;
use crate::chess::{PositionOn, Rules, with_best_instructions};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;

impl<R: Rules> Worker<'_, R> {
    /// The value of `position`, or a bound beyond the window. `PV` nodes have an open window.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        if task.depth <= 0 {
            self.quiesce::<PV>(position, Task { depth: 0, ..task })
        } else {
            self.call_search_node::<PV>(position, task)
        }
    }

    /// The one real call of each node. All that it uses is inlined here, so as to be compiled for
    /// the processor's best instructions.
    #[inline(never)]
    fn call_search_node<const PV: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        with_best_instructions(
            #[inline(always)]
            || self.search_node::<PV>(position, task),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        if let Some(value) = self.arrive::<PV>(position, task.depth, task.ply)? {
            return Ok(value);
        }
        if let Some(value) = mate_distance_bound(task) {
            return Ok(value);
        }
        let tt_entry = self.probe_tt(position, task.depth, task.ply);
        if !PV && let Some(value) = tt_cutoff(position, tt_entry, task.depth, task.beta) {
            return Ok(value);
        }
        let mut node = self.describe(position, task, tt_entry);
        if !PV && let Some(value) = self.cutoff_before_moves(&node)? {
            return Ok(value);
        }
        if R::IS_LARGE {
            if self.frames[task.ply].excluded.is_none() {
                node.task.depth -= internal_reduction::<PV>(task, tt_entry.is_some_and(|entry| entry.best.is_some()));
            }
            self.frames[task.ply + 1].killer = None;
        }
        self.search_moves::<PV>(&node)
    }

    /// The TT entry, unless a move is being left out, which makes this another position.
    #[inline(always)]
    pub fn probe_tt(&self, position: &PositionOn<R>, depth: Depth, ply: usize) -> Option<TtEntry> {
        let entry = self.tt.probe(position.key(), depth, ply)?;
        self.frames[ply].excluded.is_none().then(|| without_overdue_mate(entry, position.plies_before_draw(), ply))
    }

    #[inline(always)]
    pub fn describe<'a>(&self, position: &'a PositionOn<R>, task: Task, tt_entry: Option<TtEntry>) -> Node<'a, R> {
        let before = task.ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        let evaluation = self.frames[task.ply].evaluation;
        Node { position, task, tt_entry, evaluation, improving: evaluation > before }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node<R>) -> Searched {
        let (position, mut task) = (node.position, node.task);
        let excluded = self.frames[task.ply].excluded;
        let around = self.surroundings(position, task.ply);
        let mut moves = MoveBuffer::new();
        let mut picker = MovePicker::new(&mut moves, node.tt_entry.and_then(|entry| entry.best));
        let (mut best_value, mut best_move, mut failures) = (-value::INFINITE, None, Failures::new());
        let mut deferral = self.smp.deferral_at(position, task);
        let mut number = 0;

        while let Some(candidate) = deferral.next(
            #[inline(always)]
            || {
                let ranked = picker.next_except(excluded, position, &around, self.history)?;
                number += 1;
                Some(Candidate::new(position, ranked, number))
            },
        ) {
            let mv = candidate.mv;
            if !value::is_loss(best_value) {
                match skip::<R, PV>(node, task.alpha, around.threats, candidate) {
                    Skip::Nothing => {}
                    Skip::ThisMove => continue,
                    Skip::QuietMoves => {
                        picker.drop_quiet(position);
                        continue;
                    }
                }
            }
            let extension = match self.singular_extension::<PV>(node, mv)? {
                Extension::Plies(plies) => plies,
                Extension::MultiCut(value) => return Ok(value),
            };
            let value = self.share_move::<PV>(&deferral, node, task, candidate, extension)?;
            best_value = best_value.max(value);
            if value <= task.alpha {
                let _ = failures.try_push(mv);
                continue;
            }
            (task.alpha, best_move) = (value, Some(mv));
            if PV {
                self.extend_pv(task.ply, mv);
            }
            if value >= task.beta {
                self.learn_from_cutoff(node, &around, mv, &failures);
                break;
            }
        }

        if excluded.is_some() {
            return Ok(if number == 0 { task.alpha } else { best_value });
        }
        if number == 0 {
            return Ok(value::of_outcome(position.outcome_without_moves(), task.ply));
        }
        let bound = Bound::of(best_value, node.task.alpha, task.beta);
        let result = TtEntry { best: best_move, value: best_value, depth: task.depth, bound };
        self.tt.store(position.key(), task.ply, result);
        if R::IS_LARGE {
            self.learn_correction(node, result);
        }
        Ok(best_value)
    }

    /// Searches a later move cheaply first, and in full only while it keeps beating `alpha`.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        node: &Node<R>,
        task: Task,
        candidate: Candidate,
        extension: Depth,
    ) -> Searched {
        let mut next = *node.position;
        self.play(node.position, task.ply, candidate.mv, &mut next, task.depth - 1 + extension);
        let is_extended = !R::IS_LARGE && extension == 0 && self.is_forcing::<PV>(node, candidate, next.in_check());
        let depth = task.depth - 1 + extension + Depth::from(is_extended);
        if !PV || candidate.number > 1 {
            let reduction = self.reduction_after_move::<PV>(node, task.alpha, candidate).min(depth);
            if reduction > 0 {
                let value = -self.search::<false>(&next, task.scout(depth - reduction, true))?;
                if value <= task.alpha {
                    return Ok(value);
                }
            }
            let value = -self.search::<false>(&next, task.scout(depth, !task.cut_node))?;
            if !PV || value <= task.alpha {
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

/// A stored mate that the fifty-move rule may now stop is worth no more than its move.
#[inline(always)]
fn without_overdue_mate(entry: TtEntry, plies_before_draw: u32, ply: usize) -> TtEntry {
    let is_overdue =
        value::is_decisive(entry.value) && value::plies_to_mate(entry.value) > plies_before_draw + ply as u32;
    if is_overdue { TtEntry { value: entry.value.signum() * value::MAX_EVALUATION, depth: -1, ..entry } } else { entry }
}
