//! One thread's part in a search by several.
//!
//! The main thread announces each round, and the helpers search the same tree. Whoever finishes a
//! move first posts its value, and the others take that for their own, even in the middle of the move.
//! Without that, each thread would soon have its own alpha, and no use for the others' results.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Depth;
use super::division::Division;
use super::hash_table::Bound;
use super::node::{Candidate, Node, Task};
use super::noticeboard::Notice;
use super::root::RootMove;
use super::team::{Round, Team};
use super::worker::{Aborted, Searched, Worker};
use crate::chess::{Position, Rules};
use crate::eval::{Evaluator, Value};
use crate::tuning;

/// What a thread knows of its place in the team.
pub struct Member<'a> {
    team: &'a Team,
    /// Nodes of less depth are not divided. Outside a round, none is.
    division_depth: Depth,
    round_number: u64,
    /// The divided moves that lead to the present node, from the root down.
    claims: Vec<(Notice<'a>, Task)>,
    /// The ply and value of a move that another thread finished, while the search backs out of it.
    overtaken: Option<(usize, Value)>,
}

impl<'a> Member<'a> {
    pub fn new(team: &'a Team) -> Self {
        Self { team, division_depth: Depth::MAX, round_number: 0, claims: Vec::new(), overtaken: None }
    }

    #[inline(always)]
    pub fn divide(&self, position: &Position, task: Task) -> Division<'a> {
        Division::new(
            (task.depth >= self.division_depth).then(|| self.team.notices.at(self.round_number, position, task)),
        )
    }

    /// Aborts if the round is over, or a move on the way here has been finished.
    fn check_work_is_needed(&mut self) -> Searched<()> {
        if !self.team.is_in_round(self.round_number) {
            return Err(Aborted);
        }
        self.overtaken = self.claims.iter().find_map(|&(notice, task)| Some((task.ply, notice.value_for(task)?)));
        if self.overtaken.is_some() { Err(Aborted) } else { Ok(()) }
    }
}

impl<'a, R: Rules, E: Evaluator<R>> Worker<'a, R, E> {
    /// Tells the helpers what the main thread is about to search, unless it is too shallow to divide.
    pub fn start_round(&mut self, task: Task, moves: &[RootMove]) {
        if self.shared.has_helpers {
            let moves = moves.iter().map(|root_move| root_move.legal).collect();
            let round = Round { root_depth: self.root_depth, task, moves };
            let number = self.member.team.announce((task.depth >= division_depth(self.root_depth)).then_some(round));
            self.enter_round(number);
        }
    }

    fn enter_round(&mut self, number: u64) {
        (self.member.round_number, self.member.division_depth) = (number, division_depth(self.root_depth));
        self.hash.fit_to_division(self.member.division_depth);
    }

    /// A helper thread's search: it joins each round, until the main thread has its move.
    pub fn help(&mut self) {
        let team = self.member.team;
        let position = self.shared.request.game.position().on::<R>();
        while !self.shared.is_over(self.shared.nodes.load(Relaxed)) {
            if team.is_in_round(self.member.round_number) {
                thread::yield_now();
                continue;
            }
            let (number, round) = team.present_round();
            self.member.round_number = number;
            if let Some(Round { root_depth, task, moves }) = round {
                self.root_depth = root_depth;
                self.enter_round(number);
                let mut moves: Vec<_> = moves.into_iter().map(RootMove::new).collect();
                let _ = self.search_root(&position, &mut moves, task);
                self.publish_counts();
            }
        }
    }

    /// The move's value, from whichever thread finds it first.
    #[inline(always)]
    pub fn share_move<const PRINCIPAL: bool>(
        &mut self,
        division: &Division<'a>,
        node: &Node<R>,
        task: Task,
        candidate: Candidate,
        extension: Depth,
    ) -> Searched {
        let notice = division.notice(candidate.legal);
        if let Some(notice) = notice
            && let Some(value) = self.adopt_or_claim(notice, task)?
        {
            return Ok(value);
        }
        let searched = self.search_move::<PRINCIPAL>(node, task, candidate, extension);
        if notice.is_some() { self.settle_claim(searched) } else { searched }
    }

    #[inline(never)]
    fn adopt_or_claim(&mut self, notice: Notice<'a>, task: Task) -> Searched<Option<Value>> {
        self.member.check_work_is_needed()?;
        if let Some(value) = notice.value_for(task) {
            return Ok(Some(self.adopt(notice, task, value)));
        }
        notice.claim();
        self.member.claims.push((notice, task));
        Ok(None)
    }

