//! Reading and writing users' files. `docs/files.md` gives the rules.

mod claim;
mod kind;
mod lock;
pub mod records;
pub mod text;

pub use claim::{Access, Claims, Output};
pub use kind::FileKind;

#[cfg(test)]
mod tests;
