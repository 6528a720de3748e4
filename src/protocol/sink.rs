//! Where a protocol's lines go, from whichever thread says them.

use std::fmt::Display;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

type Writer = dyn FnMut(&str) -> io::Result<()> + Send;

/// How a search's thread asks for its session to be polled.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Users' words are quoted in diagnostics, and may be as long as a whole line.
const MAX_QUOTED_CHARACTERS: usize = 200;
const MAX_DIAGNOSTIC_CHARACTERS: usize = 900;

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

/// Logs a problem, and words it as one line of bounded length, whatever it quotes.
pub fn diagnostic(problem: impl Display) -> String {
    let text = problem.to_string().replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let words: Vec<String> = text.split(' ').map(|word| shortened(word, MAX_QUOTED_CHARACTERS)).take(500).collect();
    let text = shortened(&words.join(" "), MAX_DIAGNOSTIC_CHARACTERS);
    log::warn!("{text}");
    text
}

fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
