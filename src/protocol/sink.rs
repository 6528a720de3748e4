//! Where a protocol's lines go, from whichever thread says them.

use std::fmt::Display;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

type Writer = dyn FnMut(&str) -> io::Result<()> + Send;

#[derive(Clone)]
pub struct Sink {
    writer: Arc<Mutex<Writer>>,
    is_closed: Arc<AtomicBool>,
}

impl Sink {
    pub fn new(writer: impl FnMut(&str) -> io::Result<()> + Send + 'static) -> Self {
        Self { writer: Arc::new(Mutex::new(writer)), is_closed: Arc::default() }
    }

    /// Whether nobody is reading any more.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// Writes one or more lines together, so that two threads' lines never mix.
    pub fn say(&self, text: impl Display) {
        let text = text.to_string();
        log::trace!("> {text}");
        if text.split('\n').try_for_each(&mut *self.writer.lock().unwrap_or_else(PoisonError::into_inner)).is_err() {
            self.is_closed.store(true, Relaxed);
        }
    }
}
