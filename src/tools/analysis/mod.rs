//! The engine at work on many positions: judging files, and making puzzles.

mod analyse;
mod json;
mod puzzles;
mod totals;

pub use analyse::{Analysis, AnalysisFormat};
pub use puzzles::{PuzzleRecipe, puzzle_epd};
