//! The endgame tables.

use std::path::PathBuf;

use pentachess::{TableValue, Tablebases};
use pyo3::prelude::*;

use crate::board::BoardCore;

/// The tables that the program plays with.
pub fn installed_tables() -> Tablebases {
    Tablebases::default_folder().map_or_else(Tablebases::built_in, Tablebases::with_folder)
}

#[pyclass(module = "pentachess._native", frozen)]
pub struct TablesCore(pub Tablebases);

#[pymethods]
impl TablesCore {
    #[new]
    fn new(py: Python<'_>, folder: Option<PathBuf>) -> Self {
        Self(py.detach(|| folder.map_or_else(installed_tables, Tablebases::with_folder)))
    }

    /// The result for the side to move, as 1, 0 or -1, and the plies to mate.
    fn probe(&self, board: &BoardCore) -> Option<(i8, u32)> {
        self.0.probe(board.position()).map(|value| match value {
            TableValue::Win(plies) => (1, plies),
            TableValue::Draw => (0, 0),
            TableValue::Loss(plies) => (-1, plies),
        })
    }

    fn take_problems(&self) -> Vec<String> {
        self.0.take_problems()
    }
}
