//! Lines to and from an engine, with limits on time and size.

use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::process::Process;
use super::{EngineContext, EngineError, EngineSettings, Fault, Result};
use crate::chess::Variant;
use crate::chess::pgn::decode;

const MEBIBYTE: usize = 1 << 20;
const LONGEST_LINE: usize = MEBIBYTE;
/// An answer may grow by another MiB for each second that it takes, so that a long search is no flood.
const LONGEST_ANSWER: usize = 16 * MEBIBYTE;
/// How often a wait looks whether the match has been stopped.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long an engine has to read a command, and to answer a question. `tscale` multiplies it.
pub const RESPONSE_TIMEOUT: Duration = Duration::from_secs(15);
/// How long an engine has to start, to take its options, and to get ready for a game. It may load large files then.
pub const SETUP_TIMEOUT: Duration = Duration::from_secs(60);
/// How long an engine has to obey `quit`.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);

pub const FLUSH_ADVICE: &str = "If it has answered, it must flush its output after each line: \
    print(line, flush=True) in Python, fflush(stdout) in C, std::endl in C++.";

/// An engine's process and the time in which it runs. Tests simulate both.
pub trait Transport {
    fn now(&self) -> Instant;

    /// Adds to `received` what the engine has written, or writes within `wait`. The end is an error.
    fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> io::Result<()>;

    /// Writes as much as the engine has room for, and returns how much. With no room, waits for some.
    fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<usize>;

    /// Kills the engine. If it had ended by itself, says how.
    fn kill(&mut self) -> Option<String>;

    /// The end of the standard error of an engine that has been killed.
    fn last_errors(&self) -> Vec<String> {
        Vec::new()
    }
}

/// After any fault the process is gone.
pub struct Connection<'a> {
    context: EngineContext<'a>,
    /// Marks the engine's lines in a trace.
    label: String,
    transport: Box<dyn Transport + 'a>,
    is_open: bool,
    received: Vec<u8>,
    /// How much of `received` has been returned as lines.
    consumed: usize,
    answer_length: usize,
    asked_at: Instant,
    timeout_scale: f64,
}

impl<'a> Connection<'a> {
    /// `instance` tells the processes of a match apart in a trace.
    pub fn open(settings: &EngineSettings, context: EngineContext<'a>, instance: usize) -> Result<Self> {
        let process = Process::start(settings, context.watchdog).map_err(EngineError::Launch)?;
        Ok(Self::new(Box::new(process), settings, context, instance))
    }

    pub fn new(
        transport: Box<dyn Transport + 'a>,
        settings: &EngineSettings,
        context: EngineContext<'a>,
        instance: usize,
    ) -> Self {
        let (label, timeout_scale) = (format!("{}({instance})", settings.label()), settings.timeout_scale);
        let asked_at = transport.now();
        Self {
            context,
            label,
            asked_at,
            transport,
            is_open: true,
            received: Vec::new(),
            consumed: 0,
            answer_length: 0,
            timeout_scale,
        }
    }