    /// Posts the result of the last claim, unless another thread was quicker.
    #[inline(never)]
    fn settle_claim(&mut self, searched: Searched) -> Searched {
        let (notice, task) = self.member.claims.pop().expect("the move was claimed");
        if let Some((_, value)) = self.member.overtaken.take_if(|(ply, _)| *ply == task.ply) {
            return Ok(self.adopt(notice, task, value));
        }
        let value = searched?;
        if let Some(posted) = notice.value_for(task) {
            return Ok(self.adopt(notice, task, posted));
        }
        let bound = Bound::of(value, task.alpha, task.beta);
        if bound == Bound::Exact {
            self.member.team.notices.keep_variation(notice, value, &self.variations[task.ply + 1]);
        }
        notice.post(value, bound);
        Ok(value)
    }

    /// Leaves the line behind that this thread's own search of the move would have left.
    fn adopt(&mut self, notice: Notice, task: Task, value: Value) -> Value {
        let variation = &mut self.variations[task.ply + 1];
        variation.clear();
        if Bound::of(value, task.alpha, task.beta) == Bound::Exact {
            *variation = self.member.team.notices.variation(notice, value);
            self.selective_depth = self.selective_depth.max(task.ply + 1 + variation.len());
        }
        value
    }
}

/// A small tree must be cut finely to keep all threads busy. In a large one, that would only add to
/// the traffic between the cores.
fn division_depth(root_depth: Depth) -> Depth {
    (root_depth - tuning::divided_plies()).max(tuning::finest_division_depth()).min(tuning::coarsest_division_depth())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{FiveByFive, Game, Variant};
    use crate::eval::{Handcrafted, value};
    use crate::player::{Control, Limits, Request};
    use crate::search::endgame::Endgames;
    use crate::search::hash_table::HashMemory;
    use crate::search::worker::{Shared, ThreadMemory};

    type TestWorker<'a> = Worker<'a, FiveByFive, Handcrafted>;

    const TASK: Task = Task { alpha: -value::INFINITE, beta: value::INFINITE, depth: 8, ply: 0, expects_cutoff: false };

    /// Two workers in one round. They take turns on this thread, so every run is the same.
    fn with_two_workers(test: impl for<'a> FnOnce(&mut TestWorker<'a>, &mut TestWorker<'a>)) {
        let (game, limits, control) = (Game::new(Variant::Gardner), Limits::default(), Control::start());
        let request = Request { game: &game, limits: &limits, control: &control, multi_pv: 1 };
        let (mut hash, team, mut memories) =
            (HashMemory::new(1 << 16), Team::new(), [(); 2].map(|()| ThreadMemory::new()));
        let shared = Shared::new(request, hash.for_new_search(), Endgames::new::<FiveByFive>(None), &team, true);
        let [mut first, mut second] = memories.each_mut().map(|memory| Worker::new(&shared, memory, Handcrafted));
        let number = team.announce(None);
        for worker in [&mut first, &mut second] {
            worker.root_depth = TASK.depth;
            worker.enter_round(number);
        }
        test(&mut first, &mut second);
    }

    fn search_start(worker: &mut TestWorker) -> Searched<(Value, Vec<RootMove>)> {
        let request = worker.shared.request;
        let mut moves: Vec<_> = request.root_moves().into_iter().map(RootMove::new).collect();
        Ok((worker.search_root(&request.game.position().on(), &mut moves, TASK)?, moves))
    }

    #[test]
    fn a_latecomer_gets_the_value_and_the_whole_line_without_searching() {
        with_two_workers(|first, second| {
            let [(found, found_moves), (adopted, adopted_moves)] =
                [search_start(first), search_start(second)].map(Result::unwrap);
            assert!(first.nodes > 1000 && found_moves[0].variation.len() > 4);
            assert_eq!((adopted, &adopted_moves[0].variation, second.nodes), (found, &found_moves[0].variation, 0));
        });
    }

    #[test]
    fn a_thread_backs_out_of_a_move_that_another_has_finished() {
        with_two_workers(|first, second| {
            let request = first.shared.request;
            let notice = first.member.divide(request.game.position(), TASK).notice(request.root_moves()[0]).unwrap();
            let (inner, inner_task) = (first.member.divide(request.game.position(), TASK.child(7)), TASK.child(7));
            let inner = inner.notice(request.root_moves()[0]).unwrap();
            for worker in [&mut *first, &mut *second] {
                assert_eq!(worker.adopt_or_claim(notice, TASK).unwrap(), None);
            }
            assert_eq!(second.adopt_or_claim(inner, inner_task).unwrap(), None);
            assert_eq!(first.settle_claim(Ok(17)).unwrap(), 17);

            let aborted = second.member.check_work_is_needed().map(|()| value::DRAW);
            let inner_result = second.settle_claim(aborted);
            assert!(inner_result.is_err());
            assert_eq!(second.settle_claim(inner_result).unwrap(), 17);
        });
    }

    #[test]
    fn a_new_round_ends_the_old_one_and_owes_nothing_to_it() {
        with_two_workers(|first, second| {
            search_start(first).unwrap();
            let nodes_before = first.nodes;
            first.start_round(TASK, &[]);
            assert!(search_start(second).is_err());
            search_start(first).unwrap();
            assert!(first.nodes > nodes_before);
        });
    }
}
