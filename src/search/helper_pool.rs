//! The helper threads, which sleep between searches.
//!
//! A new thread often starts on its parent's core, and waits there for longer than a fast move lasts.

use std::panic::AssertUnwindSafe;
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Enough for the longest line several times over.
pub const THREAD_STACK_BYTES: usize = 8 << 20;

/// The wrapper keeps the public `Engine` unwind safe.
pub type HelperPool = AssertUnwindSafe<ThreadPool>;

/// Starts all `count` threads, or leaves none behind.
pub fn start_helpers(count: usize) -> Result<HelperPool, ThreadPoolBuildError> {
    let mut started = Vec::with_capacity(count);
    let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|helper| {
        started.push(thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(|| helper.run())?);
        Ok(())
    });
    // Until they have ended, they hold what the next search needs for its own thread.
    builder.build().map(AssertUnwindSafe).inspect_err(|_| started.into_iter().for_each(|helper| drop(helper.join())))
}
