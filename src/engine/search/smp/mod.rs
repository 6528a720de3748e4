//! Symmetric multiprocessing (SMP): several threads on one tree, in the manner of ABDADA.

mod abdada;
mod claims;
mod deferral;
mod rounds;
#[cfg(test)]
mod tests;
mod thread;

pub use rounds::Rounds;
pub use thread::SmpThread;
