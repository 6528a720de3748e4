//! Why a match or a report cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use super::engine::EngineError;

#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    #[error("engine '{name}' {}", cause.in_full())]
    Engine { name: String, cause: EngineError },
    #[error("{0}")]
    Entrants(String),
    #[error("engine '{0}' broke down, which stops the match; add -recover to restart it and play on")]
    Crash(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{0}")]
    Report(&'static str),
    #[error("{0}")]
    Claim(io::Error),
    #[error("cannot start a thread for each concurrent game")]
    Threads(#[source] crate::engine::host::PoolError),
    #[error("cannot write the results")]
    Output(#[from] io::Error),
}

impl TournamentError {
    pub fn in_file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
