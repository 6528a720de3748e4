//! The UCI protocol on standard input and output. `protocol.md` is its reference.

mod command;
mod execute;
mod go;
mod input;
mod inspect;
mod output;
mod position;
mod session;
mod task;

pub use session::serve;

#[cfg(test)]
mod properties;
