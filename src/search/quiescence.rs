//! The search of captures and promotions that makes a position quiet enough to evaluate.

use super::hash_table::{Bound, Entry};
use super::node::hash_cutoff;
use super::picker::{MoveBuffer, MovePicker, Ranked, is_quiet};
use super::selectivity::refined;
use super::worker::{Searched, Worker};
use super::{exchange, tuning};
use crate::chess::{PositionOn, Rules};
use crate::eval::{Evaluator, Value, value};

/// More captures than this from one position are seldom better, and on a crowded board they explode.
const MAX_CAPTURES_TRIED: usize = 3;

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    #[inline(never)]
    pub fn quiesce<const PRINCIPAL: bool>(
        &mut self,
        position: &PositionOn<R>,
        alpha: Value,
        beta: Value,
        ply: usize,
    ) -> Searched {
        E::with_best_instructions(
            #[inline(always)]
            || self.quiescence_node::<PRINCIPAL>(position, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PRINCIPAL: bool>(
        &mut self,
        position: &PositionOn<R>,
        alpha: Value,
        beta: Value,
        ply: usize,
    ) -> Searched {
        if let Some(value) = self.arrive::<PRINCIPAL>(position, 0, ply)? {
            return Ok(value);
        }
        let hashed = if tuning::quiescence_hash() > 0 { self.probe_hash(position, ply) } else { None };
        if !PRINCIPAL && let Some(value) = hash_cutoff(position, hashed, 0, beta) {
            return Ok(value);
        }
        // The side to move may decline every capture, unless it is in check.
        let standing =
            if position.in_check() { value::mated_at(ply) } else { refined(self.evaluate(position, ply), hashed) };
        if standing >= beta {
            return Ok(standing);
        }
        if self.must_hurry && !position.legal_moves().is_empty() {
            return Ok(self.evaluate(position, ply));
        }
        let result = self.search_captures::<PRINCIPAL>(position, hashed, standing, [alpha, beta], ply)?;
        if tuning::quiescence_hash() > 0 {
            self.hash.store(position.key(), ply, result);
        }
        Ok(result.value)
    }

    #[inline(always)]
    fn search_captures<const PRINCIPAL: bool>(
        &mut self,
        position: &PositionOn<R>,
        hashed: Option<Entry>,
        standing: Value,
        [alpha, beta]: [Value; 2],
        ply: usize,
    ) -> Searched<Entry> {
        let around = self.surroundings(position, ply);
        let hashed_move = hashed.and_then(|entry| entry.best);
        let mut moves = MoveBuffer::new();
        let mut picker = MovePicker::new(
            &mut moves,
            hashed_move.filter(|&best| position.in_check() || !is_quiet(position, best)),
            None,
        );
        let (mut best_value, mut best) = (standing, None);
        let mut tried = 0;
        loop {
            if !value::is_loss(best_value) {
                picker.keep_to_sound_noisy();
            }
            let Some(legal) = picker.next(position, &around, self.history).map(Ranked::legal) else { break };
            if !value::is_loss(best_value) {
                if tried >= MAX_CAPTURES_TRIED || is_quiet(position, legal) {
                    break;
                }
                let hope = standing + exchange::immediate_gain(position, legal) + tuning::quiescence_futility_margin();
                if hope <= alpha && !position.in_check() {
                    best_value = best_value.max(hope);
                    continue;
                }
            }
            tried += 1;
            let next = self.play(position, ply, legal, tuning::quiescence_hash() > 0);
            let floor = alpha.max(best_value);
            let value = -self.quiesce::<PRINCIPAL>(&next, -beta, -floor, ply + 1)?;
            best_value = best_value.max(value);
            if value > floor {
                best = Some(legal);
                if PRINCIPAL {
                    self.extend_variation(ply, legal);
                }
                if value >= beta {
                    break;
                }
            }
        }
        let bound = if best_value >= beta { Bound::AtLeast } else { Bound::AtMost };
        Ok(Entry { best, value: best_value, depth: 0, bound })
    }
}