    pub fn variant(&self) -> Variant {
        self.context.variant
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn now(&self) -> Instant {
        self.transport.now()
    }

    /// The end of a wait that `tscale` multiplies.
    pub fn after(&self, wait: Duration) -> Instant {
        self.now() + wait.mul_f64(self.timeout_scale)
    }

    /// The bytes returned as lines since the last request.
    pub fn answer_length(&self) -> usize {
        self.answer_length
    }

    /// Sends a command whose answer has the limit of size to itself.
    pub fn request(&mut self, lines: &str) -> Result<()> {
        (self.answer_length, self.asked_at) = (0, self.now());
        self.send(lines)
    }

    pub fn send(&mut self, lines: &str) -> Result<()> {
        self.trace('>', lines);
        let text = format!("{lines}\n");
        let (mut rest, deadline) = (text.as_bytes(), self.after(RESPONSE_TIMEOUT));
        loop {
            rest = &rest[self.transport.write(rest, POLL_INTERVAL).map_err(|_| self.disconnection())?..];
            if rest.is_empty() {
                return Ok(());
            }
            self.check_stop()?;
            if self.now() > deadline {
                return Err(self.fail(Fault::Stalled("does not read its input".into())));
            }
        }
    }

    /// Sends `question`, and shows `is_answer` each line until it is content.
    pub fn ask(&mut self, question: &str, timeout: Duration, mut is_answer: impl FnMut(&str) -> bool) -> Result<()> {
        self.request(question)?;
        let deadline = self.after(timeout);
        while let Some(line) = self.next_line(deadline)? {
            if is_answer(&line) {
                return Ok(());
            }
        }
        Err(self.fail(Fault::Stalled(format!("no answer to {question}"))))
    }

    pub fn listen_until(&mut self, deadline: Instant, mut read_line: impl FnMut(&str)) -> Result<()> {
        while let Some(line) = self.next_line(deadline)? {
            read_line(&line);
        }
        Ok(())
    }

    /// Takes in what the engine has written, to be read as lines later. Any fault shows then.
    pub fn buffer(&mut self) {
        let mut length = None;
        while length.replace(self.received.len()) != length && self.received.len() <= LONGEST_ANSWER {
            let _ = self.transport.read(&mut self.received, Duration::ZERO);
        }
    }

    /// The next line, or `None` if none has come by `deadline`.
    pub fn next_line(&mut self, deadline: Instant) -> Result<Option<String>> {
        let mut is_late = false;
        loop {
            if let Some(line) = self.take_line()? {
                return Ok(Some(line));
            }
            self.check_stop()?;
            if is_late {
                return Ok(None);
            }
            let wait = deadline.saturating_duration_since(self.now());
            is_late = wait.is_zero();
            self.received.drain(..std::mem::take(&mut self.consumed));
            self.transport.read(&mut self.received, wait.min(POLL_INTERVAL)).map_err(|_| self.disconnection())?;
        }
    }

    fn take_line(&mut self) -> Result<Option<String>> {
        let unread = &self.received[self.consumed..];
        let end = unread.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(unread.len()) > LONGEST_LINE {
            return Err(self.fail(Fault::Flooded(format!("a line of over {} MiB", LONGEST_LINE / MEBIBYTE))));
        }
        if self.answer_length > LONGEST_ANSWER
            && (self.answer_length - LONGEST_ANSWER) / MEBIBYTE >= (self.now() - self.asked_at).as_secs() as usize
        {
            return Err(self.fail(Fault::Flooded(format!("an answer of over {} MiB", LONGEST_ANSWER / MEBIBYTE))));
        }
        let Some(end) = end else { return Ok(None) };
        let line = decode(&unread[..end]).trim_start_matches('\u{feff}').trim().to_owned();
        self.consumed += end + 1;
        self.answer_length += end + 1;
        self.trace('<', &line);
        Ok(Some(line))
    }

    /// Kills the engine for `fault`, unless it turns out to have died first.
    pub fn fail(&mut self, fault: Fault) -> EngineError {
        let fault = self.transport.kill().map_or(fault, Fault::Disconnected);
        let is_silent = matches!(fault, Fault::Stalled(_) | Fault::TimeForfeit(None));
        let details = is_silent.then(|| FLUSH_ADVICE.into()).into_iter().chain(self.close()).collect();
        EngineError::Fault { fault, details }
    }

    /// Kills the engine, and returns lines that show the end of its standard error.
    pub fn kill(&mut self) -> Vec<String> {
        self.transport.kill();
        self.close()
    }

    fn close(&mut self) -> Vec<String> {
        self.is_open = false;
        let errors = self.transport.last_errors();
        let heading = (!errors.is_empty()).then(|| "Its standard error ended with:".into());
        heading.into_iter().chain(errors.iter().map(|line| format!("| {line}"))).collect()
    }

    fn disconnection(&mut self) -> EngineError {
        self.fail(Fault::Disconnected("was killed, or closed its pipe".into()))
    }

    fn check_stop(&self) -> Result<()> {
        if self.context.stop.load(Ordering::Relaxed) { Err(EngineError::Stopped) } else { Ok(()) }
    }

    fn trace(&self, direction: char, lines: &str) {
        if let Some(trace) = self.context.trace {
            lines.lines().for_each(|line| trace(format!("{direction}{}: {line}", self.label)));
        }
    }
}

impl Drop for Connection<'_> {
    /// Lets the engine leave in good order, so that it can save what it keeps.
    fn drop(&mut self) {
        if self.is_open && self.transport.write(b"quit\n", Duration::ZERO).is_ok() {
            self.trace('>', "quit");
            let deadline = self.now() + QUIT_TIMEOUT;
            while self.now() < deadline && self.transport.read(&mut self.received, POLL_INTERVAL).is_ok() {
                self.received.clear();
            }
        }
    }
}
