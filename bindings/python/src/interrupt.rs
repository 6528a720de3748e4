//! Long work without the GIL, which Ctrl-C can end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use pentachess::Host;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;

/// After a panic, which Python has seen as an exception, the object is still fit for use.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next message, or none if the sender is gone. Python's signal handlers run meanwhile, and may raise.
pub fn receive<T: Send>(py: Python<'_>, messages: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        match py.detach(|| lock(messages).recv_timeout(POLL)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            received => return Ok(received.ok()),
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
            let waited = receive(py, &Mutex::new(ended));
            self.0.store(waited.is_err(), Relaxed);
            let result = py.detach(|| worker.join());
            self.0.store(false, Relaxed);
            waited.map(|_| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}
