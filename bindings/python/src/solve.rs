//! The solver and the checker.

use std::sync::Arc;
use std::time::Duration;

use pentachess::{Certificate, Solver};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::refusal;
use crate::board::BoardCore;
use crate::interrupt::Interrupter;
use crate::memory::{affordable_megabytes, copy_of, require_memory};
use crate::moves::Move;
use crate::tables::TablesCore;

/// The FEN, the value, the first move and the number of positions.
type Summary = (String, String, Option<Py<Move>>, usize);

fn summary(py: Python<'_>, proof: &Certificate, tables: &TablesCore) -> PyResult<Summary> {
    let first = proof.first_move(&tables.0).map(|mv| Move::object(py, mv)).transpose()?;
    Ok((proof.game().position().fen(), proof.value().to_string(), first, proof.size()))
}

/// The proof with its file, or the checkpoint with any reason that more time would not help.
type Outcome<'py> = (Option<Summary>, Bound<'py, PyBytes>, Option<String>);

#[pyfunction]
pub fn solve<'py>(
    board: &Bound<'py, BoardCore>,
    tables: &TablesCore,
    seconds: Option<f64>,
    threads: usize,
    memory: u32,
    resume: Option<&[u8]>,
) -> PyResult<Outcome<'py>> {
    let (py, game) = (board.py(), copy_of(&board.try_borrow()?.game)?);
    let memory = affordable_megabytes(memory, 16, threads + 1)?;
    let time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(refusal)?;
    let interrupter = Arc::new(Interrupter::default());
    let work = || {
        let mut solver = Solver::with_host(&game, &tables.0, threads, memory, interrupter.clone())?;
        resume.map_or(Ok(()), |checkpoint| solver.resume(checkpoint))?;
        let outcome = solver.run(time, |_| {});
        let bytes = if let Ok(Some(proof)) = &outcome { proof.to_bytes() } else { solver.checkpoint() };
        Ok::<_, pentachess::SolverError>((outcome, bytes))
    };
    let (outcome, bytes) = interrupter.run(py, work)?.map_err(refusal)?;
    let obstacle = outcome.as_ref().err().map(ToString::to_string);
    let proof = outcome.ok().flatten().map(|proof| summary(py, &proof, tables)).transpose()?;
    require_memory(bytes.len())?;
    Ok((proof, PyBytes::new(py, &bytes), obstacle))
}

#[pyfunction]
pub fn check(py: Python<'_>, certificate: &[u8], tables: &TablesCore) -> PyResult<Summary> {
    let cache = affordable_megabytes(512, 1, 0)?;
    let checked = py.detach(|| Certificate::from_bytes(certificate)?.check(&tables.0.clone().with_cache_size(cache)));
    summary(py, &checked.map_err(|fault| refusal(format_args!("the certificate is refused: {fault}")))?, tables)
}
