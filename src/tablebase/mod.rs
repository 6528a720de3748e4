//! Endgame tables: the distance to mate of every position with few men.
//!
//! The smallest tables are part of the program. Larger ones are generated into a folder, and read
//! from it a block at a time. `docs/internals/tables.md` describes the index and the file format.

pub mod built_in;
mod cache;
pub mod catalog;
mod ending;
pub mod file;
mod folder;
pub mod layout;
mod symmetry;
mod tablebases;
mod value;

pub use cache::{CACHE_MEGABYTES, DEFAULT_CACHE_MEGABYTES};
pub use ending::{Ending, MAX_MEN};
pub use tablebases::Tablebases;
pub use value::TableValue;

/// Why a table could not be made, read or confirmed.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{} {fault}", path.display())]
    File { path: std::path::PathBuf, fault: file::FileFault },
    /// Its text names the file.
    #[error(transparent)]
    Unwritable(std::io::Error),
    #[error("there is no usable table for {0}; `pentachess tables generate {0}{flag}` makes it", flag = variant_flag(.0.board()))]
    Missing(Ending),
    #[error("{0} has a mate in 127 moves or more, which a table cannot hold")]
    MateTooLong(Ending),
    #[error("{table} is wrong: it gives {stored} for {fen}, but the moves lead to {derived}")]
    Wrong { table: String, fen: String, stored: TableValue, derived: TableValue },
}

/// What a command needs for the tables of a board.
pub fn variant_flag(board: crate::chess::Board) -> &'static str {
    if board.is_five() { "" } else { " --variant NAME" }
}
