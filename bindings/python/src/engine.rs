//! The engine, its searches and its reviews, in plain values that `pentachess.engine` dresses.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use pentachess::{Color, Engine, Host, Line, Report, Review, Score, Search, Session, Setting, Variant, Verdict};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Limit, refusal};
use crate::board::BoardCore;
use crate::interrupt::{Interrupter, lock, receive};
use crate::moves::{Move, move_list};
use crate::pgn::PgnCore;
use crate::tables::installed_tables;

const NO_LIMIT: &str = "the search would never end; give it a limit, such as nodes=10_000 or time=0.1";

#[pyclass(module = "pentachess._native", frozen)]
pub struct EngineCore {
    engine: Mutex<Engine>,
    interrupter: Arc<Interrupter>,
}

#[pymethods]
impl EngineCore {
    #[new]
    fn new(py: Python<'_>) -> PyResult<Self> {
        let interrupter = Arc::new(Interrupter::default());
        let mut engine = Engine::with_host(Variant::Gardner, interrupter.clone());
        py.detach(|| engine.set(Setting::Tables(installed_tables()))).map_err(refusal)?;
        Ok(Self { engine: Mutex::new(engine), interrupter })
    }

    fn set_option(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<()> {
        py.detach(|| lock(&self.engine).set_option(name, value)).map_err(refusal)
    }

    fn new_game(&self, py: Python<'_>) {
        py.detach(|| lock(&self.engine).new_game());
    }

    /// Only a search that is `watched` may be endless, and reports its lines as they come.
    fn go(
        &self,
        board: &Bound<'_, BoardCore>,
        limit: Limit,
        root_moves: Vec<Bound<'_, PyAny>>,
        multipv: u32,
        watched: bool,
    ) -> PyResult<SearchCore> {
        let game = board.try_borrow()?.game.clone();
        let mut limits = limit.for_side(game.position().side_to_move())?;
        limits.search_moves =
            root_moves.iter().map(|mv| Move::resolve(mv, game.position())).collect::<PyResult<_>>()?;
        let (sender, reports) = mpsc::channel();
        let search = board.py().detach(|| {
            let mut engine = lock(&self.engine);
            if !watched && !engine.ends_by_itself(&limits) {
                return Err(refusal(NO_LIMIT));
            }
            engine.set(Setting::MultiPv(multipv)).map_err(|error| refusal(format_args!("multipv: {error}")))?;
            engine.set_game(game);
            Ok(engine.go(limits, move |report| {
                // With no legal move there is no result, so its line is all that tells the score.
                if watched || !matches!(&report, Report::Line(line) if !line.pv.is_empty()) {
                    let _ = sender.send(report);
                }
            })?)
        })?;
        Ok(SearchCore { search, reports: Mutex::new(reports) })
    }

    /// The verdicts, White's and Black's summaries, the plies of the worst moves, the report, and the
    /// annotated game.
    fn review<'py>(&self, pgn: &Bound<'py, PgnCore>, limit: Limit, multipv: u32) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut pgn, limits) = (pgn.py(), pgn.get().0.clone(), limit.for_side(Color::White)?);
        let review: Review = self.interrupter.run(py, || {
            let mut engine = lock(&self.engine);
            engine.set(Setting::MultiPv(multipv)).map_err(refusal)?;
            let verdicts = engine.review(&pgn.game, &limits);
            PyResult::Ok(verdicts.take_while(|_| !self.interrupter.is_interrupted()).collect())
        })??;
        review.annotate(&mut pgn);
        let verdicts: Vec<_> = review.verdicts.iter().map(|one| verdict_fields(py, one)).collect::<PyResult<_>>()?;
        let summaries = [Color::White, Color::Black].map(|side| review.summary(side)).map(|summary| {
            let counts = [summary.moves, summary.inaccuracies, summary.mistakes, summary.blunders];
            (counts, summary.average_loss, summary.to_string())
        });
        let parts = (verdicts, summaries, review.worst_plies(), review.to_string(), PgnCore(pgn));
        Ok(parts.into_pyobject(py)?.into_any())
    }
}

/// A search in the background, which stops when this is dropped.
#[pyclass(module = "pentachess._native", frozen)]
pub struct SearchCore {
    search: Search,
    reports: Mutex<Receiver<Report>>,
}

#[pymethods]
impl SearchCore {
    fn stop(&self) {
        self.search.stop();
    }

    /// Waits for a `line`, a `problem` or, last of all, the `result`.
    fn next_report<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
        loop {
            let report = receive(py, &self.reports)?;
            return Ok(match report.ok_or_else(|| PyRuntimeError::new_err("the search ended without a result"))? {
                Report::Line(line) => ("line", line_fields(py, &line)?.into_any()),
                Report::Problem(problem) => ("problem", problem.into_pyobject(py)?.into_any()),
                Report::Finished(None) => ("result", py.None().into_bound(py)),
                Report::Finished(Some(result)) => {
                    let parts = (Move::from(result.best), result.ponder.map(Move::from), lines(py, &result.lines)?);
                    ("result", parts.into_pyobject(py)?.into_any())
                }
                _ => continue,
            });
        }
    }
}

/// Centipawns or moves to mate.
fn score_fields(score: Score) -> (Option<i32>, Option<i32>) {
    match score {
        Score::Centipawns(centipawns) => (Some(centipawns), None),
        Score::Mate(moves) => (None, Some(moves)),
    }
}

fn lines<'py>(py: Python<'py>, lines: &[Line]) -> PyResult<Vec<Bound<'py, PyDict>>> {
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

fn verdict_fields<'py>(py: Python<'py>, verdict: &Verdict) -> PyResult<Bound<'py, PyDict>> {
    let (fields, played) = (PyDict::new(py), verdict.played);
    fields.set_item("fen", verdict.position.fen())?;
    fields.set_item("turn", verdict.position.side_to_move() == Color::White)?;
    fields.set_item("score", score_fields(verdict.score))?;
    fields.set_item("chances", verdict.chances)?;
    fields.set_item("lines", lines(py, &verdict.lines)?)?;
    fields.set_item("better_line", move_list(verdict.better_line()))?;
    fields.set_item("move", played.map(|played| Move::from(played.mv)))?;
    fields.set_item("chances_lost", played.map_or(0.0, |played| played.chances_lost))?;
    fields.set_item("judgement", played.and_then(|played| played.judgement).map(|judgement| judgement.to_string()))?;
    Ok(fields)
}

/// The engine's answer to `uci`, which declares its options.
#[pyfunction]
pub fn uci_declarations() -> Vec<String> {
    let (sender, answer) = mpsc::channel();
    let write = move |line: &str| sender.send(line.to_owned()).map_err(std::io::Error::other);
    Session::new(Engine::for_variant(Variant::Gardner), write, || {}).send("uci");
    answer.try_iter().collect()
}
