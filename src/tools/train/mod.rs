//! Making a network: self-play games, and the trainer that learns from them.

mod calibration;
mod checkpoint;
mod datagen;
mod dataset;
mod game_file;
mod gradient;
mod learn;
mod learn_state;
mod model;
mod optimizer;
mod sample;
mod self_play;
mod targets;
mod trainer;

pub use datagen::Datagen;
pub use learn::{Learning, Origin};
pub use targets::Blend;
pub use trainer::{Recipe, Start, Training};
#[cfg(fuzzing)]
pub use {checkpoint::Checkpoint, dataset::Dataset};
