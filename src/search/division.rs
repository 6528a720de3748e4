//! How threads that meet at a node divide its moves, with none waiting for another.
//!
//! All search the first move. After that, each passes over the moves that others have claimed and
//! comes back to them: to read the result, or to help if there is nothing else left to do.

use arrayvec::ArrayVec;

use super::node::Candidate;
use super::noticeboard::{NodeNotices, Notice};
use crate::chess::Move;

const MOST_POSTPONED: usize = 32;

pub struct Division<'a> {
    /// None where a thread searches every move itself.
    notices: Option<NodeNotices<'a>>,
    postponed: ArrayVec<Candidate, MOST_POSTPONED>,
}

impl<'a> Division<'a> {
    #[inline(always)]
    pub fn new(notices: Option<NodeNotices<'a>>) -> Self {
        Self { notices, postponed: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn notice(&self, legal: Move) -> Option<Notice<'a>> {
        self.notices.map(|notices| notices.of(legal))
    }

    /// Yields each move of `in_order` once.
    #[inline(always)]
    pub fn next(&mut self, mut in_order: impl FnMut() -> Option<Candidate>) -> Option<Candidate> {
        if let Some(index) = self.postponed.iter().position(|candidate| !self.is_claimed(candidate)) {
            return self.postponed.pop_at(index);
        }
        while let Some(candidate) = in_order() {
            if candidate.number == 1 || !self.is_claimed(&candidate) || self.postponed.try_push(candidate).is_err() {
                return Some(candidate);
            }
        }
        self.postponed.pop_at(0)
    }

    #[inline(always)]
    fn is_claimed(&self, candidate: &Candidate) -> bool {
        self.notice(candidate.legal).is_some_and(Notice::is_claimed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::hash_table::Bound;
    use crate::search::node::Task;
    use crate::search::noticeboard::Noticeboard;
    use crate::search::picker::Ranked;

    const TASK: Task = Task { alpha: 0, beta: 1, depth: 6, ply: 0, expects_cutoff: false };

    /// The order of the first `count` moves, if others have claimed some, and finish one during the fifth.
    fn order(count: usize, claimed: impl IntoIterator<Item = usize>, finished: usize) -> Vec<usize> {
        let (board, position) = (Noticeboard::new(), Position::from_fen("7k/8/8/8/2Q5/1Q6/8/K7 w").unwrap());
        let (moves, notices) = (position.legal_moves(), board.at(1, &position, TASK));
        claimed.into_iter().for_each(|number| notices.of(moves[number - 1]).claim());
        let mut candidates =
            (1..=count).map(|number| Candidate::new(&position, Ranked::new(moves[number - 1], 0), number));
        let mut division = Division::new(Some(notices));
        let numbers = std::iter::from_fn(|| division.next(|| candidates.next())).map(|candidate| candidate.number);
        numbers
            .inspect(|&number| {
                if number == 5 {
                    notices.of(moves[finished - 1]).post(0, Bound::AtMost)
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
        const COUNT: usize = MOST_POSTPONED + 6;
        let mut numbers = order(COUNT, 1..=COUNT, 1);
        numbers.sort_unstable();
        assert_eq!(numbers, Vec::from_iter(1..=COUNT));
    }
}
