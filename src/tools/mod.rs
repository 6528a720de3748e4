//! What the program's commands do.

pub mod analysis;
pub mod bench;
pub mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod play;
mod progress;
pub mod proofs;
mod shard;
pub mod tables;
mod terminal;
pub mod tournament;
pub mod train;

use progress::ProgressDisplay;
pub use shard::Shard;
pub use terminal::{aligned, print_error, printable, warn};
