//! The order in which XBoard's commands take effect.

use super::command::XboardCommand;
use super::execute::XboardExecutor;
use super::output;
use super::thought::{Purpose, Thought};
use crate::engine::Engine;
use crate::protocol::input::{Input, MAX_LINE_BYTES};
use crate::protocol::queue::Queue;
use crate::protocol::session::Dialogue;
use crate::protocol::sink::{Sink, Wake};

pub struct XboardDialogue {
    executor: XboardExecutor,
    sink: Sink,
    waiting: Queue<XboardCommand>,
    input_has_ended: bool,
}

impl Dialogue for XboardDialogue {
    fn receive(&mut self, input: Input) {
        match input {
            _ if self.input_has_ended => {}
            Input::Line(line) => {
                if let Some(command) = XboardCommand::parse(&line) {
                    self.input_has_ended = command == XboardCommand::Quit;
                    self.waiting.push(command, line.len());
                }
            }
            Input::TooLong(start) => {
                let (cause, start) = (format!("longer than {MAX_LINE_BYTES} bytes"), start.chars().take(64));
                self.waiting.push(XboardCommand::Invalid(output::error(&cause, &start.collect::<String>())), 0);
            }
            Input::End => self.input_has_ended = true,
        }
    }

    fn poll(&mut self) {
        while !self.sink.is_closed() {
            self.executor.conclude();
            if self.waiting.front().is_some_and(|command| self.executor.can_execute(command)) {
                self.waiting.remove(0).into_iter().for_each(|command| self.executor.execute(command));
                continue;
            }
            let is_wanted_elsewhere = self.input_has_ended || self.waiting.front().is_some();
            match &mut self.executor.thought {
                Some(thought) if matches!(thought.purpose, Purpose::Move | Purpose::Hint) => {
                    cut_short(thought, &self.waiting);
                }
                Some(thought) if is_wanted_elsewhere => thought.abandon(),
                None if !is_wanted_elsewhere => self.executor.use_spare_time(),
                _ => {}
            }
            // A search that is not yet due will ask for the next poll.
            if !self.executor.thought.as_ref().is_some_and(Thought::is_due) {
                return;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.input_has_ended && self.executor.thought.is_none()
    }

    fn wait_if_full(&self) -> bool {
        self.executor.thought.as_ref().filter(|_| self.waiting.is_full()).inspect(|thought| thought.wait()).is_some()
    }
}

impl XboardDialogue {
    pub fn new(engine: Engine, sink: Sink, wake: Wake) -> Self {
        let executor = XboardExecutor::new(engine, sink.clone(), wake);
        Self { executor, sink, waiting: Queue::new(), input_has_ended: false }
    }
}

/// `?` and the commands that end thinking do not wait their turn.
fn cut_short(thought: &mut Thought, waiting: &Queue<XboardCommand>) {
    // The answer to a `ping` must follow the move.
    let mut owes_move = false;
    for command in waiting.iter() {
        match command {
            XboardCommand::Ping(_) => owes_move = true,
            _ if command.ends_thinking() && !owes_move => return thought.abandon(),
            _ if command.ends_thinking() || *command == XboardCommand::MoveNow => return thought.hurry(),
            _ => {}
        }
    }
}
