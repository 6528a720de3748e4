//! XBoard's protocol, CECP version 2. `protocol.md` is its reference.
//!
//! Unlike UCI, it leaves the game to the engine, and the decision when to think.

mod command;
mod dialogue;
mod execute;
mod opening_files;
mod output;
mod thought;
mod time_control;

pub use dialogue::XboardDialogue;
