//! Endgame tables: the distance to mate of every position with few men.
//!
//! The smallest tables are part of the program. Larger ones are generated into a folder, and read
//! from it a block at a time. `docs/tables.md` describes the index and the file format.

mod built_in;
mod cache;
mod catalog;
mod ending;
mod file;
mod generate;
mod layout;
mod parallel;
mod retrograde;
mod stats;
mod symmetry;
mod tablebases;
mod value;
mod verify;

pub use built_in::generate_built_in;
pub use ending::Ending;
pub use generate::Generation;
pub use parallel::Workers;
pub use stats::{Stats, count_results};
pub use tablebases::Tablebases;
pub use value::TableValue;
pub use verify::{Thoroughness, verify};

/// Why a table could not be made, read or confirmed.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{} {fault}", path.display())]
    File { path: std::path::PathBuf, fault: file::Fault },
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: std::path::PathBuf, cause: std::io::Error },
    #[error("there is no usable table for {0}; `pentachess tables generate {0}` makes it")]
    Missing(Ending),
    #[error("{0} has a mate of more than {max} plies, which a table cannot hold", max = TableValue::MAX_PLIES)]
    MateTooLong(Ending),
    #[error("{table} is wrong: it gives {stored} for {fen}, but the moves lead to {derived}")]
    Wrong { table: String, fen: String, stored: TableValue, derived: TableValue },
}
