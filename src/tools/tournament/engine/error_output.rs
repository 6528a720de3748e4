//! An engine's standard error, of which the end is kept to show why it died.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::chess::pgn::decode;

const KEPT_BYTES: usize = 4096;
const SHOWN_LINES: usize = 10;
const LONGEST_LINE: usize = 300;
/// For the last bytes. A process that has left the engine's group may hold the pipe open for ever.
const LAST_WAIT: Duration = Duration::from_millis(500);

pub struct ErrorOutput {
    tail: Arc<Mutex<VecDeque<u8>>>,
    /// Closes when the pipe has.
    reading: Receiver<()>,
}

impl ErrorOutput {
    /// All of it also goes to the `log`.
    pub fn follow(mut pipe: ChildStderr, mut log: Option<File>) -> io::Result<Self> {
        let (tail, (is_reading, reading)) = (Arc::new(Mutex::new(VecDeque::new())), mpsc::channel());
        let kept = Arc::clone(&tail);
        thread::Builder::new().stack_size(256 << 10).spawn(move || {
            let (_is_reading, mut chunk) = (is_reading, vec![0; 1 << 16]);
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                log.take_if(|log| log.write_all(&chunk[..length]).is_err());
                let Ok(mut kept) = kept.lock() else { return };
                kept.extend(&chunk[length.saturating_sub(KEPT_BYTES)..length]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
        })?;
        Ok(Self { tail, reading })
    }

    /// The last lines of an engine that has ended.
    pub fn last_lines(&self) -> Vec<String> {
        let _ = self.reading.recv_timeout(LAST_WAIT);
        let mut bytes = self.tail.lock().map(|tail| Vec::from_iter(tail.iter().copied())).unwrap_or_default();
        if bytes.len() == KEPT_BYTES {
            // The first line is cut, perhaps inside a letter.
            bytes.drain(..bytes[..KEPT_BYTES / 2].iter().position(|&byte| byte == b'\n').unwrap_or(0));
        }
        let text = decode(&bytes);
        let lines = Vec::from_iter(text.lines().map(str::trim_end).filter(|line| !line.is_empty()));
        lines[lines.len().saturating_sub(SHOWN_LINES)..]
            .iter()
            .map(|line| line.chars().take(LONGEST_LINE).collect())
            .collect()
    }
}
