//! Symmetric multiprocessing (SMP): several threads on one tree, in the manner of ABDADA.

mod abdada;
mod claims;
#[cfg(test)]
mod tests;
mod thread;

pub use claims::Rounds;
pub use thread::SmpThread;
