//! The main search: iterative principal-variation search (PVS) on any number of threads.
//!
//! Read it from the top: `searcher` sets up a search, `root` runs the iterations and searches
//! the first move, `node` every later one, and `quiescence` the captures at the end.
//! All of it can be understood without `smp`, which spreads that same search over threads.

mod guide;
mod history;
mod node;
mod picker;
mod quiescence;
mod root;
mod searcher;
mod see;
mod selectivity;
mod smp;
mod table_probe;
mod time_management;
mod tt;
mod types;
mod worker;

pub use guide::Guide;
pub use searcher::{DEFAULT_HASH_MEGABYTES, Searcher};
pub use tt::NotEnoughMemory;

#[cfg(test)]
mod tests;
