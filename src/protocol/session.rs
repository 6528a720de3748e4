//! The choice of a protocol, and what drives either.
//!
//! A session never blocks: lines come in through `send`, and a search that has ended only asks for
//! a `poll`. So it never misses a `stop`, and holds no lock that a search could want.

use std::io;
use std::sync::Arc;

use super::Protocol;
use super::input::{Input, MAX_LINE_BYTES, first_word, text_of};
use super::sink::{Sink, Wake};
use super::uci::Uci;
use super::xboard::XBoard;
use crate::chess::Variant;
use crate::engine::Engine;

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
    /// The engine, until the first command has chosen the protocol that takes it.
    engine: Option<Engine>,
    protocol: Option<Box<dyn Protocol>>,
    /// Until a variant is chosen, a position of standard chess selects that game.
    pub(super) variant_is_chosen: bool,
    sink: Sink,
    wake: Wake,
}

impl Session {
    /// `write` gets each line of output without its line end; if it fails, the session is over. `wake` asks
    /// for a call of [`poll`](Self::poll) once it has returned. Both may be called on a search's thread.
    pub fn new(
        engine: Engine,
        write: impl FnMut(&str) -> io::Result<()> + Send + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let variant_is_chosen = engine.game().variant() != Variant::default();
        Self { engine: Some(engine), protocol: None, variant_is_chosen, sink: Sink::new(write), wake: Arc::new(wake) }
    }

    /// Takes one line of input, and does all that can be done now.
    pub fn send(&mut self, line: &str) {
        let text = text_of(line.as_bytes()[..line.len().min(MAX_LINE_BYTES)].to_vec());
        self.receive(if line.len() > MAX_LINE_BYTES { Input::TooLong(text) } else { Input::Line(text) });
        self.poll();
    }

    /// Whether `quit` has come and the last search has answered, or the output has failed.
    pub fn is_over(&self) -> bool {
        self.sink.is_closed() || self.protocol.as_ref().is_some_and(|protocol| protocol.is_over())
    }

    /// Gives the answer of a search that has ended, and runs the commands that waited for it.
    pub fn poll(&mut self) {
        self.protocol.iter_mut().for_each(|protocol| protocol.poll());
    }

    /// Blocks while too many commands wait behind a search.
    pub(crate) fn wait_for_room(&mut self) {
        while !self.is_over() && self.protocol.as_ref().is_some_and(|protocol| protocol.wait_if_full()) {
            self.poll();
        }
    }

    pub(crate) fn receive(&mut self, input: Input) {
        let mut is_xboard = false;
        if let Input::Line(line) = &input {
            log::trace!("< {line}");
            match first_word(line) {
                Some((word, _)) => is_xboard = word.eq_ignore_ascii_case("xboard"),
                None if self.protocol.is_none() => return,
                None => {}
            }
        }
        if let Some(engine) = self.engine.take() {
            let (sink, wake) = (self.sink.clone(), Arc::clone(&self.wake));
            self.protocol = Some(if is_xboard {
                Box::new(XBoard::new(engine, self.variant_is_chosen, sink, wake))
            } else {
                Box::new(Uci::new(engine, self.variant_is_chosen, sink, wake))
            });
        }
        if let Some(protocol) = &mut self.protocol {
            protocol.receive(input);
        }
    }
}
