//! Jobs of many searches: labels for training, a game's mistakes, puzzles, openings and ratings.

mod label;
pub mod openings;
pub mod puzzle;
pub mod rating;
pub mod review;

pub use label::{Label, Labeller};
