//! Choosing one move: a facade that front ends hold, and below it the players and what they judge with.

pub mod classics;
pub mod eval;
mod facade;
mod handle;
pub mod host;
pub mod mate;
pub mod player;
pub mod search;
mod selector;
mod settings;
pub mod strength;
mod table_play;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_variants;
pub mod tuning;

pub use facade::Engine;
pub use handle::Search;
pub use settings::{DEFAULT_ELO, DEFAULT_MOVE_OVERHEAD, Setting, SettingError};
