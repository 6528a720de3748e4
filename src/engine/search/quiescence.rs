//! The search of captures and promotions that makes a position quiet enough to evaluate.

use super::picker::{MoveBuffer, MovePicker, Ranked, is_quiet};
use super::see;
use super::selectivity::{refined, tt_cutoff};
use super::tt::TtEntry;
use super::types::{SearchArgs, Searched};
use super::worker::{Worker, tt_key};
use crate::chess::{PositionOn, Rules, with_best_instructions};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

// A crowded board has more capture sequences than any clock allows, so the search narrows as its
// depth falls below zero, and then ends.
const CAPTURES_TRIED: usize = 3;
const DEPTH_OF_SINGLE_CAPTURES: Depth = -5;
const LAST_DEPTH: Depth = -14;
/// Testing every leaf would cost too much, and a deeper one is left to the next iteration. But even the shallowest
/// search must not play into a stalemate.
const PLIES_TESTED_FOR_STALEMATE: usize = 3;

impl<R: Rules> Worker<'_, R> {
    #[inline(never)]
    pub fn quiesce<const PV: bool>(&mut self, position: &PositionOn<R>, args: SearchArgs) -> Searched {
        with_best_instructions(
            #[inline(always)]
            || self.quiescence_node::<PV>(position, args),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(&mut self, position: &PositionOn<R>, args: SearchArgs) -> Searched {
        if let Some(value) = self.enter_node::<PV>(position, 0, args.ply)? {
            return Ok(value);
        }
        let is_tested = PV && args.ply <= PLIES_TESTED_FOR_STALEMATE;
        if is_tested && !position.in_check() && position.safe_move_count() == 0 {
            return Ok(value::of_outcome(position.outcome_without_moves(), position, args.ply));
        }
        let evaluation = self.stack[args.ply].evaluation;
        let tt_entry = self.probe_tt(position, 0, args.ply);
        if !PV && let Some(value) = tt_cutoff(position, tt_entry, 0, args.beta) {
            return Ok(value);
        }
        // Stand pat: the side to move may decline every capture, unless it is in check.
        let stand_pat = evaluation.map_or(value::mated_at(args.ply), |evaluation| refined(evaluation, tt_entry));
        let stand_pat = if position.can_run_out_the_clock() { stand_pat.max(value::DRAW) } else { stand_pat };
        if stand_pat >= args.beta {
            return Ok(stand_pat);
        }
        if self.must_hurry || args.depth <= LAST_DEPTH {
            return Ok(self.value_without_search(position, args.ply));
        }
        let result = self.search_captures::<PV>(position, args, tt_entry, stand_pat)?;
        self.tt.store(tt_key(position), args.ply, result);
        Ok(result.value)
    }

    #[cold]
    fn value_without_search(&self, position: &PositionOn<R>, ply: usize) -> Value {
        match position.safe_move_count() {
            0 if position.in_check() => value::of_outcome(position.outcome_without_moves(), position, ply),
            _ => self.evaluate(position, ply),
        }
    }

    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        position: &PositionOn<R>,
        mut args: SearchArgs,
        tt_entry: Option<TtEntry>,
        stand_pat: Value,
    ) -> Searched<TtEntry> {
        let context = self.ordering_context(position, args.ply);
        let tt_move =
            tt_entry.and_then(|entry| entry.best).filter(|&best| position.in_check() || !is_quiet(position, best));
        let mut moves = MoveBuffer::new();
        let mut picker = MovePicker::new(&mut moves, tt_move);
        let (mut best_value, mut best) = (stand_pat, None);
        let mut tries_left = if args.depth > DEPTH_OF_SINGLE_CAPTURES { CAPTURES_TRIED } else { 1 };
        loop {
            // In check, every answer is tried until one avoids mate.
            let is_safe = !value::is_loss(best_value);
            if is_safe {
                picker.keep_to_sound_noisy();
            }
            let Some(mv) = picker.next(position, &context, self.history).map(Ranked::mv) else { break };
            if is_safe && (tries_left == 0 || is_quiet(position, mv)) {
                break;
            }
            args.alpha = args.alpha.max(best_value);
            let hope =
                stand_pat + see::immediate_gain(position, mv) + tuning::quiescence_futility_margin(position.board());
            if hope <= args.alpha && !position.in_check() {
                best_value = best_value.max(hope);
                continue;
            }
            tries_left = tries_left.saturating_sub(1);
            let mut next = *position;
            self.play(position, args.ply, mv, &mut next, 0);
            let value = -self.quiesce::<PV>(&next, args.child(args.depth - 1))?;
            best_value = best_value.max(value);
            if value > args.alpha {
                best = Some(mv);
                if PV {
                    self.extend_pv(args.ply, mv);
                }
                if value >= args.beta {
                    break;
                }
            }
        }
        let bound = if best_value >= args.beta { Bound::Lower } else { Bound::Upper };
        Ok(TtEntry { best, value: best_value, depth: 0, bound })
    }
}
