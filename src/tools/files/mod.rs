//! Reading and writing users' files.

mod atomic;
pub mod records;
pub mod text;

pub use atomic::write_atomically;
