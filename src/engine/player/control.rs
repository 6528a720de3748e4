//! How another thread stops a search or starts its clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::engine::host::{Host, SystemHost};

/// A search was cut short, so no value came of it.
#[derive(Clone, Copy, Debug)]
pub struct Aborted;

/// Shared by a search and whoever steers it. Each search gets a fresh one, so a late stop cannot
/// reach the next. Players read the time only through it.
#[derive(Clone)]
pub struct Control(Arc<State>);

struct State {
    host: Arc<dyn Host>,
    stopped: AtomicBool,
    started: Duration,
    clock_started: OnceLock<Duration>,
}

impl Control {
    /// While a search is `pondering`, its time limits wait for [`start_clock`](Self::start_clock).
    pub fn new(host: Arc<dyn Host>, pondering: bool) -> Self {
        let started = host.now();
        let clock_started = if pondering { OnceLock::new() } else { started.into() };
        Self(Arc::new(State { host, stopped: AtomicBool::new(false), started, clock_started }))
    }

    /// For a search whose clock is the system's, and runs from now.
    pub fn start() -> Self {
        Self::new(Arc::new(SystemHost), false)
    }

    pub fn start_clock(&self) {
        self.0.clock_started.get_or_init(|| self.0.host.now());
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.host.pause();
        self.0.stopped.load(Ordering::Relaxed) || self.0.host.is_interrupted()
    }

    /// Time since the search began, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.0.host.now().saturating_sub(self.0.started)
    }

    /// Time that counts against the limits, or `None` while pondering.
    pub fn clock_time(&self) -> Option<Duration> {
        self.0.clock_started.get().map(|&started| self.0.host.now().saturating_sub(started))
    }
}
