//! A search in the background, and what it is for.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::output;
use crate::chess::Move;
use crate::engine::player::{Clock, Limits, Line, Report, SearchResult};
use crate::engine::{Engine, Search};
use crate::protocol::sink::{Sink, Wake};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    /// The answer to the move that the opponent is expected to make.
    Ponder(Move),
    Analysis,
    Hint,
    /// A move to ponder on, where no earlier search has left one.
    Guess,
    /// Nobody wants it any more, and it has been told to stop.
    Abandoned,
}

/// What the search's thread shares.
#[derive(Default)]
struct SharedState {
    posts: AtomicBool,
    best_line: Mutex<Option<Line>>,
    result: OnceLock<Option<SearchResult>>,
}

pub struct SearchTask {
    pub purpose: Purpose,
    /// What the search takes the clock to be.
    pub clock: Option<Clock>,
    pondered: Duration,
    search: Search,
    shared: Arc<SharedState>,
}

impl SearchTask {
    pub fn start(
        engine: &mut Engine,
        purpose: Purpose,
        limits: Limits,
        posts: bool,
        sink: Sink,
        wake: Wake,
    ) -> io::Result<Self> {
        let shared = Arc::new(SharedState { posts: purpose.is_shown(posts).into(), ..SharedState::default() });
        let (clock, for_thread) = (limits.clock, Arc::clone(&shared));
        let search = engine.go(limits, move |report| {
            for_thread.take_in(report, purpose, &sink);
            if for_thread.result.get().is_some() || sink.is_closed() {
                wake();
            }
        })?;
        Ok(Self { purpose, clock, pondered: Duration::ZERO, search, shared })
    }

    pub fn set_posting(&self, posts: bool) {
        self.shared.posts.store(self.purpose.is_shown(posts), Relaxed);
    }

    pub fn move_now(&self) {
        self.search.stop();
    }

    pub fn abandon(&mut self) {
        self.purpose = Purpose::Abandoned;
        self.set_posting(false);
        self.search.stop();
    }

    pub fn ponder_hit(&mut self) {
        (self.purpose, self.pondered) = (Purpose::Move, self.search.elapsed());
        self.search.ponderhit();
    }

    /// Whether the search has ended, and is not being kept for a command that may yet come.
    pub fn is_due(&self) -> bool {
        self.shared.result.get().is_some() && !matches!(self.purpose, Purpose::Ponder(_) | Purpose::Analysis)
    }

    pub fn result(&self) -> Option<&SearchResult> {
        self.shared.result.get()?.as_ref()
    }

    pub fn best_line(&self) -> Option<Line> {
        self.shared.best_line()
    }

    pub fn time_on_clock(&self) -> Duration {
        self.search.elapsed().saturating_sub(self.pondered)
    }

    pub fn wait(&self) {
        self.shared.result.wait();
    }
}

impl Purpose {
    fn is_shown(self, posts: bool) -> bool {
        self == Self::Analysis || posts && matches!(self, Self::Move | Self::Ponder(_))
    }
}

impl SharedState {
    fn best_line(&self) -> Option<Line> {
        self.best_line.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn take_in(&self, report: Report, purpose: Purpose, sink: &Sink) {
        match report {
            Report::Line(line) => {
                // Kept before it is said, so that whoever has read it can ask about it.
                if line.rank == 1 {
                    *self.best_line.lock().unwrap_or_else(PoisonError::into_inner) = Some(line.clone());
                }
                if self.posts.load(Relaxed) {
                    sink.say(output::thinking(&line));
                }
            }
            Report::Note(text) => sink.say(format_args!("# {text}")),
            Report::Problem(text) => sink.say(output::alert(text)),
            Report::Finished(result) => {
                // An analysis that still posts was not stopped, so it has ended by itself.
                if purpose == Purpose::Analysis && self.posts.load(Relaxed) {
                    self.best_line().inspect(|line| sink.say(output::final_thinking(line)));
                }
                let _ = self.result.set(result);
            }
        }
    }
}
