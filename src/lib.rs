//! A UCI engine for 5x5 chess, which also plays Los Alamos and standard chess.

mod analysis;
mod api;
mod arena;
mod chess;
mod classics;
mod cli;
mod engine;
mod eval;
mod exact;
mod files;
mod mate;
mod play;
mod player;
mod search;
mod tablebase;
mod train;
mod tuning;
mod uci;

pub use api::{Engine, Error, Limit};
pub use cli::run_command_line;
