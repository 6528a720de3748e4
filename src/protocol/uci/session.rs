//! The order in which commands take effect.
//!
//! A session never blocks: lines come in through `send`, and a search that has ended only asks for
//! a `poll`. So it never misses a `stop`, and holds no lock that a search could want.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::command::Command;
use super::execute::Executor;
use super::task::Task;
use crate::engine::Engine;
use crate::protocol::input::{Input, MAX_LINE_BYTES, text_of};
use crate::protocol::sink::Sink;

/// Reading pauses while the commands that wait behind a search take this much memory.
const MAX_WAITING_BYTES: usize = 2 << 20;
/// What a waiting command takes beyond its text.
const BYTES_PER_COMMAND: usize = 256;

/// The `pentachess` program's protocol, for a host that has lines but no pipes, such as a browser.
///
/// ```
/// # use pentachess::*;
/// # use std::sync::mpsc;
/// let ((output, lines), (wake, wakeups)) = (mpsc::channel(), mpsc::channel());
/// let write = move |line: &str| output.send(line.to_owned()).map_err(std::io::Error::other);
/// let mut session = Session::new(Engine::for_variant(Variant::Gardner), write, move || _ = wake.send(()));
/// session.send("position fen k4/5/1K3/5/4R w");
/// session.send("go depth 3");
/// wakeups.recv().unwrap();
/// session.poll();
/// assert_eq!(lines.try_iter().last().unwrap(), "bestmove e1e5");
/// session.send("quit");
/// assert!(session.is_over());
/// ```
pub struct Session {
    executor: Executor,
    sink: Sink,
    running: Option<Task>,
    /// Commands with the memory that each takes.
    waiting: VecDeque<(Command, usize)>,
    waiting_bytes: usize,
    input_has_ended: bool,
}

impl Session {
    /// `write` gets each line of output without its line end; if it fails, the session is over. `wake` asks
    /// for a call of [`poll`](Self::poll) once it has returned. Both may be called on a search's thread.
    ///
    /// ```
    /// # use pentachess::*;
    /// assert!(!Session::new(Engine::for_variant(Variant::Chess), |_| Ok(()), || {}).is_over());
    /// ```
    pub fn new(
        engine: Engine,
        write: impl FnMut(&str) -> io::Result<()> + Send + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let sink = Sink::new(write);
        let executor = Executor::new(engine, sink.clone(), Arc::new(wake));
        Self { executor, sink, running: None, waiting: VecDeque::new(), waiting_bytes: 0, input_has_ended: false }
    }

    /// Takes one line of input, and does all that can be done now.
    ///
    /// ```
    /// # use pentachess::*;
    /// let expect = |line: &str| Ok(assert_eq!(line, "readyok"));
    /// Session::new(Engine::for_variant(Variant::Chess), expect, || {}).send("isready");
    /// ```
    pub fn send(&mut self, line: &str) {
        let text = text_of(line.as_bytes()[..line.len().min(MAX_LINE_BYTES)].to_vec());
        self.receive(if line.len() > MAX_LINE_BYTES { Input::TooLong(text) } else { Input::Line(text) });
        self.poll();
    }

    /// Whether `quit` has come and the last search has answered, or the output has failed.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut session = Session::new(Engine::for_variant(Variant::Chess), |_| Ok(()), || {});
    /// session.send("quit");
    /// assert!(session.is_over());
    /// ```
    pub fn is_over(&self) -> bool {
        self.sink.is_closed() || self.input_has_ended && self.running.is_none()
    }

    /// Blocks while too many commands wait behind a search, which then has an end.
    pub(crate) fn wait_for_room(&mut self) {
        while self.waiting_bytes > MAX_WAITING_BYTES
            && !self.is_over()
            && let Some(task) = &self.running
        {
            task.wait();
            self.poll();
        }
    }

    pub(crate) fn receive(&mut self, input: Input) {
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
            Some((Command::Go(go), _)) => go.limits.ponder = false,
            _ => self.running.iter_mut().for_each(Task::ponder_hit),
        }
    }

    /// Gives the answer of a search that has ended, and runs the commands that waited for it.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut session = Session::new(Engine::for_variant(Variant::Chess), |_| Ok(()), || {});
    /// ["go", "quit"].map(|line| session.send(line));
    /// while !session.is_over() {
    ///     session.poll();
    /// }
    /// ```
    pub fn poll(&mut self) {
        while !self.sink.is_closed() {
            self.running.take_if(|task| task.deliver(&self.sink));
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
            } else {
                return;
            }
        }
    }

    fn execute_waiting(&mut self, index: usize) {
        let Some((command, bytes)) = self.waiting.remove(index) else { return };
        self.waiting_bytes -= bytes;
        if let Some(task) = self.executor.execute(command) {
            self.running = Some(task);
        }
    }
}

/// `isready` does not wait for a search, unless a change of variant must be announced before it.
fn urgent_ready_check(waiting: &VecDeque<(Command, usize)>) -> Option<usize> {
    let mut before_variant = waiting.iter().take_while(|(command, _)| !command.selects_variant());
    before_variant.position(|(command, _)| matches!(command, Command::IsReady))
}
