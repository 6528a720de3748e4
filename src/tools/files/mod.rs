//! Reading and writing users' files. `docs/files.md` gives the rules.

mod claim;
mod input;
mod kind;
mod lock;
pub mod records {
    pub(crate) use crate::chess::pgn::{Content, Record};
    pub type Records = crate::chess::pgn::PgnReader<'static>;
}
pub mod text {
    pub use crate::chess::pgn::{ReadError, TextLines as Lines};
}

pub use claim::{Access, Claims, Output};
pub use input::Warnings;
pub use kind::FileKind;

#[cfg(test)]
mod tests;
