//! Surviving a fork. The child gets no thread but the one that forked, so it must never wait for another, or for
//! a lock that another held.

use std::process;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use pentachess::{Engine, Limits, Setting, Tablebases, Variant, Variants};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::memory::require_search_threads;

/// The guard, unless another thread has it.
pub fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// Data that threads take turns with, and that a child may go on using.
pub struct Shared<T> {
    value: Mutex<T>,
    /// The last process in which the lock was seen to be free.
    process: AtomicU32,
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), process: process::id().into() }
    }

    pub fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, T>> {
        let here = process::id();
        if self.process.load(Relaxed) == here {
            return Ok(self.value.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner));
        }
        let guard = try_lock(&self.value).inspect(|_| self.process.store(here, Relaxed));
        guard.ok_or_else(|| PyRuntimeError::new_err("another thread was using this object when the process forked"))
    }
}

/// A value with threads of its own. A child can neither use it nor shut it down, and so leaves it alone.
pub struct ProcessBound<T> {
    value: Option<T>,
    process: u32,
}

impl<T> ProcessBound<T> {
    pub fn new(value: T) -> Self {
        Self { value: Some(value), process: process::id() }
    }

    /// The value, in the process that made it.
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref().filter(|_| self.process == process::id())
    }
}

impl<T> Drop for ProcessBound<T> {
    fn drop(&mut self) {
        if self.get().is_none() {
            std::mem::forget(self.value.take());
        }
    }
}

/// The crate prepares its networks and built-in tables at their first use, under a lock. Using them all before a
/// fork waits for any thread that is doing so.
#[pyfunction]
pub fn prepare_for_fork() {
    static IS_PREPARED: AtomicBool = AtomicBool::new(false);
    if require_search_threads(1).is_err() || IS_PREPARED.swap(true, Relaxed) {
        return;
    }
    let mut engine = Engine::for_variant(Variant::Gardner);
    for variant in Variants::default().iter() {
        if engine.set(Setting::Hash(1)).and_then(|()| engine.set(Setting::Variant(variant))).is_ok() {
            engine.search(&Limits::default().depth(1), |_| {});
        }
    }
    let bare_kings = Variant::Gardner.parse_fen("k4/5/5/5/4K w").expect("the position is valid");
    Tablebases::built_in().probe(&bare_kings);
}
