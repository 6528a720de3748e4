//! The engine's protocols: text in, text out, on any source and sink of lines.

mod input;
pub mod options;
mod sink;
mod stream;
mod uci;

pub use stream::serve;
pub use uci::Session;
