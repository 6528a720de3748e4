//! One thread's state in a parallel search, and how it shares out a node's moves with no thread waiting for another.

use arrayvec::ArrayVec;

use super::claims::{Claim, NodeClaims, Rounds};
use crate::chess::{Move, Position};
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Aborted;
use crate::engine::search::types::{Candidate, SearchArgs, Searched};

/// What a thread knows of its place among the others.
pub struct SmpThread<'a> {
    pub(super) rounds: &'a Rounds,
    /// Nodes of less depth are not split. Outside a round, none is.
    pub(super) split_depth: Depth,
    pub(super) round_number: u64,
    /// The claimed moves that lead to the present node, from the root down.
    pub(super) held: Vec<(Claim<'a>, SearchArgs)>,
    /// The ply and value of a move that another thread finished, while the search backs out of it.
    pub(super) overtaken: Option<(usize, Value)>,
}

impl<'a> SmpThread<'a> {
    pub fn new(rounds: &'a Rounds) -> Self {
        Self { rounds, split_depth: Depth::MAX, round_number: 0, held: Vec::new(), overtaken: None }
    }

    #[inline(always)]
    pub fn deferral_at(&self, position: &Position, args: SearchArgs) -> Deferral<'a> {
        Deferral::new(
            (args.depth >= self.split_depth).then(|| self.rounds.claims.at(self.round_number, position, args)),
        )
    }

    /// Aborts if the round is over, or a move on the way here has been finished.
    pub(super) fn check_work_is_needed(&mut self) -> Searched<()> {
        if !self.rounds.is_in_round(self.round_number) {
            return Err(Aborted);
        }
        self.overtaken = self.held.iter().find_map(|&(claim, args)| Some((args.ply, claim.value_for(args)?)));
        if self.overtaken.is_some() { Err(Aborted) } else { Ok(()) }
    }
}

const MOST_DEFERRED: usize = 32;

/// All threads search a node's first move. After that, each passes over the moves that others have claimed and comes
/// back to them: to read the result, or to help if there is nothing else left to do.
pub struct Deferral<'a> {
    /// None where a thread searches every move itself.
    claims: Option<NodeClaims<'a>>,
    deferred: ArrayVec<Candidate, MOST_DEFERRED>,
}

impl<'a> Deferral<'a> {
    #[inline(always)]
    pub fn new(claims: Option<NodeClaims<'a>>) -> Self {
        Self { claims, deferred: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn claim(&self, mv: Move) -> Option<Claim<'a>> {
        self.claims.map(|claims| claims.of(mv))
    }

    /// Yields each move of `in_order` once.
    #[inline(always)]
    pub fn next(&mut self, mut in_order: impl FnMut() -> Option<Candidate>) -> Option<Candidate> {
        if let Some(index) = self.deferred.iter().position(|candidate| !self.is_claimed(candidate)) {
            return self.deferred.pop_at(index);
        }
        while let Some(candidate) = in_order() {
            if candidate.number == 1 || !self.is_claimed(&candidate) || self.deferred.try_push(candidate).is_err() {
                return Some(candidate);
            }
        }
        self.deferred.pop_at(0)
    }

    #[inline(always)]
    fn is_claimed(&self, candidate: &Candidate) -> bool {
        self.claim(candidate.mv).is_some_and(Claim::is_claimed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::engine::player::Bound;
    use crate::engine::search::picker::Ranked;
    use crate::engine::search::smp::claims::ClaimTable;
    use crate::engine::search::types::SearchArgs;

    const ARGS: SearchArgs = SearchArgs { alpha: 0, beta: 1, depth: 6, ply: 0, cut_node: false };

    /// The order of the first `count` moves, if others have claimed some, and finish one during the fifth.
    fn order(count: usize, claimed: impl IntoIterator<Item = usize>, finished: usize) -> Vec<usize> {
        let (board, position) = (ClaimTable::new(), Position::from_fen("7k/8/8/8/2Q5/1Q6/8/K7 w").unwrap());
        let (moves, claims) = (position.legal_moves(), board.at(1, &position, ARGS));
        claimed.into_iter().for_each(|number| claims.of(moves[number - 1]).take());
        let mut candidates = (1..=count).map(|number| {
            Candidate::new(&position.on::<crate::chess::AnyBoard>(), Ranked::new(moves[number - 1], 0), number)
        });
        let mut deferral = Deferral::new(Some(claims));
        let numbers = std::iter::from_fn(|| deferral.next(|| candidates.next())).map(|candidate| candidate.number);
        numbers
            .inspect(|&number| {
                if number == 5 {
                    claims.of(moves[finished - 1]).post(0, Bound::Upper)
                }
            })
            .collect()
    }

    #[test]
    fn a_claimed_move_waits_until_it_is_finished_or_nothing_else_is_left_unless_it_is_the_first() {
        assert_eq!(order(7, [1, 2, 4, 7], 4), [1, 3, 5, 4, 6, 2, 7]);
    }

    #[test]
    fn no_move_is_lost_when_too_many_are_claimed() {
        const COUNT: usize = MOST_DEFERRED + 6;
        let mut numbers = order(COUNT, 1..=COUNT, 1);
        numbers.sort_unstable();
        assert_eq!(numbers, Vec::from_iter(1..=COUNT));
    }
}
