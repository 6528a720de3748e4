//! The keyboard of a Unix terminal, with line editing and history.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Signal, getpid, kill_process};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

/// The longest line that a terminal delivers.
const LINE_CAPACITY: usize = 4096;
/// On these the line editor changes nothing that a signal could leave behind, and cannot be woken.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

static SIGNALLED: AtomicBool = AtomicBool::new(false);
static AT_PROMPT: AtomicBool = AtomicBool::new(false);

pub struct Keyboard(DefaultEditor);

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        SIGNALLED.store(false, Ordering::SeqCst);
        if !env::var("TERM").is_ok_and(|name| PLAIN_TERMINALS.contains(&name.to_lowercase().as_str())) {
            // A program that embeds this one may have a handler already, and then signals are its own affair.
            let _ = ctrlc::set_handler(on_signal);
        }
        let config = Config::builder().auto_add_history(true).build();
        DefaultEditor::with_config(config).map(Self).map_err(io::Error::other)
    }

    /// `None` after Ctrl-C or Ctrl-D.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        AT_PROMPT.store(true, Ordering::SeqCst);
        let answer = heed_signals().map(|()| self.0.readline(prompt));
        AT_PROMPT.store(false, Ordering::SeqCst);
        match heed_signals().and(answer)? {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted | ReadlineError::Signal(_) | ReadlineError::Eof) => Ok(None),
            // Bytes that are not UTF-8 cost the line, not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// Never waits. Between prompts the terminal gathers whole lines, so there is input only after Enter.
    pub fn line_typed_meanwhile(&mut self) -> io::Result<Option<String>> {
        heed_signals()?;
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

fn heed_signals() -> io::Result<()> {
    if SIGNALLED.load(Ordering::SeqCst) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// The line editor stops waiting only for SIGINT, and then puts the terminal in order. If it is not yet
/// listening, that signal comes back here and is sent again.
fn on_signal() {
    SIGNALLED.store(true, Ordering::SeqCst);
    thread::sleep(Duration::from_millis(10));
    if AT_PROMPT.load(Ordering::SeqCst) {
        let _ = kill_process(getpid(), Signal::INT);
    }
}
