//! Asking for memory before it is used. An allocation that fails in Rust ends the interpreter, so whatever grows
//! with a user's input first checks here that it will fit.

use std::hint::black_box;

use pentachess::Game;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

pub const MIB: usize = 1 << 20;
/// For the small allocations round the one that was asked for.
const SLACK: usize = 16 << 10;
/// Below this, it would take longer to ask the system what is free than to do the work.
const LARGE: usize = 64 * MIB;
/// What a search thread writes to: its histories and the default hash table.
const THREAD_IN_USE: usize = 24 * MIB;
/// Its address space, which also has its stack and the heap that the C library sets aside for it.
const THREAD_ADDRESSES: usize = THREAD_IN_USE + 80 * MIB;

/// Whether `bytes` can be had beside so many new search threads.
fn fits(bytes: usize, threads: usize) -> bool {
    // A container grants more than it has, and kills the process later.
    let in_use = bytes.saturating_add(threads * THREAD_IN_USE);
    let is_free = in_use < LARGE || pentachess::available_megabytes().is_none_or(|free| in_use / MIB <= free);
    is_free && is_granted(bytes.saturating_add(SLACK), threads)
}

/// A limit on the address space refuses an allocation. Each trial is held while the next is made.
fn is_granted(bytes: usize, threads: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_held = trial.try_reserve_exact(bytes).is_ok() && (threads == 0 || is_granted(THREAD_ADDRESSES, threads - 1));
    black_box(trial);
    is_held
}

/// Raises `MemoryError` unless so many bytes more can be had.
#[pyfunction]
pub fn require_memory(bytes: usize) -> PyResult<()> {
    let refusal = || PyMemoryError::new_err(format!("this needs {} MiB more, which are not free", bytes.div_ceil(MIB)));
    fits(bytes, 0).then_some(()).ok_or_else(refusal)
}

pub fn require_search_threads(count: usize) -> PyResult<()> {
    let refusal = || PyMemoryError::new_err("too little memory is free for the threads of the search");
    fits(0, count).then_some(()).ok_or_else(refusal)
}

/// As many of the `wanted` MiB as can be had beside so many threads, for work that makes do with less.
pub fn affordable_megabytes(wanted: u32, least: u32, threads: usize) -> PyResult<u32> {
    let mut smaller = std::iter::successors(Some(wanted), |&size| (size > least).then(|| least.max(size / 4 * 3)));
    // A table that grows holds its old memory and its new for a moment.
    let size = smaller.find(|&size| fits((size as usize).saturating_mul(MIB + MIB / 2), threads));
    size.ok_or_else(|| PyMemoryError::new_err("too little memory is free to start"))
}

/// More than a game of so many plies allocates when it is copied, or when it grows by a move.
pub const fn game_bytes(plies: usize) -> usize {
    1024 + 64 * plies
}

pub fn copy_of(game: &Game) -> PyResult<Game> {
    require_memory(game_bytes(game.moves().len())).map(|()| game.clone())
}

/// An empty list with room for `count` items.
pub fn list_for<T>(count: usize) -> PyResult<Vec<T>> {
    require_memory(count.saturating_mul(size_of::<T>())).map(|()| Vec::with_capacity(count))
}
