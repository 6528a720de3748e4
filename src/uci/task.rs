//! A search or a perft count that runs on its own thread while commands are still read.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::output;
use crate::chess::{self, Position};
use crate::engine::THREAD_STACK_BYTES;
use crate::player::{Choice, Control};

/// The last thing that a task says.
#[derive(Clone, Copy)]
pub enum Answer {
    BestMove(Option<Choice>),
    NodeCount(u64),
}

/// When a task may end and answer.
#[derive(Clone, Copy)]
pub struct Terms {
    /// It ends without being told to.
    pub bounded: bool,
    /// Its answer waits for `stop`.
    pub infinite: bool,
    /// Its clock and its answer wait for `ponderhit`.
    pub pondering: bool,
}

pub struct Task {
    terms: Terms,
    control: Control,
    /// The protocol's `stop`. A player may stop its own control too, which releases no answer.
    is_told_to_stop: bool,
    answers: Receiver<Answer>,
    answer: Option<Answer>,
}

impl Task {
    /// Runs `work`, and calls `wake` when its answer is ready.
    pub fn start(
        terms: Terms,
        work: impl FnOnce(&Control) -> Answer + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let control = if terms.pondering { Control::start_pondering() } else { Control::start() };
        let (sender, answers) = mpsc::channel();
        let thread_control = control.clone();
        let spawned = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(move || {
            let _ = sender.send(work(&thread_control));
            wake();
        });
        if let Err(error) = spawned {
            output::diagnose(format_args!("no thread could be started for the search: {error}"));
        }
        Self { terms, control, is_told_to_stop: false, answers, answer: None }
    }

    pub fn stop(&mut self) {
        self.is_told_to_stop = true;
        self.control.stop();
    }

    pub fn ponder_hit(&mut self) {
        self.terms.pondering = false;
        self.control.start_clock();
    }

    pub fn is_told_to_stop(&self) -> bool {
        self.is_told_to_stop
    }

    /// Whether the answer will come without a further command.
    pub fn will_answer(&self) -> bool {
        self.is_told_to_stop || self.terms.bounded && !self.terms.pondering
    }

    pub fn wait_for_answer(&mut self) {
        self.answer.get_or_insert_with(|| self.answers.recv().unwrap_or(Answer::BestMove(None)));
    }

    /// Prints the answer if it is ready and due, and says whether it did.
    pub fn deliver(&mut self) -> bool {
        match self.answers.try_recv() {
            Ok(answer) => self.answer = Some(answer),
            Err(TryRecvError::Disconnected) => self.wait_for_answer(),
            Err(TryRecvError::Empty) => {}
        }
        let is_due = self.is_told_to_stop || !(self.terms.infinite || self.terms.pondering);
        match self.answer.filter(|_| is_due) {
            Some(Answer::BestMove(choice)) => output::best_move(choice),
            Some(Answer::NodeCount(nodes)) => output::say(format_args!("\nNodes searched: {nodes}")),
            None => return false,
        }
        true
    }
}

/// Prints each move's share of the count.
pub fn perft(position: &Position, depth: u32, control: &Control) -> Answer {
    let Some(depth_after_move) = depth.checked_sub(1) else { return Answer::NodeCount(1) };
    let mut total = 0;
    for legal in position.legal_moves() {
        let should_stop = || control.is_stopped() || output::is_closed();
        let Some(nodes) = chess::perft(&position.after(legal), depth_after_move, &should_stop) else {
            output::note("perft was stopped; the total covers only the moves listed");
            break;
        };
        output::say(format_args!("{legal}: {nodes}"));
        total += nodes;
    }
    Answer::NodeCount(total)
}
