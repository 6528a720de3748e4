//! The one place where the clock and threads enter the engine.

#[cfg(target_os = "linux")]
pub mod huge_pages;
pub mod memory;
mod pool;

use std::error::Error;
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, thread};

pub use pool::{Pool, PoolError};
use web_time::Instant;

use crate::chess::Variants;

/// Enough for the longest line several times over.
const THREAD_STACK_BYTES: usize = 8 << 20;

/// What an engine needs from the machine that it runs on. Each method's default is the operating
/// system's way; a browser, which has no threads, or a test with its own clock replaces some.
///
/// ```
/// # use pentachess::*;
/// struct NoThreads;
///
/// impl Host for NoThreads {
///     fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> std::io::Result<()> {
///         Ok(job())
///     }
/// }
///
/// let mut engine = Engine::with_host(Variant::Gardner, std::sync::Arc::new(NoThreads));
/// assert!(engine.go(Limits::default().depth(3), |_| {})?.is_finished());
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Host: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }

    /// Has `job`, a whole search, run sooner or later.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        search_thread().spawn(job).map(drop)
    }

    /// A search calls this about every thousand nodes, before it looks whether it was stopped. A host
    /// with one thread can attend to its input here.
    fn pause(&self) {}

    /// While this is true every search ends as if it were stopped, also those of labels and reviews,
    /// which have no handle.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// The variants that the option `VariantPath` names.
    fn load_variants(&self, path: &str) -> Result<Variants, Box<dyn Error>> {
        Ok(Variants::load(path)?)
    }
}

pub struct SystemHost;

impl Host for SystemHost {}

fn search_thread() -> thread::Builder {
    thread::Builder::new().stack_size(THREAD_STACK_BYTES)
}

/// A clock that moves on only when it is read, so that timed searches are the same in every run.
#[cfg(test)]
pub struct SimulatedHost {
    tick: Duration,
    readings: std::sync::atomic::AtomicU32,
}

#[cfg(test)]
impl SimulatedHost {
    pub fn ticking(tick: Duration) -> std::sync::Arc<Self> {
        Self { tick, readings: 0.into() }.into()
    }
}

#[cfg(test)]
impl Host for SimulatedHost {
    fn now(&self) -> Duration {
        self.tick * self.readings.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
    }
}
