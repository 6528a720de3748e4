//! One node of the alpha-beta search.

use super::history::OrderingContext;
use super::picker::{MoveBuffer, MovePicker, is_quiet};
use super::selectivity::{Extension, Pruning, internal_reduction, prune_move, tt_cutoff};
use super::tt::TtEntry;
use super::types::{Candidate, Failures, Node, SearchArgs, Searched};
use super::worker::{Worker, tt_key};
use crate::chess::{Move, PositionOn, Rules, with_best_instructions};
use crate::engine::eval::{Depth, Value, value};
use crate::engine::player::Bound;
use crate::engine::tuning;

impl<R: Rules> Worker<'_, R> {
    /// The value of `position`, or a bound beyond the window. `PV` nodes have an open window.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, position: &PositionOn<R>, args: SearchArgs) -> Searched {
        if args.depth <= 0 {
            self.quiesce::<PV>(position, SearchArgs { depth: 0, ..args })
        } else {
            self.call_search_node::<PV>(position, args)
        }
    }

    /// The one real call of each node. All that it uses is inlined here, so as to be compiled for
    /// the processor's best instructions.
    #[inline(never)]
    fn call_search_node<const PV: bool>(&mut self, position: &PositionOn<R>, args: SearchArgs) -> Searched {
        with_best_instructions(
            #[inline(always)]
            || self.search_node::<PV>(position, args),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &PositionOn<R>, args: SearchArgs) -> Searched {
        if let Some(value) = self.enter_node::<PV>(position, args.depth, args.ply)? {
            return Ok(value);
        }
        if let Some(value) = mate_distance_bound(args) {
            return Ok(value);
        }
        let tt_entry = self.probe_tt(position, args.depth, args.ply);
        if !PV && let Some(value) = tt_cutoff(position, tt_entry, args.depth, args.beta) {
            return Ok(value);
        }
        let mut node = self.new_node(position, args, tt_entry);
        if !PV && let Some(value) = self.cutoff_before_moves(&node)? {
            return Ok(value);
        }
        if position.board().is_large() {
            if self.stack[args.ply].excluded.is_none() {
                node.args.depth -= internal_reduction::<PV>(args, tt_entry.is_some_and(|entry| entry.best.is_some()));
            }
            self.stack[args.ply + 1].killer = None;
        }
        self.search_moves::<PV>(&node)
    }

    /// The TT entry, unless a move is being left out, which makes this another position.
    #[inline(always)]
    pub fn probe_tt(&self, position: &PositionOn<R>, depth: Depth, ply: usize) -> Option<TtEntry> {
        let entry = self.tt.probe(tt_key(position), depth, ply)?;
        self.stack[ply].excluded.is_none().then(|| without_overdue_mate(entry, position.plies_for_mate(), ply))
    }

    #[inline(always)]
    pub fn new_node<'a>(
        &self,
        position: &'a PositionOn<R>,
        args: SearchArgs,
        tt_entry: Option<TtEntry>,
    ) -> Node<'a, R> {
        let before = args.ply.checked_sub(2).and_then(|ply| self.stack[ply].evaluation);
        let evaluation = self.stack[args.ply].evaluation;
        Node { position, args, tt_entry, evaluation, improving: evaluation > before }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node<R>) -> Searched {
        let (position, mut args) = (node.position, node.args);
        let excluded = self.stack[args.ply].excluded;
        let context = self.ordering_context(position, args.ply);
        let mut moves = MoveBuffer::new();
        let mut picker = MovePicker::new(&mut moves, node.tt_entry.and_then(|entry| entry.best));
        let (mut best_value, mut best_move, mut failures) = (-value::INFINITE, None, Failures::new());
        let mut deferral = self.smp.deferral_at(position, args);
        let mut number = 0;

        while let Some(candidate) = deferral.next(
            #[inline(always)]
            || {
                let ranked = picker.next_except(excluded, position, &context, self.history)?;
                number += 1;
                Some(Candidate::new(position, ranked, number))
            },
        ) {
            let mv = candidate.mv;
            if !value::is_loss(best_value) {
                match prune_move::<R, PV>(node, args.alpha, context.threats, candidate) {
                    Pruning::Nothing => {}
                    Pruning::ThisMove => continue,
                    Pruning::QuietMoves => {
                        picker.drop_quiet(position);
                        continue;
                    }
                }
            }
            let extension = match self.singular_extension::<PV>(node, mv)? {
                Extension::Plies(plies) => plies,
                Extension::MultiCut(value) => return Ok(value),
            };
            let value = self.share_move::<PV>(&deferral, node, args, candidate, extension)?;
            best_value = best_value.max(value);
            if value <= args.alpha {
                let _ = failures.try_push(mv);
                continue;
            }
            (args.alpha, best_move) = (value, Some(mv));
            if PV {
                self.extend_pv(args.ply, mv);
            }
            if value >= args.beta {
                self.update_histories(node, &context, mv, &failures);
                break;
            }
        }

        if excluded.is_some() {
            return Ok(if number == 0 { args.alpha } else { best_value });
        }
        if number == 0 {
            return Ok(value::of_outcome(position.outcome_without_moves(), position, args.ply));
        }
        if best_value < value::DRAW && position.can_run_out_the_clock() {
            return Ok(value::DRAW);
        }
        let bound = Bound::of(best_value, node.args.alpha, args.beta);
        let result = TtEntry { best: best_move, value: best_value, depth: args.depth, bound };
        self.tt.store(tt_key(position), args.ply, result);
        if position.board().is_large() {
            self.update_correction_history(node, result);
        }
        Ok(best_value)
    }

    /// Searches a later move cheaply first, and in full only while it keeps beating `alpha`.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        node: &Node<R>,
        args: SearchArgs,
        candidate: Candidate,
        extension: Depth,
    ) -> Searched {
        let mut next = *node.position;
        self.play(node.position, args.ply, candidate.mv, &mut next, args.depth - 1 + extension);
        let is_extended = !node.position.board().is_large()
            && extension == 0
            && self.is_forcing::<PV>(node, candidate, next.in_check());
        let depth = args.depth - 1 + extension + Depth::from(is_extended);
        if !PV || candidate.number > 1 {
            let reduction = self.reduction_after_move::<PV>(node, args.alpha, candidate).min(depth);
            if reduction > 0 {
                let value = -self.search::<false>(&next, args.scout(depth - reduction, true))?;
                if value <= args.alpha {
                    return Ok(value);
                }
            }
            let value = -self.search::<false>(&next, args.scout(depth, !args.cut_node))?;
            if !PV || value <= args.alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(&next, args.child(depth))?)
    }
}

