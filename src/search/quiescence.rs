//! The search of captures and promotions that makes a position quiet enough to evaluate.

use super::hash_table::{Bound, Entry};
use super::node::{Task, hash_cutoff};
use super::picker::{MoveBuffer, MovePicker, Ranked, is_quiet};
use super::selectivity::refined;
use super::worker::{Searched, Worker};
use super::{Depth, exchange};
use crate::chess::{PositionOn, Rules};
use crate::eval::{Evaluator, Value, value};
use crate::tuning;

// A crowded board has more capture sequences than any clock allows, so the search narrows as its
// depth falls below zero, and then ends.
const CAPTURES_TRIED: usize = 3;
const DEPTH_OF_SINGLE_CAPTURES: Depth = -5;
const LAST_DEPTH: Depth = -14;

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    #[inline(never)]
    pub fn quiesce<const PRINCIPAL: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        E::with_best_instructions(
            #[inline(always)]
            || self.quiescence_node::<PRINCIPAL>(position, task),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PRINCIPAL: bool>(&mut self, position: &PositionOn<R>, task: Task) -> Searched {
        if let Some(value) = self.arrive::<PRINCIPAL>(position, 0, task.ply)? {
            return Ok(value);
        }
        let evaluation = self.evaluation_unless_in_check(position, task.ply);
        let hashed = self.probe_hash(position, 0, task.ply);
        if !PRINCIPAL && let Some(value) = hash_cutoff(position, hashed, 0, task.beta) {
            return Ok(value);
        }
        // The side to move may decline every capture, unless it is in check.
        let standing = evaluation.map_or(value::mated_at(task.ply), |evaluation| refined(evaluation, hashed));
        if standing >= task.beta {
            return Ok(standing);
        }
        if self.must_hurry || task.depth <= LAST_DEPTH {
            return Ok(self.value_without_search(position, task.ply));
        }
        let result = self.search_captures::<PRINCIPAL>(position, task, hashed, standing)?;
        self.hash.store(position.key(), task.ply, result);
        Ok(result.value)
    }

    #[cold]
    fn value_without_search(&self, position: &PositionOn<R>, ply: usize) -> Value {
        let is_mated = position.in_check() && position.legal_moves().is_empty();
        if is_mated { value::mated_at(ply) } else { self.evaluate(position, ply) }
    }

    #[inline(always)]
    fn search_captures<const PRINCIPAL: bool>(
        &mut self,
        position: &PositionOn<R>,
        mut task: Task,
        hashed: Option<Entry>,
        standing: Value,
    ) -> Searched<Entry> {
        let around = self.surroundings(position, task.ply);
        let hashed =
            hashed.and_then(|entry| entry.best).filter(|&best| position.in_check() || !is_quiet(position, best));
        let mut moves = MoveBuffer::new();
        let mut picker = MovePicker::new(&mut moves, hashed);
        let (mut best_value, mut best) = (standing, None);
        let mut tries_left = if task.depth > DEPTH_OF_SINGLE_CAPTURES { CAPTURES_TRIED } else { 1 };
        loop {
            // In check, every answer is tried until one avoids mate.
            let is_safe = !value::is_loss(best_value);
            if is_safe {
                picker.keep_to_sound_noisy();
            }
            let Some(legal) = picker.next(position, &around, self.history).map(Ranked::legal) else { break };
            if is_safe && (tries_left == 0 || is_quiet(position, legal)) {
                break;
            }
            task.alpha = task.alpha.max(best_value);
            let hope = standing + exchange::immediate_gain(position, legal) + tuning::quiescence_futility_margin();
            if hope <= task.alpha && !position.in_check() {
                best_value = best_value.max(hope);
                continue;
            }
            tries_left = tries_left.saturating_sub(1);
            let mut next = *position;
            self.play(position, task.ply, legal, &mut next, 0);
            let value = -self.quiesce::<PRINCIPAL>(&next, task.child(task.depth - 1))?;
            best_value = best_value.max(value);
            if value > task.alpha {
                best = Some(legal);
                if PRINCIPAL {
                    self.extend_variation(task.ply, legal);
                }
                if value >= task.beta {
                    break;
                }
            }
        }
        let bound = if best_value >= task.beta { Bound::AtLeast } else { Bound::AtMost };
        Ok(Entry { best, value: best_value, depth: 0, bound })
    }
}
