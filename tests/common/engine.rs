//! The real program as a UCI engine on pipes.

#[path = "launch.rs"]
mod launch;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub use launch::program;

/// Only a hang takes this long, however loaded the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Engine {
    pub process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start() -> Self {
        Self::from_command(&mut program())
    }

    pub fn from_command(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.expect("the output is UTF-8"))));
        Self { input: process.stdin.take(), process, lines }
    }

    /// Sends one or more lines.
    pub fn send(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.input.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn read_to(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let next = self.lines.recv_timeout(PATIENCE);
            lines.push(next.unwrap_or_else(|error| panic!("no '{prefix}' ({error}) after {lines:#?}")));
        }
        lines
    }

    /// Ends the input, checks that the program exits well, and returns the rest of its output.
    pub fn finish(&mut self) -> Vec<String> {
        self.input = None;
        self.wait_for_exit()
    }

    pub fn wait_for_exit(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the program hangs after {lines:#?}"),
            }
        }
        assert!(self.process.wait().unwrap().success(), "{lines:#?}");
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// All that the program says to a piped script.
pub fn run(script: impl AsRef<[u8]>) -> Vec<String> {
    Engine::start().send(script).finish()
}
