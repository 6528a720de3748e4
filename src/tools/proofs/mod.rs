//! Solving and checking positions, with their files, their progress and their lines of JSON.

mod check;
mod folder;
mod solve;
mod summary;

pub use check::check;
pub use folder::game_of_split;
pub use solve::Solving;
