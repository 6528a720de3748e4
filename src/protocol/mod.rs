//! The engine's protocols: text in, text out, on any source and sink of lines.

mod input;
pub(crate) mod options;
mod queue;
mod session;
mod sink;
mod stream;
mod uci;
mod xboard;

pub use session::Session;
pub(crate) use stream::serve;

const ENGINE_NAME: &str = concat!("pentachess ", env!("CARGO_PKG_VERSION"));
