//! The error that any other becomes.

use crate::chess::pgn::{PgnError, ReadError, UnknownResult};
use crate::chess::{DefinitionError, FenError, MoveError, SetupError, UnknownVariant};
use crate::engine::SettingError;
use crate::engine::classics::UnknownStyle;
use crate::proof::CertificateError;
use crate::proof::solver::SolverError;

/// A variant, option, FEN or move that was refused. Its text names the cause. Each of the crate's other
/// errors converts to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

macro_rules! convert_to_error {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self(cause.to_string())
            }
        }
    )*};
}
convert_to_error!(
    CertificateError,
    DefinitionError,
    FenError,
    PgnError,
    ReadError,
    SettingError,
    SetupError,
    SolverError,
    UnknownResult,
    UnknownStyle,
    UnknownVariant
);

impl From<MoveError> for Error {
    fn from(cause: MoveError) -> Self {
        Self(format!("the move {cause}"))
    }
}
