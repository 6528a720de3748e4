//! A search in the background, which any number of threads may watch and wait for.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use pentachess::{Engine, Limits, Line, Move as CoreMove, Report, Score, Search};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::fork::{ProcessBound, try_lock};
use crate::interrupt::{POLL, lock};
use crate::moves::{Move, move_list};

/// What the search has reported. Only `unread` and `problems` are used up by reading them, so an interrupt or
/// another thread cannot take the result away.
#[derive(Default)]
struct Reports {
    unread: VecDeque<Line>,
    latest: BTreeMap<usize, Line>,
    problems: Vec<String>,
    /// Once the search has ended: the best move and the expected reply.
    result: Option<[Option<CoreMove>; 2]>,
}

impl Reports {
    fn add(&mut self, report: Report, is_watched: bool) {
        match report {
            Report::Line(line) => {
                self.unread.extend(is_watched.then(|| line.clone()));
                self.latest.insert(line.rank, line);
            }
            Report::Problem(problem) => self.problems.push(problem),
            // With no legal move, the line that was reported is all that tells the score.
            Report::Finished(None) => self.result = Some([None; 2]),
            Report::Finished(Some(result)) => {
                self.result = Some([Some(result.best), result.ponder]);
                self.latest = (1..).zip(result.lines).collect();
            }
            _ => {}
        }
    }
}

/// The search stops when this is dropped.
#[pyclass(module = "pentachess._native", frozen)]
pub struct SearchCore {
    search: ProcessBound<Search>,
    reports: Arc<(Mutex<Reports>, Condvar)>,
}

impl SearchCore {
    /// Only a search that `is_watched` keeps each line for `next_line`.
    pub fn start(engine: &mut Engine, limits: Limits, is_watched: bool) -> PyResult<Self> {
        let reports = Arc::new((Mutex::new(Reports::default()), Condvar::new()));
        let shared = Arc::clone(&reports);
        let search = engine.go(limits, move |report| {
            let is_awaited = is_watched || matches!(report, Report::Finished(_));
            lock(&shared.0).add(report, is_watched);
            if is_awaited {
                shared.1.notify_all();
            }
        })?;
        Ok(Self { search: ProcessBound::new(search), reports })
    }

    /// Waits until `find` gives something. A signal handler that raises meanwhile stops the search.
    fn wait_for<T: Send>(&self, py: Python<'_>, find: impl Fn(&mut Reports) -> Option<T> + Sync) -> PyResult<T> {
        let (reports, changed) = &*self.reports;
        let Some(search) = self.search.get() else {
            let cause = "this search runs in the process that was forked from; start another in this one";
            return try_lock(reports).and_then(|mut all| find(&mut all)).ok_or_else(|| PyRuntimeError::new_err(cause));
        };
        loop {
            let (was_finished, mut found) = (search.is_finished(), None);
            py.detach(|| {
                let is_missing = |all: &mut Reports| {
                    found = find(all);
                    found.is_none()
                };
                drop(
                    changed.wait_timeout_while(lock(reports), POLL, is_missing).unwrap_or_else(PoisonError::into_inner),
                );
            });
            match found {
                Some(found) => return Ok(found),
                None if was_finished => return Err(PyRuntimeError::new_err("the search ended without a result")),
                None => py.check_signals().inspect_err(|_| search.stop())?,
            }
        }
    }
}

#[pymethods]
impl SearchCore {
    fn stop(&self) {
        self.search.get().inspect(|search| search.stop());
    }

    /// Waits for a line that nobody has read; None once the search has ended.
    fn next_line<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let line = self.wait_for(py, |all| all.unread.pop_front().map(Some).or(all.result.map(|_| None)))?;
        line.map(|line| line_fields(py, &line)).transpose()
    }

    /// The latest line of each rank. With `wait`, there is at least one.
    fn lines<'py>(&self, py: Python<'py>, wait: bool) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let latest = |all: &mut Reports| Some(Vec::from_iter(all.latest.values().cloned()));
        lines(py, &self.wait_for(py, |all| latest(all).filter(|lines| !wait || !lines.is_empty()))?)
    }

    /// Waits for the best move and the expected reply.
    pub fn wait(&self, py: Python<'_>) -> PyResult<[Option<Move>; 2]> {
        Ok(self.wait_for(py, |all| all.result)?.map(|mv| mv.map(Move::from)))
    }

    fn take_problems(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.wait_for(py, |all| Some(std::mem::take(&mut all.problems)))
    }
}

/// Centipawns or moves to mate.
pub fn score_fields(score: Score) -> (Option<i32>, Option<i32>) {
    match score {
        Score::Centipawns(centipawns) => (Some(centipawns), None),
        Score::Mate(moves) => (None, Some(moves)),
    }
}

pub fn lines<'py>(py: Python<'py>, lines: &[Line]) -> PyResult<Vec<Bound<'py, PyDict>>> {
    lines.iter().map(|line| line_fields(py, line)).collect()
}

fn line_fields<'py>(py: Python<'py>, line: &Line) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("score", score_fields(line.score))?;
    fields.set_item("wdl", (line.wdl.wins, line.wdl.draws, line.wdl.losses))?;
    fields.set_item("pv", move_list(&line.pv))?;
    fields.set_item("depth", line.depth)?;
    fields.set_item("seldepth", line.selective_depth)?;
    fields.set_item("multipv", line.rank)?;
    fields.set_item("nodes", line.progress.nodes)?;
    fields.set_item("time", line.progress.time.as_secs_f64())?;
    fields.set_item("hashfull", line.progress.hashfull)?;
    fields.set_item("tbhits", line.progress.table_hits)?;
    fields.set_item("lowerbound", line.bound == pentachess::Bound::Lower)?;
    fields.set_item("upperbound", line.bound == pentachess::Bound::Upper)?;
    Ok(fields)
}
