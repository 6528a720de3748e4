//! Working on many endings at once, one to a thread.

use crate::engine::host::Pool;
use crate::tablebase::Ending;
use crate::tablebase::layout::Layout;

/// The threads for a long job, and whom they tell of their progress.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub pool: &'a Pool,
    /// Called with each finished ending and its share of [`Workers::effort`].
    pub on_done: &'a (dyn Fn(&Ending, u64) + Sync),
}

impl Workers<'_> {
    /// The size of a job on `endings`, in entries.
    pub fn effort(endings: &[Ending]) -> u64 {
        endings.iter().map(|ending| Layout::new(ending).entry_count() as u64).sum()
    }

    pub(super) fn finish(&self, ending: &Ending) {
        (self.on_done)(ending, Self::effort(std::slice::from_ref(ending)));
    }

    /// The result of `work` for each ending, in their order.
    pub(super) fn map<T: Send + Sync>(&self, endings: &[Ending], work: impl Fn(&Ending) -> T + Sync) -> Vec<T> {
        self.pool.map(endings.iter(), |ending| {
            let result = work(ending);
            self.finish(ending);
            result
        })
    }
}
