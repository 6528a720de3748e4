//! The game at the terminal: a person against the engine.

mod board;
mod command;
mod exercise;
mod explain;
mod game_loop;
mod game_state;
mod guest;
mod input;
mod messages;
mod opponent;
mod saved_games;
mod settings;

pub use exercise::Exercise;
pub use game_loop::play;
pub use game_state::GameState;
pub use guest::GuestSetup;
pub use saved_games::SavedGames;
pub use settings::{BoardAfter, PlaySettings};
