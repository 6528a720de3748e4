//! Reading and writing users' files. `docs/files.md` gives the rules.

#[allow(dead_code)]
mod claim;
mod kind;
#[allow(dead_code)]
mod lock;
pub mod records;
pub mod text;

pub use claim::{Access, Claims, Output};
pub use kind::FileKind;

#[cfg(test)]
mod tests;
