//! The engine at work on many positions: judging files, and making opening books and puzzles.

mod analyse;
mod json;
mod openings;
mod puzzles;

pub use analyse::{Analysis, AnalysisFormat};
pub use openings::{BookRecipe, make_book};
pub use puzzles::{PuzzleRecipe, puzzle_epd};
