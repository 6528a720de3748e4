//! The engine, its searches and its reviews, in plain values that `pentachess.engine` dresses.

use std::sync::{Arc, Mutex, MutexGuard};

use pentachess::{Color, Engine, Host, OptionSpec, OptionType, Review, Setting, Variant, Verdict};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Limit, refusal};
use crate::board::BoardCore;
use crate::fork::{ProcessBound, try_lock};
use crate::interrupt::Interrupter;
use crate::memory::{copy_of, require_search_threads};
use crate::moves::{Move, move_list};
use crate::pgn::PgnCore;
use crate::search::{SearchCore, lines, score_fields};
use crate::tables::installed_tables;

const NO_LIMIT: &str = "the search would never end; give it a limit, such as nodes=10_000 or time=0.1";

#[pyclass(module = "pentachess._native", frozen)]
pub struct EngineCore {
    engine: ProcessBound<Mutex<Engine>>,
    interrupter: Arc<Interrupter>,
}

impl EngineCore {
    /// Python's threads take turns before they get here, so only a signal handler can find the engine busy.
    fn engine(&self) -> PyResult<MutexGuard<'_, Engine>> {
        self.engine.get().and_then(try_lock).ok_or_else(|| PyRuntimeError::new_err("the engine is reviewing a game"))
    }
}

#[pymethods]
impl EngineCore {
    #[new]
    fn new(py: Python<'_>) -> PyResult<Self> {
        require_search_threads(1)?;
        let interrupter = Arc::new(Interrupter::default());
        let mut engine = Engine::with_host(Variant::Gardner, interrupter.clone());
        py.detach(|| engine.set(Setting::Tables(installed_tables()))).map_err(refusal)?;
        Ok(Self { engine: ProcessBound::new(Mutex::new(engine)), interrupter })
    }

    /// Whether this came through a fork, and so cannot be used.
    fn is_inherited(&self) -> bool {
        self.engine.get().is_none()
    }

    fn set_option(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<()> {
        py.detach(|| self.engine()?.set_option(name, value).map_err(refusal))
    }

    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.engine().map(|mut engine| engine.new_game()))
    }

    /// Only a search that is `watched` may be endless. Any other has ended when this returns.
    fn go(
        &self,
        board: &Bound<'_, BoardCore>,
        limit: Limit,
        root_moves: Vec<Bound<'_, PyAny>>,
        multipv: u32,
        watched: bool,
    ) -> PyResult<SearchCore> {
        require_search_threads(1)?;
        let game = copy_of(&board.try_borrow()?.game)?;
        let mut limits = limit.for_side(game.position().side_to_move())?;
        limits.search_moves =
            root_moves.iter().map(|mv| Move::resolve(mv, game.position())).collect::<PyResult<_>>()?;
        let search = board.py().detach(|| {
            let mut engine = self.engine()?;
            if !watched && !engine.ends_by_itself(&limits) {
                return Err(refusal(NO_LIMIT));
            }
            engine.set(Setting::MultiPv(multipv)).map_err(|error| refusal(format_args!("multipv: {error}")))?;
            engine.set_game(game);
            SearchCore::start(&mut engine, limits, watched)
        })?;
        if !watched {
            search.wait(board.py())?;
        }
        Ok(search)
    }

    /// The verdicts, White's and Black's summaries, the plies of the worst moves, the report, and the
    /// annotated game.
    fn review<'py>(&self, pgn: &Bound<'py, PgnCore>, limit: Limit, multipv: u32) -> PyResult<Bound<'py, PyAny>> {
        require_search_threads(1)?;
        let (py, mut pgn, limits) = (pgn.py(), pgn.get().0.clone(), limit.for_side(Color::White)?);
        let review: Review = self.interrupter.run(py, || {
            let mut engine = self.engine()?;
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

/// The fields of each `Option`.
#[pyfunction]
pub fn option_fields(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyTuple>>> {
    let (no_limit, no_choices) = (None::<u32>, Vec::<&str>::new);
    let fields = |OptionSpec { name, option_type }| match option_type {
        OptionType::Button => (name, "button", py.None(), no_limit, no_limit, no_choices()).into_pyobject(py),
        OptionType::Check { default } => (name, "check", default, no_limit, no_limit, no_choices()).into_pyobject(py),
        OptionType::Spin { default, min, max } => (name, "spin", default, min, max, no_choices()).into_pyobject(py),
        OptionType::Combo { default, choices } => {
            (name, "combo", default, no_limit, no_limit, choices).into_pyobject(py)
        }
        OptionType::Path => (name, "string", "", no_limit, no_limit, no_choices()).into_pyobject(py),
    };
    Engine::for_variant(Variant::Gardner).options().map(fields).collect()
}
