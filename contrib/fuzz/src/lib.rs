//! What the targets for the two protocols share.

use std::io;
use std::sync::Arc;

use pentachess::{Engine, Host, Session, Variant};

/// Commands that take memory or threads, or read a file, which is not the parser's doing.
const LEFT_OUT: [&str; 7] = ["hash", "threads", "cache", "path", "evalfile", "memory", "cores"];

/// Ends each search as soon as it may, on the thread that started it.
struct Impatient;

impl Host for Impatient {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        job();
        Ok(())
    }

    fn is_interrupted(&self) -> bool {
        true
    }
}

/// Sends `greeting` and then the lines of `input`. Each reply must be one line, and `quit` must end the session.
pub fn talk(greeting: &str, input: &[u8]) {
    let write = |line: &str| {
        assert!(!line.contains(['\n', '\r', '\x1b']), "{line:?}");
        Ok(())
    };
    let mut session = Session::new(Engine::with_host(Variant::default(), Arc::new(Impatient)), write, || {});
    session.send(greeting);
    for line in String::from_utf8_lossy(input).lines() {
        if !LEFT_OUT.iter().any(|word| line.to_lowercase().contains(word)) {
            session.send(line);
        }
    }
    // XBoard's `edit` mode ends at a full stop.
    [".", "quit"].into_iter().for_each(|line| session.send(line));
    assert!(session.is_over());
}
