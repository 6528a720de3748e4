//! The handle of a search that runs in the background.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::host::Host;
use super::player::{Control, SearchResult};

/// A search that [`Engine::go`](crate::Engine::go) has started. Dropping the handle stops it.
///
/// ```
/// # use pentachess::*;
/// let search = Engine::for_variant(Variant::Gardner).go(Limits::default().depth(5), |_| {})?;
/// assert_eq!(search.wait().unwrap().lines[0].depth, 5);
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "dropping the handle stops the search"]
pub struct Search(Arc<Running>);

/// What a search's thread, its handle and its engine share.
pub struct Running {
    control: Control,
    /// The outer option is set when the thread has done all that it will do.
    result: Mutex<Option<Option<SearchResult>>>,
    finished: Condvar,
}

/// Marks a search finished even if its callback panics, so that nobody waits for ever.
struct Finisher(Arc<Running>, Option<SearchResult>);

impl Drop for Finisher {
    fn drop(&mut self) {
        *self.0.result() = Some(self.1.take());
        self.0.finished.notify_all();
    }
}

impl Running {
    fn result(&self) -> MutexGuard<'_, Option<Option<SearchResult>>> {
        self.result.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self) -> Option<SearchResult> {
        let finished = self.finished.wait_while(self.result(), |result| result.is_none());
        finished.unwrap_or_else(PoisonError::into_inner).clone().flatten()
    }

    pub fn stop_and_wait(&self) {
        self.control.stop();
        self.wait();
    }
}

impl Search {
    pub(super) fn spawn(
        host: &Arc<dyn Host>,
        pondering: bool,
        job: impl FnOnce(&Control) -> Option<SearchResult> + Send + 'static,
    ) -> io::Result<Self> {
        let control = Control::new(Arc::clone(host), pondering);
        let running = Arc::new(Running { control, result: Mutex::new(None), finished: Condvar::new() });
        let finisher = Finisher(Arc::clone(&running), None);
        host.spawn(Box::new(move || {
            let mut finisher = finisher;
            finisher.1 = job(&finisher.0.control);
        }))?;
        Ok(Self(running))
    }

    pub(super) fn running(&self) -> Arc<Running> {
        Arc::clone(&self.0)
    }

    /// Forces the move. It returns at once, and the search still gives a result.
    pub fn stop(&self) {
        self.0.control.stop();
    }

    /// Starts the clock of a search that was [pondering](crate::Limits::ponder).
    pub fn ponderhit(&self) {
        self.0.control.start_clock();
    }

    /// Whether the search has ended and made its last report.
    pub fn is_finished(&self) -> bool {
        self.0.result().is_some()
    }

    /// Waits for the end. There is no result if the side to move has no legal move.
    pub fn wait(&self) -> Option<SearchResult> {
        self.0.wait()
    }

    /// Time since the search began, pondering included.
    pub(crate) fn elapsed(&self) -> Duration {
        self.0.control.elapsed()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}
