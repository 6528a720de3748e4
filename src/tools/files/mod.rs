//! Reading and writing users' files. `docs/files.md` gives the rules.

mod claim;
mod input;
mod kind;
mod lock;

pub use claim::{Access, Claims, Output};
pub use input::Warnings;
pub use kind::FileKind;

#[cfg(test)]
mod tests;
