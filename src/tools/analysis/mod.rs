//! The engine at work on many positions: judging files, and making opening books.

mod analyse;
mod json;
mod openings;

pub use analyse::{Analysis, Format};
pub use openings::{BookRecipe, make_book};
