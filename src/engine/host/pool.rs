//! The pool of workers, for the search's helpers and for every job that is spread over cores.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, mpsc};

use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{Host, search_thread};

/// Far more would exhaust the process's memory maps, which ends it with no chance to say why.
const MAX_THREADS: usize = 1024;

#[derive(Debug, thiserror::Error)]
#[error("{threads} threads cannot be started: {cause}")]
pub struct PoolError {
    pub threads: usize,
    pub cause: String,
}

/// Threads with room for a search on their stacks.
pub struct Pool(ThreadPool);

impl Pool {
    /// Starts all the threads, at least one, or leaves none behind.
    pub fn start(threads: usize) -> Result<Self, PoolError> {
        if threads > MAX_THREADS {
            return Err(PoolError { threads, cause: format!("the most is {MAX_THREADS}") });
        }
        let mut started = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(threads.max(1)).spawn_handler(|worker| {
            started.push(search_thread().spawn(|| worker.run())?);
            Ok(())
        });
        builder.build().map(Self).map_err(|cause| {
            // Until they have ended, they hold what the next search needs for its own thread.
            started.into_iter().for_each(|worker| drop(worker.join()));
            PoolError { threads, cause: cause.to_string() }
        })
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs `lead` on this thread, and waits for all that it spawns on the pool's.
    pub fn scope<'scope, T>(&self, lead: impl FnOnce(&Scope<'scope>) -> T) -> T {
        self.0.in_place_scope(lead)
    }

    /// Works through `items` with a thread for each of `workers`. Each result is delivered on this thread
    /// as soon as those before it have been, and a delivery that fails ends the job.
    pub fn stream<W: Send, I, O: Send, E>(
        &self,
        workers: &mut [W],
        items: impl Iterator<Item = I> + Send,
        work: impl Fn(&mut W, I) -> O + Sync,
        mut deliver: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E> {
        let items = Mutex::new(items.fuse().enumerate());
        let (next_item, work) = (&|| items.lock().ok()?.next(), &work);
        self.scope(|scope| {
            let (sender, results) = mpsc::sync_channel(4 * workers.len());
            for worker in workers {
                let sender = sender.clone();
                scope.spawn(move |_| {
                    std::iter::from_fn(next_item).all(|(place, item)| sender.send((place, work(worker, item))).is_ok());
                });
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (place, result) in results {
                early.insert(place, result);
                while let Some(result) = early.remove(&due) {
                    deliver(result)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    /// The result of `work` for each item, in their order.
    pub fn map<I, O: Send>(&self, items: impl Iterator<Item = I> + Send, work: impl Fn(I) -> O + Sync) -> Vec<O> {
        let mut results = Vec::new();
        let keep = |result| {
            results.push(result);
            Ok::<(), std::convert::Infallible>(())
        };
        let Ok(()) = self.stream(&mut vec![(); self.threads()], items, |(), item| work(item), keep);
        results
    }
}

/// A lasting thread has its memory and its core's caches ready. It is for the program only, as a library's user
/// may fork, and a child has no such thread.
impl Host for Pool {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        self.0.spawn(job);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_a_failed_delivery_ends_an_endless_job() {
        let pool = Pool::start(3).unwrap();
        assert_eq!(pool.map(0..500, |number| number * 2), Vec::from_iter((0..1000).step_by(2)));
        let up_to_99 = |number| if number < 99 { Ok(()) } else { Err(number) };
        assert_eq!(pool.stream(&mut [(); 3], 0_u64.., |(), number| number, up_to_99), Err(99));
    }

    #[test]
    fn too_many_threads_are_refused() {
        assert_eq!(Pool::start(60_000).err().unwrap().to_string(), "60000 threads cannot be started: the most is 1024");
    }
}
