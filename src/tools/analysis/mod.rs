//! The engine at work on many positions: judging files, and making opening books.

mod json;
mod openings;
mod review;

pub use json::{error_json, verdict_json};
pub use openings::{BookRecipe, make_book};
pub use review::Reviewer;
