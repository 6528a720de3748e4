//! The search as the solver's guide: millions of short searches, without the cost of setting up each.

use std::ops::Range;

use super::root::MAX_DEPTH;
use super::types::SearchArgs;
use super::worker::Worker;
use crate::chess::{Move, PositionOn, Rules, with_best_instructions};
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Aborted;

pub struct Guide<'a, R> {
    worker: Worker<'a, R>,
    root: PositionOn<R>,
}

impl<'a, R: Rules> Guide<'a, R> {
    pub(super) fn new(worker: Worker<'a, R>) -> Self {
        Self { root: worker.shared.request.game.position().on(), worker }
    }

    /// The position that the next questions are about.
    pub fn look_at(&mut self, position: &PositionOn<R>) {
        self.root = *position;
        self.worker.move_root(position);
    }

    /// Makes the evaluation lose so many 1/1024 with each idle ply.
    pub fn set_fade(&mut self, fade: Value) {
        self.worker.fade = fade;
    }

    pub fn check_time(&self) -> Result<(), Aborted> {
        if self.worker.shared.is_over(0) { Err(Aborted) } else { Ok(()) }
    }

    /// The value of a move with `depth` plies after it, or a bound beyond the window.
    pub fn value_of(&mut self, mv: Move, depth: Depth, window: Range<Value>) -> Result<Value, Aborted> {
        let args = SearchArgs { alpha: window.start, beta: window.end, depth, ply: 0, cut_node: false }.child(depth);
        let mut next = self.root;
        // A first iteration cannot be aborted.
        self.worker.root_depth = depth + 2;
        with_best_instructions(
            #[inline(always)]
            || self.worker.play(&self.root, 0, mv, &mut next, depth),
        );
        let is_open = window.end > window.start + 1;
        Ok(-if is_open { self.worker.search::<true>(&next, args) } else { self.worker.search::<false>(&next, args) }?)
    }

    /// The best of some moves, searched ever deeper until `is_enough` accepts the depth, the value and the nodes.
    pub fn best_of(
        &mut self,
        allowed: &[Move],
        mut is_enough: impl FnMut(Depth, Value, u64) -> bool,
    ) -> Result<(Move, Value), Aborted> {
        let (mut moves, start) = (self.worker.ordered_root_moves(&self.root, allowed), self.worker.nodes);
        for depth in 2..=MAX_DEPTH {
            self.worker.root_depth = depth;
            self.worker.aspiration_search(&self.root, &mut moves)?;
            if is_enough(depth, moves[0].value, self.worker.nodes - start) {
                break;
            }
        }
        Ok((moves[0].mv, moves[0].value))
    }
}
