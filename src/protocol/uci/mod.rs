//! The UCI protocol. `protocol.md` is its reference.

mod command;
mod dialogue;
mod execute;
mod go;
mod inspect;
mod output;
mod position;
mod task;

pub use dialogue::UciDialogue;

#[cfg(test)]
mod properties;
