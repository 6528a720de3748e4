//! The UCI protocol, and the order in which its commands take effect. `protocol.md` is its reference.

mod command;
mod executor;
mod go;
mod output;
mod position;
#[cfg(test)]
mod properties;
mod task;

use command::Command;
use executor::Executor;
use go::Go;
use task::SearchTask;

use super::Protocol;
use super::input::{Input, MAX_LINE_BYTES};
use super::queue::Queue;
use super::sink::{Sink, Wake};
use crate::engine::Engine;

pub struct Uci {
    executor: Executor,
    sink: Sink,
    running: Option<SearchTask>,
    waiting: Queue<Command>,
    input_has_ended: bool,
}

impl Protocol for Uci {
    fn receive(&mut self, input: Input) {
        match input {
            _ if self.input_has_ended => {}
            Input::Line(line) => {
                if let Some(command) = Command::parse(&line) {
                    self.receive_command(command, line.len());
                }
            }
            Input::TooLong(start) => {
                let problem = format!("a line was skipped, as it is longer than the limit of {MAX_LINE_BYTES} bytes");
                let command = match Command::parse(&start) {
                    Some(Command::Position(_)) => Command::Position(Err(problem)),
                    Some(Command::Go(_)) => Command::Go(Box::new(Go::unread(problem))),
                    _ => Command::Invalid(problem),
                };
                self.receive_command(command, 0);
            }
            Input::End => self.input_has_ended = true,
        }
    }

    fn poll(&mut self) {
        while !self.sink.is_closed() {
            self.running.take_if(|task| task.deliver(&self.sink));
            let Some(task) = &mut self.running else {
                if self.waiting.front().is_none() {
                    return;
                }
                self.execute_waiting(0);
                continue;
            };
            if !task.will_answer() {
                // Nothing may wait behind a task that has no end.
                match self.waiting.front() {
                    Some(command) if !command.needs_idle_engine() => self.execute_waiting(0),
                    None if !self.input_has_ended => return,
                    _ => task.stop(),
                }
            } else if let Some(index) = urgent_ready_check(&self.waiting).filter(|_| !task.is_told_to_stop()) {
                self.execute_waiting(index);
            } else {
                return;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.input_has_ended && self.running.is_none()
    }

    fn wait_if_full(&self) -> bool {
        self.running.as_ref().filter(|_| self.waiting.is_full()).inspect(|task| task.wait()).is_some()
    }
}

impl Uci {
    pub fn new(engine: Engine, variant_is_chosen: bool, sink: Sink, wake: Wake) -> Self {
        let executor = Executor::new(engine, variant_is_chosen, sink.clone(), wake);
        Self { executor, sink, running: None, waiting: Queue::new(), input_has_ended: false }
    }

    fn receive_command(&mut self, command: Command, length: usize) {
        match command {
            Command::Stop => self.stop_every_task(),
            Command::PonderHit => self.ponder_hit(),
            Command::Quit => {
                self.waiting = Queue::new();
                self.input_has_ended = true;
                self.stop_every_task();
            }
            _ => self.waiting.push(command, length),
        }
    }

    /// `stop` applies to every `go` that came before it.
    fn stop_every_task(&mut self) {
        self.running.iter_mut().for_each(SearchTask::stop);
        for command in self.waiting.iter_mut() {
            match command {
                Command::Go(go) => go.is_stopped = true,
                Command::Perft { is_stopped, .. } => *is_stopped = true,
                _ => {}
            }
        }
    }

    /// `ponderhit` applies to the last `go`.
    fn ponder_hit(&mut self) {
        match self.waiting.iter_mut().rfind(|command| matches!(command, Command::Go(_))) {
            Some(Command::Go(go)) => go.limits.ponder = false,
            _ => self.running.iter_mut().for_each(SearchTask::ponder_hit),
        }
    }

    fn execute_waiting(&mut self, index: usize) {
        if let Some(task) = self.waiting.remove(index).and_then(|command| self.executor.execute(command)) {
            self.running = Some(task);
        }
    }
}

/// `isready` does not wait for a search, unless a change of variant must be announced before it.
fn urgent_ready_check(waiting: &Queue<Command>) -> Option<usize> {
    let mut before_variant = waiting.iter().take_while(|command| !command.selects_variant());
    before_variant.position(|command| matches!(command, Command::IsReady))
}
