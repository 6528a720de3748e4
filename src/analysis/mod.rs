//! Jobs of many searches: labels for training, a game's mistakes, and puzzles.

mod label;
pub mod puzzle;
pub mod review;

pub use label::{Label, Labeller};
