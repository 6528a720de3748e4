//! Long work without the GIL, which Ctrl-C can end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use pentachess::Host;
use pyo3::prelude::*;

/// How long a wait lasts before Python may run its signal handlers.
pub const POLL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;

/// After a panic, which Python has seen as an exception, the object is still fit for use.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits until the sender is gone. Python's signal handlers run meanwhile, and may raise.
fn await_end(py: Python<'_>, mut ended: Receiver<()>) -> PyResult<()> {
    loop {
        let ended = &mut ended;
        match py.detach(move || ended.recv_timeout(POLL)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            _ => return Ok(()),
        }
    }
}

/// Ends the searches of labels and reviews, which have no handle to stop them by.
#[derive(Default)]
pub struct Interrupter(AtomicBool);

impl Host for Interrupter {
    fn is_interrupted(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Interrupter {
    /// Runs `job` on another thread, as signals reach only this one. The caller allows one job at a time.
    pub fn run<T: Send>(&self, py: Python<'_>, job: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _running = running;
                job()
            })?;
            let waited = await_end(py, ended);
            self.0.store(waited.is_err(), Relaxed);
            let result = py.detach(|| worker.join());
            self.0.store(false, Relaxed);
            waited.map(|()| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}
