//! The game at the terminal: a person against the engine.

mod archive;
mod board;
mod command;
mod contest;
mod dialogue;
mod exercise;
mod explain;
mod input;
mod opponent;
mod pgn_file;
mod settings;
mod speech;

pub use archive::SavedGames;
pub use contest::Contest;
pub use dialogue::play;
pub use exercise::Exercise;
pub use settings::{BoardAfter, PlaySettings};
