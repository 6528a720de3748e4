//! ABDADA: one thread's part in a search by several.
//!
//! The main thread announces each round, and the helpers search the same tree. Whoever finishes a
//! move first posts its value, and the others take that for their own, even in the middle of the move.
//! Without that, each thread would soon have its own alpha, and no use for the others' results.

use std::sync::atomic::Ordering::Relaxed;

use super::claims::{Claim, Round};
use super::thread::Deferral;
use crate::chess::Rules;
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Bound;
use crate::engine::search::types::{Candidate, Node, RootMove, SearchArgs, Searched};
use crate::engine::search::worker::Worker;
use crate::engine::tuning;

impl<'a, R: Rules> Worker<'a, R> {
    /// Tells the helpers what the main thread is about to search, unless it is too shallow to split.
    pub fn start_round(&mut self, args: SearchArgs, moves: &[RootMove]) {
        if self.shared.has_helpers {
            let moves = moves.iter().map(|root_move| root_move.mv).collect();
            let round = Round { root_depth: self.root_depth, args, moves };
            let number = self.smp.rounds.announce((args.depth >= split_depth(self.root_depth)).then_some(round));
            self.enter_round(number);
        }
    }

    pub(super) fn enter_round(&mut self, number: u64) {
        (self.smp.round_number, self.smp.split_depth) = (number, split_depth(self.root_depth));
        self.tt.fit_to_split_depth(self.smp.split_depth);
    }

    /// A helper thread's search: it joins each round, until the main thread has its move.
    pub fn run_helper(&mut self) {
        let rounds = self.smp.rounds;
        let position = self.shared.request.game.position().on::<R>();
        while !self.shared.is_over(self.shared.nodes.load(Relaxed)) {
            if rounds.is_in_round(self.smp.round_number) {
                std::thread::yield_now();
                continue;
            }
            let (number, round) = rounds.present_round();
            self.smp.round_number = number;
            if let Some(Round { root_depth, args, moves }) = round {
                self.root_depth = root_depth;
                self.enter_round(number);
                let mut moves: Vec<_> = moves.into_iter().map(RootMove::new).collect();
                let _ = self.search_root(&position, &mut moves, args);
                self.publish_counts();
            }
        }
    }

    /// The move's value, from whichever thread finds it first.
    #[inline(always)]
    pub fn share_move<const PV: bool>(
        &mut self,
        deferral: &Deferral<'a>,
        node: &Node<R>,
        args: SearchArgs,
        candidate: Candidate,
        extension: Depth,
    ) -> Searched {
        let claim = deferral.claim(candidate.mv);
        if let Some(claim) = claim
            && let Some(value) = self.adopt_or_claim(claim, args)?
        {
            return Ok(value);
        }
        let searched = self.search_move::<PV>(node, args, candidate, extension);
        if claim.is_some() { self.settle_claim(searched) } else { searched }
    }

    #[inline(never)]
    pub(super) fn adopt_or_claim(&mut self, claim: Claim<'a>, args: SearchArgs) -> Searched<Option<Value>> {
        self.smp.check_work_is_needed()?;
        if let Some(value) = claim.value_for(args) {
            return Ok(Some(self.adopt(claim, args, value)));
        }
        claim.take();
        self.smp.held.push((claim, args));
        Ok(None)
    }

    /// Posts the result of the last claim, unless another thread was quicker.
    #[inline(never)]
    pub(super) fn settle_claim(&mut self, searched: Searched) -> Searched {
        let (claim, args) = self.smp.held.pop().expect("the move was claimed");
        if let Some((_, value)) = self.smp.overtaken.take_if(|(ply, _)| *ply == args.ply) {
            return Ok(self.adopt(claim, args, value));
        }
        let value = searched?;
        if let Some(posted) = claim.value_for(args) {
            return Ok(self.adopt(claim, args, posted));
        }
        let bound = Bound::of(value, args.alpha, args.beta);
        if bound == Bound::Exact {
            self.smp.rounds.claims.keep_pv(claim, value, &self.pvs[args.ply + 1]);
        }
        claim.post(value, bound);
        Ok(value)
    }

    /// Leaves the line behind that this thread's own search of the move would have left.
    fn adopt(&mut self, claim: Claim, args: SearchArgs, value: Value) -> Value {
        let pv = &mut self.pvs[args.ply + 1];
        pv.clear();
        if Bound::of(value, args.alpha, args.beta) == Bound::Exact {
            *pv = self.smp.rounds.claims.pv(claim, value);
            self.selective_depth = self.selective_depth.max(args.ply + 1 + pv.len());
        }
        value
    }
}

/// A small tree must be cut finely to keep all threads busy. In a large one, that would only add to
/// the traffic between the cores.
fn split_depth(root_depth: Depth) -> Depth {
    (root_depth - tuning::divided_plies()).max(tuning::finest_division_depth()).min(tuning::coarsest_division_depth())
}
