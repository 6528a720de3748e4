//! How threads that meet at a node share out its moves, with none waiting for another.
//!
//! All search the first move. After that, each passes over the moves that others have claimed and
//! comes back to them: to read the result, or to help if there is nothing else left to do.

use arrayvec::ArrayVec;

use super::claims::{Claim, NodeClaims};
use crate::chess::Move;
use crate::engine::search::types::Candidate;

const MOST_DEFERRED: usize = 32;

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
    use crate::engine::search::types::Task;

    const TASK: Task = Task { alpha: 0, beta: 1, depth: 6, ply: 0, cut_node: false };

    /// The order of the first `count` moves, if others have claimed some, and finish one during the fifth.
    fn order(count: usize, claimed: impl IntoIterator<Item = usize>, finished: usize) -> Vec<usize> {
        let (board, position) = (ClaimTable::new(), Position::from_fen("7k/8/8/8/2Q5/1Q6/8/K7 w").unwrap());
        let (moves, claims) = (position.legal_moves(), board.at(1, &position, TASK));
        claimed.into_iter().for_each(|number| claims.of(moves[number - 1]).take());
        let mut candidates =
            (1..=count).map(|number| Candidate::new(&position, Ranked::new(moves[number - 1], 0), number));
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
