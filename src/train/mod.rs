//! Making a network: self-play games, and the trainer that learns from them.

mod calibration;
mod checkpoint;
mod datagen;
mod game_file;
mod model;
mod optimizer;
mod samples;
mod self_play;
mod trainer;

pub use datagen::Datagen;
pub use trainer::{Recipe, Training};
