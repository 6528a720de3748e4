//! The engine's protocols: text in, text out, on any source and sink of lines.

mod input;
pub(crate) mod options;
mod queue;
mod session;
mod sink;
mod stream;
mod uci;
mod xboard;

pub use options::{OptionSpec, OptionType};
pub use session::Session;
pub(crate) use stream::serve;
pub(crate) use xboard::after_edit;

const ENGINE_NAME: &str = concat!("pentachess ", env!("CARGO_PKG_VERSION"));

/// What a session needs from UCI or XBoard's protocol.
trait Protocol: Send + Sync {
    /// Queues the input, and leaves the work to `poll`.
    fn receive(&mut self, input: input::Input);

    /// Does all that can be done without waiting.
    fn poll(&mut self);

    /// Whether the input has ended, and all of it is answered.
    fn is_over(&self) -> bool;

    /// If too many commands wait behind a search, blocks until that search ends and returns true.
    fn wait_if_full(&self) -> bool;
}

/// What both protocols say when a GUI that has named no variant turns out to mean this one.
fn inferred_variant(variant: crate::chess::Variant) -> String {
    format!("no variant was chosen and the position is from {variant}, so the engine now plays {variant}")
}
