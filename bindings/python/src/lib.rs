//! `pentachess._native`: what the Python package needs from the crate. The package's own modules give it
//! the shape that users see.

mod actions;
mod arguments;
mod board;
mod engine;
mod episode;
mod fork;
mod games;
mod interrupt;
mod label;
mod memory;
mod moves;
mod observation;
mod pgn;
mod rating;
mod search;
mod solve;
mod tables;
mod variant;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the `pentachess` program, and returns its exit code.
#[pyfunction]
fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| pentachess::run_with_arguments(arguments));
    // Only a Rust `main` does this by itself.
    let _ = std::io::stdout().flush();
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(1)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_ELO", pentachess::Setting::MAX_ELO)?;
    let names = Vec::from_iter(pentachess::Variants::default().iter().map(pentachess::Variant::name));
    module.add("VARIANTS", pyo3::types::PyTuple::new(module.py(), names)?)?;
    module.add_class::<board::BoardCore>()?;
    module.add_class::<engine::EngineCore>()?;
    module.add_class::<search::SearchCore>()?;
    module.add_class::<games::Games>()?;
    module.add_class::<label::LabellerCore>()?;
    module.add_class::<moves::LegalMoves>()?;
    module.add_class::<moves::Move>()?;
    module.add_class::<pgn::PgnCore>()?;
    module.add_class::<pgn::PgnReaderCore>()?;
    module.add_class::<rating::RaterCore>()?;
    module.add_class::<tables::TablesCore>()?;
    module.add_class::<variant::VariantCore>()?;
    module.add_function(wrap_pyfunction!(actions::action_of, module)?)?;
    module.add_function(wrap_pyfunction!(actions::move_of, module)?)?;
    module.add_function(wrap_pyfunction!(engine::option_fields, module)?)?;
    module.add_function(wrap_pyfunction!(fork::prepare_for_fork, module)?)?;
    module.add_function(wrap_pyfunction!(memory::require_memory, module)?)?;
    module.add_function(wrap_pyfunction!(observation::decode, module)?)?;
    module.add_function(wrap_pyfunction!(solve::check, module)?)?;
    module.add_function(wrap_pyfunction!(solve::solve, module)?)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)
}
