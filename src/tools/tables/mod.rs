//! Making and checking endgame tables. The engine's `tablebase` reads them.

mod arrangement;
mod built_in;
mod commands;
mod generate;
mod grid;
mod iteration;
mod stats;
#[cfg(test)]
mod tests;
mod verify;
mod workers;

pub use built_in::generate_built_in;
pub use commands::probe;
pub use commands::{generate, stats, verify};
use generate::Generation;
pub use verify::Thoroughness;
use workers::Workers;
