//! The keyboard of a Windows console, which does its own line editing and history.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// A console cannot be asked whether a line is ready, so a thread waits for each.
pub struct Keyboard(Receiver<io::Result<String>>);

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line)))?;
        Ok(Self(receiver))
    }

    /// `None` after Ctrl-Z.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        self.0.recv().ok().transpose()
    }

    /// Never waits.
    pub fn line_typed_meanwhile(&mut self) -> io::Result<Option<String>> {
        self.0.try_recv().ok().transpose()
    }
}
