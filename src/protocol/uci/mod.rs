//! The UCI protocol. `protocol.md` is its reference.

mod command;
mod execute;
mod go;
mod inspect;
mod output;
mod position;
mod session;
mod task;

pub use session::Session;

#[cfg(test)]
mod properties;
