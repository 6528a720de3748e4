//! The handle by which another thread stops a search or starts its clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// Shared by a search and whoever steers it. Each search gets a fresh one, so a late stop cannot
/// reach the next.
#[derive(Clone, Debug)]
pub struct Control(Arc<State>);

#[derive(Debug)]
struct State {
    stopped: AtomicBool,
    started: Instant,
    clock_started: OnceLock<Instant>,
}

impl Control {
    /// For a search whose clock runs from now.
    pub fn start() -> Self {
        let control = Self::start_pondering();
        control.start_clock();
        control
    }

    /// For a search on the opponent's time, whose time limits wait for [`start_clock`](Self::start_clock).
    pub fn start_pondering() -> Self {
        Self(Arc::new(State {
            stopped: AtomicBool::new(false),
            started: Instant::now(),
            clock_started: OnceLock::new(),
        }))
    }

    pub fn start_clock(&self) {
        self.0.clock_started.get_or_init(Instant::now);
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// Time since the search began, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.0.started.elapsed()
    }

    /// Time that counts against the limits, or `None` while pondering.
    pub fn clock_time(&self) -> Option<Duration> {
        self.0.clock_started.get().map(Instant::elapsed)
    }
}
