//! Lines to and from an engine, with limits on time and size.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use super::process::Process;
use super::{EngineError, EngineHost, EngineSettings, Fault};

const MEBIBYTE: usize = 1 << 20;
const LONGEST_LINE: usize = MEBIBYTE;
const LONGEST_ANSWER: usize = 16 * MEBIBYTE;
/// How often a wait looks whether the match has been stopped.
const GLANCE: Duration = Duration::from_millis(50);
/// How long an engine has to obey `quit`.
const FAREWELL: Duration = Duration::from_millis(500);

/// After any fault the process is gone.
pub struct Connection<'a> {
    host: EngineHost<'a>,
    label: String,
    process: Process<'a>,
    pipes: Pipes,
    received: Vec<u8>,
    /// How much of `received` has been returned as lines.
    consumed: usize,
    /// Bytes returned since the last request.
    answer_length: usize,
    patience: Duration,
}

impl<'a> Connection<'a> {
    /// `label` marks the engine's lines in a trace. It may take `patience` to read a command.
    pub fn open(
        settings: &EngineSettings,
        host: EngineHost<'a>,
        label: String,
        patience: Duration,
    ) -> Result<Self, EngineError> {
        let (process, pipes) = Process::start(settings, host.watchdog).map_err(EngineError::Launch)?;
        Ok(Self { host, label, process, pipes, received: Vec::new(), consumed: 0, answer_length: 0, patience })
    }

    pub fn is_open(&self) -> bool {
        self.process.is_running()
    }

    /// Sends a command whose answer has the limit of size to itself.
    pub fn request(&mut self, lines: &str) -> Result<(), EngineError> {
        self.answer_length = 0;
        self.send(lines)
    }

    pub fn send(&mut self, lines: &str) -> Result<(), EngineError> {
        self.trace('>', lines);
        let text = format!("{lines}\n");
        let (mut rest, deadline) = (text.as_bytes(), Instant::now() + self.patience);
        loop {
            rest = &rest[self.pipes.write(rest, GLANCE).map_err(|_| self.disconnection())?..];
            if rest.is_empty() {
                return Ok(());
            }
            self.check_stop()?;
            if Instant::now() > deadline {
                return Err(self.fail(Fault::Stalled("does not read its input".into())));
            }
        }
    }

    /// The next line, or `None` if none has come by `deadline`.
    pub fn next_line(&mut self, deadline: Instant) -> Result<Option<String>, EngineError> {
        let mut is_late = false;
        loop {
            if let Some(line) = self.take_line()? {
                return Ok(Some(line));
            }
            self.check_stop()?;
            if is_late {
                return Ok(None);
            }
            let wait = deadline.saturating_duration_since(Instant::now());
            is_late = wait.is_zero();
            self.received.drain(..std::mem::take(&mut self.consumed));
            self.pipes.read(&mut self.received, wait.min(GLANCE)).map_err(|_| self.disconnection())?;
        }
    }

    fn take_line(&mut self) -> Result<Option<String>, EngineError> {
        let unread = &self.received[self.consumed..];
        let end = unread.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(unread.len()) > LONGEST_LINE {
            return Err(self.fail(Fault::Flooded(format!("a line of over {} MiB", LONGEST_LINE / MEBIBYTE))));
        }
        if self.answer_length > LONGEST_ANSWER {
            return Err(self.fail(Fault::Flooded(format!("an answer of over {} MiB", LONGEST_ANSWER / MEBIBYTE))));
        }
        let Some(end) = end else { return Ok(None) };
        let line = String::from_utf8_lossy(&unread[..end]).trim_start_matches('\u{feff}').trim().to_owned();
        self.consumed += end + 1;
        self.answer_length += end + 1;
        self.trace('<', &line);
        Ok(Some(line))
    }

    /// Kills the engine for `fault`, unless it turns out to have died first.
    pub fn fail(&mut self, fault: Fault) -> EngineError {
        self.process.kill().map_or(fault, |status| Fault::Disconnected(status.to_string())).into()
    }

    fn disconnection(&mut self) -> EngineError {
        self.fail(Fault::Disconnected("was killed, or closed its pipe".into()))
    }

    fn check_stop(&self) -> Result<(), EngineError> {
        if self.host.stop.load(Ordering::Relaxed) { Err(EngineError::Stopped) } else { Ok(()) }
    }

    fn trace(&self, direction: char, lines: &str) {
        if let Some(trace) = self.host.trace {
            lines.lines().for_each(|line| trace(format!("{direction}{}: {line}", self.label)));
        }
    }
}

impl Drop for Connection<'_> {
    /// Lets the engine leave in good order, so that it can save what it keeps.
    fn drop(&mut self) {
        if self.is_open() && self.pipes.write(b"quit\n", Duration::ZERO).is_ok() {
            self.trace('>', "quit");
            let deadline = Instant::now() + FAREWELL;
            while Instant::now() < deadline && self.pipes.read(&mut self.received, GLANCE).is_ok() {
                self.received.clear();
            }
        }
    }
}
