//! Working on many endings at once, one to a thread.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::Ending;
use super::layout::Layout;

/// The threads for a long job, and whom they tell of their progress.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub threads: NonZeroUsize,
    /// Called with each finished ending and its share of [`Workers::effort`].
    pub on_done: &'a (dyn Fn(&Ending, u64) + Sync),
}

impl Workers<'_> {
    /// The size of a job on `endings`, in entries.
    pub fn effort(endings: &[Ending]) -> u64 {
        endings.iter().map(|ending| Layout::new(ending).entry_count() as u64).sum()
    }

    /// The result of `work` for each ending, in their order.
    pub(super) fn map<T: Send + Sync>(&self, endings: &[Ending], work: impl Fn(&Ending) -> T + Sync) -> Vec<T> {
        let results: Vec<OnceLock<T>> = endings.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let take_turns = || {
            while let Some((ending, result)) = endings.iter().zip(&results).nth(next.fetch_add(1, Ordering::Relaxed)) {
                result.get_or_init(|| work(ending));
                (self.on_done)(ending, Self::effort(std::slice::from_ref(ending)));
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.threads.get().min(endings.len()) {
                scope.spawn(take_turns);
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}
