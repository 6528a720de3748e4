//! A search or a perft count in the background, and when UCI lets it answer.

use std::sync::{Arc, OnceLock};

use crate::chess::{self, Position};
use crate::engine::Search;
use crate::engine::player::Control;
use crate::protocol::sink::Sink;

/// When a task may end and answer.
#[derive(Clone, Copy)]
pub struct EndConditions {
    /// It ends without being told to.
    pub bounded: bool,
    /// Its answer waits for `stop`.
    pub infinite: bool,
    /// Its clock and its answer wait for `ponderhit`.
    pub pondering: bool,
}

/// The last thing that a task says, once it is known.
pub type Answer = Arc<OnceLock<String>>;

pub struct SearchTask {
    ending: EndConditions,
    /// None if there was nothing to search, and the answer is ready.
    search: Option<Search>,
    /// The protocol's `stop`. A player may stop its own search too, which releases no answer.
    is_told_to_stop: bool,
    answer: Answer,
}

impl SearchTask {
    pub fn new(ending: EndConditions, search: Option<Search>, answer: Answer, is_stopped: bool) -> Self {
        let mut task = Self { ending, search, is_told_to_stop: false, answer };
        if is_stopped {
            task.stop();
        }
        task
    }

    pub fn stop(&mut self) {
        self.is_told_to_stop = true;
        self.search.iter().for_each(Search::stop);
    }

    pub fn ponder_hit(&mut self) {
        self.ending.pondering = false;
        self.search.iter().for_each(Search::ponderhit);
    }

    pub fn is_told_to_stop(&self) -> bool {
        self.is_told_to_stop
    }

    /// Whether the answer will come without a further command.
    pub fn will_answer(&self) -> bool {
        self.is_told_to_stop || self.ending.bounded && !self.ending.pondering
    }

    pub fn wait(&self) {
        self.answer.wait();
    }

    /// Says the answer if it is ready and due, and returns whether it did.
    pub fn deliver(&self, sink: &Sink) -> bool {
        let is_due = self.is_told_to_stop || !(self.ending.infinite || self.ending.pondering);
        self.answer.get().filter(|_| is_due).inspect(|answer| sink.say(answer)).is_some()
    }
}

/// Says each move's share of the count, and returns the total.
pub fn perft(position: &Position, depth: u32, control: &Control, sink: &Sink) -> u64 {
    let Some(depth_after_move) = depth.checked_sub(1) else { return 1 };
    let mut total = 0;
    for mv in position.legal_moves() {
        let should_stop = || control.is_stopped() || sink.is_closed();
        let Some(nodes) = chess::perft(&position.after(mv), depth_after_move, &should_stop) else {
            sink.say(super::output::note("perft was stopped; the total covers only the moves listed"));
            break;
        };
        sink.say(format_args!("{mv}: {nodes}"));
        total += nodes;
    }
    total
}
