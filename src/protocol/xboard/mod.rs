//! XBoard's protocol, CECP version 2, and the order in which its commands take effect. `protocol.md` is its reference.
//!
//! Unlike UCI, it leaves the game to the engine, and the decision when to think.

mod command;
mod edit;
mod executor;
mod opening_files;
mod output;
mod task;
mod time_control;

use command::Command;
pub use edit::after_edit;
use edit::{Edit, EditStep};
use executor::Executor;
use task::{Purpose, SearchTask};

use super::Protocol;
use super::input::{Input, MAX_LINE_BYTES};
use super::queue::Queue;
use super::sink::{Sink, Wake};
use crate::engine::Engine;

pub struct XBoard {
    executor: Executor,
    sink: Sink,
    waiting: Queue<Command>,
    /// The `edit` command that is still being received.
    edit: Option<Box<Edit>>,
    input_has_ended: bool,
}

impl Protocol for XBoard {
    fn receive(&mut self, input: Input) {
        match input {
            _ if self.input_has_ended => {}
            Input::Line(line) => self.receive_line(&line),
            Input::TooLong(start) => {
                let (cause, start) =
                    (format!("longer than {MAX_LINE_BYTES} bytes"), start.chars().take(64).collect::<String>());
                let command = match (self.edit.take(), Command::parse(&start)) {
                    (Some(_), _) | (_, Some(Command::SetBoard(_))) => {
                        Command::SetBoard(Err(format!("the line is {cause}")))
                    }
                    _ => Command::Invalid(output::error(&cause, &start)),
                };
                self.waiting.push(command, 0);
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
            match &mut self.executor.task {
                Some(task) if matches!(task.purpose, Purpose::Move | Purpose::Hint) => {
                    cut_short(task, &self.waiting);
                }
                Some(task) if is_wanted_elsewhere => task.abandon(),
                None if !is_wanted_elsewhere => self.executor.use_spare_time(),
                _ => {}
            }
            // A search that is not yet due will ask for the next poll.
            if !self.executor.task.as_ref().is_some_and(SearchTask::is_due) {
                return;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.input_has_ended && self.executor.task.is_none()
    }

    fn wait_if_full(&self) -> bool {
        self.executor.task.as_ref().filter(|_| self.waiting.is_full()).inspect(|task| task.wait()).is_some()
    }
}

impl XBoard {
    pub fn new(engine: Engine, variant_is_chosen: bool, sink: Sink, wake: Wake) -> Self {
        let executor = Executor::new(engine, variant_is_chosen, sink.clone(), wake);
        Self { executor, sink, waiting: Queue::new(), edit: None, input_has_ended: false }
    }

    fn receive_line(&mut self, line: &str) {
        if let Some(mut edit) = self.edit.take() {
            match edit.read(line) {
                EditStep::More => return self.edit = Some(edit),
                EditStep::Done => return self.waiting.push(Command::Edit(edit), size_of::<Edit>()),
                // The line may be `quit`, so it also counts as a command.
                EditStep::Unknown => {
                    let problem = format!("'{}' is not a command of edit", line.trim());
                    self.waiting.push(Command::SetBoard(Err(problem)), line.len());
                }
            }
        }
        match Command::parse(line) {
            Some(Command::Edit(edit)) => self.edit = Some(edit),
            Some(command) => {
                self.input_has_ended = command == Command::Quit;
                self.waiting.push(command, line.len());
            }
            None => {}
        }
    }
}

/// `?` and the commands that end thinking do not wait their turn.
fn cut_short(task: &mut SearchTask, waiting: &Queue<Command>) {
    // The answer to a `ping` must follow the move.
    let mut owes_move = false;
    for command in waiting.iter() {
        match command {
            Command::Ping(_) => owes_move = true,
            _ if command.ends_thinking() && !owes_move => return task.abandon(),
            _ if command.ends_thinking() || *command == Command::MoveNow => return task.move_now(),
            _ => {}
        }
    }
}
