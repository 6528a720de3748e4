//! The choice of a protocol, and what drives either.
//!
//! A session never blocks: lines come in through `send`, and a search that has ended only asks for
//! a `poll`. So it never misses a `stop`, and holds no lock that a search could want.

use std::io;
use std::sync::Arc;

use super::input::{Input, MAX_LINE_BYTES, first_word, text_of};
use super::sink::{Sink, Wake};
use super::uci::UciDialogue;
use super::xboard::XboardDialogue;
use crate::engine::Engine;

/// One protocol's side of a session.
pub(super) trait Dialogue: Send + Sync {
    /// Notes what has come, and leaves the work to `poll`.
    fn receive(&mut self, input: Input);

    /// Does all that can be done without waiting.
    fn poll(&mut self);

    /// Whether the input has ended, and all of it is answered.
    fn is_over(&self) -> bool;

    /// If too many commands wait behind a search, which then has an end, blocks until that end and returns true.
    fn wait_if_full(&self) -> bool;
}

/// The `pentachess` program's protocols, for a host that has lines but no pipes, such as a browser. It speaks
/// XBoard's if the first command is `xboard`, and otherwise UCI.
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
    /// The engine, until the first command has chosen the dialogue that takes it.
    engine: Option<Engine>,
    dialogue: Option<Box<dyn Dialogue>>,
    sink: Sink,
    wake: Wake,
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
        Self { engine: Some(engine), dialogue: None, sink: Sink::new(write), wake: Arc::new(wake) }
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
        self.sink.is_closed() || self.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_over())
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
        self.dialogue.iter_mut().for_each(|dialogue| dialogue.poll());
    }

    /// Blocks while too many commands wait behind a search.
    pub(crate) fn wait_for_room(&mut self) {
        while !self.is_over() && self.dialogue.as_ref().is_some_and(|dialogue| dialogue.wait_if_full()) {
            self.poll();
        }
    }

    pub(crate) fn receive(&mut self, input: Input) {
        let mut is_xboard = false;
        if let Input::Line(line) = &input {
            log::trace!("< {line}");
            let Some((word, _)) = first_word(line) else { return };
            is_xboard = word.eq_ignore_ascii_case("xboard");
        }
        if let Some(engine) = self.engine.take() {
            let (sink, wake) = (self.sink.clone(), Arc::clone(&self.wake));
            self.dialogue = Some(if is_xboard {
                Box::new(XboardDialogue::new(engine, sink, wake))
            } else {
                Box::new(UciDialogue::new(engine, sink, wake))
            });
        }
        if let Some(dialogue) = &mut self.dialogue {
            dialogue.receive(input);
        }
    }
}
