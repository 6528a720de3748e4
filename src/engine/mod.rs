//! The engine: a facade that front ends hold, and below it the players and what they judge with.

pub mod bench;
pub mod classics;
pub mod eval;
mod facade;
mod handle;
pub mod host;
mod label;
mod mate;
pub mod player;
mod players;
pub mod proof;
pub mod puzzle;
pub mod review;
pub mod search;
mod settings;
pub mod solver;
pub mod tablebase;
#[cfg(test)]
mod tests;
pub mod tuning;

pub use facade::Engine;
pub use handle::Search;
pub use label::{Label, Labeller};
pub use settings::{DEFAULT_ELO, DEFAULT_MOVE_OVERHEAD, Setting, SettingError};
