//! The order in which commands take effect.
//!
//! One thread reads lines and another may be searching. Both only send events to the session,
//! which therefore never misses a `stop` and holds no lock that a search could want.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use super::command::Command;
use super::execute::Executor;
use super::input::{self, Input, MAX_LINE_BYTES};
use super::output;
use super::task::Task;
use crate::chess::Variant;

/// Reading pauses while the commands that wait behind a search take this much memory.
const MAX_WAITING_BYTES: usize = 2 << 20;
/// What a waiting command takes beyond its text.
const BYTES_PER_COMMAND: usize = 256;

enum Event {
    Input(Input),
    TaskFinished,
}

/// Speaks UCI until `quit`, the end of input, or the closing of the output.
pub fn serve(variant: Variant) -> io::Result<()> {
    let (sender, events) = mpsc::sync_channel(2);
    let input_sender = sender.clone();
    thread::Builder::new().spawn(move || forward_input(&input_sender))?;
    let mut session = Session::new(variant, sender);
    while !session.is_over() {
        match events.recv() {
            Ok(Event::Input(input)) => session.receive(input),
            Ok(Event::TaskFinished) => {}
            Err(_) => break,
        }
        session.advance();
    }
    Ok(())
}

fn forward_input(sender: &SyncSender<Event>) {
    let mut stdin = io::stdin().lock();
    loop {
        let input = input::read_line(&mut stdin).unwrap_or_else(|error| {
            log::error!("standard input cannot be read: {error}");
            Input::End
        });
        let is_end = input == Input::End;
        if sender.send(Event::Input(input)).is_err() || is_end {
            return;
        }
    }
}

struct Session {
    executor: Executor,
    running: Option<Task>,
    /// Commands with the memory that each takes.
    waiting: VecDeque<(Command, usize)>,
    waiting_bytes: usize,
    input_has_ended: bool,
    sender: SyncSender<Event>,
}

impl Session {
    fn new(variant: Variant, sender: SyncSender<Event>) -> Self {
        let executor = Executor::new(variant);
        Self { executor, running: None, waiting: VecDeque::new(), waiting_bytes: 0, input_has_ended: false, sender }
    }

    fn is_over(&self) -> bool {
        output::is_closed() || self.input_has_ended && self.running.is_none()
    }

    fn receive(&mut self, input: Input) {
        match input {
            _ if self.input_has_ended => {}
            Input::Line(line) => {
                log::trace!("< {line}");
                if let Some(command) = Command::parse(&line) {
                    self.receive_command(command, line.len());
                }
            }
            Input::TooLong(start) => {
                let problem = format!("a line was skipped, as it is longer than the limit of {MAX_LINE_BYTES} bytes");
                let command = match Command::parse(&start) {
                    Some(Command::Position(_)) => Command::Position(Err(problem)),
                    _ => Command::Invalid(problem),
                };
                self.receive_command(command, 0);
            }
            Input::End => self.input_has_ended = true,
        }
    }

    fn receive_command(&mut self, command: Command, length: usize) {
        match command {
            Command::Stop => self.stop_every_task(),
            Command::PonderHit => self.ponder_hit(),
            Command::Quit => {
                self.waiting.clear();
                self.waiting_bytes = 0;
                self.input_has_ended = true;
                self.stop_every_task();
            }
            _ => {
                self.waiting_bytes += length + BYTES_PER_COMMAND;
                self.waiting.push_back((command, length + BYTES_PER_COMMAND));
            }
        }
    }

    /// `stop` applies to every `go` that came before it.
    fn stop_every_task(&mut self) {
        self.running.iter_mut().for_each(Task::stop);
        for (command, _) in &mut self.waiting {
            match command {
                Command::Go(go) => go.is_stopped = true,
                Command::Perft { is_stopped, .. } => *is_stopped = true,
                _ => {}
            }
        }
    }

    /// `ponderhit` applies to the last `go`.
    fn ponder_hit(&mut self) {
        match self.waiting.iter_mut().rfind(|(command, _)| matches!(command, Command::Go(_))) {
            Some((Command::Go(go), _)) => go.ponder = false,
            _ => self.running.iter_mut().for_each(Task::ponder_hit),
        }
    }

    /// Does all that can be done without a further event.
    fn advance(&mut self) {
        while !output::is_closed() {
            self.running.take_if(Task::deliver);
            let Some(task) = &mut self.running else {
                if self.waiting.is_empty() {
                    return;
                }
                self.execute_waiting(0);
                continue;
            };
            if !task.will_answer() {
                // Nothing may wait behind a task that has no end.
                match self.waiting.front() {
                    Some((command, _)) if !command.needs_idle_engine() => self.execute_waiting(0),
                    None if !self.input_has_ended => return,
                    _ => task.stop(),
                }
            } else if let Some(index) = urgent_ready_check(&self.waiting).filter(|_| !task.is_told_to_stop()) {
                self.execute_waiting(index);
            } else if self.waiting_bytes > MAX_WAITING_BYTES {
                task.wait_for_answer();
            } else {
                return;
            }
        }
    }

    fn execute_waiting(&mut self, index: usize) {
        let Some((command, bytes)) = self.waiting.remove(index) else { return };
        self.waiting_bytes -= bytes;
        let sender = self.sender.clone();
        // If the channel is full, the session is about to wake anyway.
        let wake = move || drop(sender.try_send(Event::TaskFinished));
        if let Some(task) = self.executor.execute(command, wake) {
            self.running = Some(task);
        }
    }
}

/// `isready` does not wait for a search, unless a change of variant must be announced before it.
fn urgent_ready_check(waiting: &VecDeque<(Command, usize)>) -> Option<usize> {
    let mut before_variant = waiting.iter().take_while(|(command, _)| !command.selects_variant());
    before_variant.position(|(command, _)| matches!(command, Command::IsReady))
}