/// No line from here can beat a mate that is already nearer to the root.
#[inline(always)]
fn mate_distance_bound(args: SearchArgs) -> Option<Value> {
    let (worst, best) = (value::mated_at(args.ply), value::mate_at(args.ply + 1));
    (worst >= args.beta).then_some(worst).or((best <= args.alpha).then_some(best))
}

/// A stored mate that the fifty-move rule or a limit may now stop is worth no more than its move.
#[inline(always)]
fn without_overdue_mate(entry: TtEntry, plies_for_mate: u32, ply: usize) -> TtEntry {
    let is_overdue = value::is_decisive(entry.value) && value::plies_to_mate(entry.value) > plies_for_mate + ply as u32;
    if is_overdue { TtEntry { value: entry.value.signum() * value::MAX_EVALUATION, depth: -1, ..entry } } else { entry }
}

impl<R: Rules> Worker<'_, R> {
    /// Rewards the move that reached beta, at the cost of those that were tried before it.
    #[inline(always)]
    pub fn update_histories(&mut self, node: &Node<R>, context: &OrderingContext, best: Move, failures: &Failures) {
        let position = node.position;
        let bonus = (tuning::history_bonus_per_ply() * node.args.depth).min(tuning::history_bonus_limit());
        let best_is_quiet = is_quiet(position, best);
        if best_is_quiet {
            self.history.reward_quiet(position, context, best, bonus);
            if position.board().is_large() {
                self.stack[node.args.ply].killer = Some(best);
            }
        } else {
            self.history.reward_noisy(position, best, bonus);
        }
        for &failed in failures {
            if !is_quiet(position, failed) {
                self.history.reward_noisy(position, failed, -bonus);
            } else if best_is_quiet {
                self.history.reward_quiet(position, context, failed, -bonus);
            }
        }
    }

    /// Notes the evaluation's error, where the bound shows one that no capture explains.
    #[inline(always)]
    pub fn update_correction_history(&mut self, node: &Node<R>, result: TtEntry) {
        if let Some(evaluation) = node.evaluation
            && result.bound.decides(result.value, evaluation)
            && !value::is_decisive(result.value)
            && result.best.is_none_or(|best| is_quiet(node.position, best))
        {
            self.corrections.learn(node.position, result.depth, result.value - evaluation);
        }
    }
}
