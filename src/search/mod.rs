//! The main search: iterative principal-variation search on any number of threads.
//!
//! Read it from the top: `searcher` sets up a search, `deepening` runs the iterations, `root`
//! searches the first move, `node` every later one, and `quiescence` the captures at the end.
//! All of it can be understood without `teamwork`, which spreads that same search over threads.

mod deepening;
mod division;
mod endgame;
mod exchange;
mod hash_table;
mod helper_pool;
mod history;
mod learning;
mod line;
mod memory;
mod node;
mod noticeboard;
mod pacing;
mod picker;
mod quiescence;
mod root;
mod searcher;
mod selectivity;
mod team;
mod teamwork;
mod worker;

pub use hash_table::NotEnoughMemory;
pub use helper_pool::THREAD_STACK_BYTES;
pub use searcher::{DEFAULT_HASH_MEGABYTES, Searcher};

/// No line is followed further than this from the root.
const MAX_PLY: usize = 128;

/// Plies left to search. Reductions can take it below zero.
type Depth = i32;

#[cfg(test)]
mod tests;
