//! What the program's commands do.

pub mod analysis;
pub mod arena;
pub mod files;
pub mod play;
pub mod tables;
mod terminal;
pub mod train;

pub use terminal::{print_error, printable, warn};
