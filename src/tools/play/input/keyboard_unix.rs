//! The keyboard of a Unix terminal, with line editing and history.

use std::io::{self, Write};
use std::process;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

/// The longest line that a terminal delivers.
const LINE_CAPACITY: usize = 4096;
/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub struct Keyboard(DefaultEditor);

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        leave_tidily_on_signals()?;
        let config = Config::builder().auto_add_history(true).build();
        DefaultEditor::with_config(config).map(Self).map_err(io::Error::other)
    }

    /// `None` after Ctrl-C or Ctrl-D.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        match self.0.readline(prompt) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            // Bytes that are not UTF-8 cost the line, not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// Never waits. Between prompts the terminal gathers whole lines, so there is input only after Enter.
    pub fn line_typed_meanwhile(&mut self) -> io::Result<Option<String>> {
        let terminal = io::stdin();
        let mut watched = [PollFd::new(&terminal, PollFlags::IN)];
        if retry_on_intr(|| poll(&mut watched, Some(&Timespec::default())))? == 0 {
            return Ok(None);
        }
        let mut line = [0; LINE_CAPACITY];
        let length = retry_on_intr(|| rustix::io::read(&terminal, &mut line))?;
        Ok(Some(String::from_utf8_lossy(&line[..length]).into_owned()))
    }
}

/// The game is on disk after every move, so a signal needs only to leave the terminal as it was found.
fn leave_tidily_on_signals() -> io::Result<()> {
    let as_found = tcgetattr(io::stdin())?;
    let leave = move || {
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &as_found);
        let _ = writeln!(io::stderr(), "\nInterrupted. To go on: pentachess play --resume");
        process::exit(INTERRUPTED);
    };
    ctrlc::set_handler(leave).map_err(io::Error::other)
}
