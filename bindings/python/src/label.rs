//! Labels for many positions, as arrays.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use numpy::PyArray1;
use pentachess::{Board, Color, Game, Host, Label, Labeller, Limits, Score, Setting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::actions;
use crate::arguments::{InvalidFenError, Limit, read_fen, refusal, shown};
use crate::board::BoardCore;
use crate::games::Games;
use crate::interrupt::{Interrupter, lock};
use crate::memory::{copy_of, list_for, require_memory, require_search_threads};
use crate::moves::Move;
use crate::tables::TablesCore;
use crate::variant::variant_of;

#[pyclass(module = "pentachess._native", frozen)]
pub struct LabellerCore {
    labeller: Mutex<Labeller>,
    interrupter: Arc<Interrupter>,
}

impl LabellerCore {
    fn run(&self, py: Python<'_>, games: Vec<Game>, limits: &Limits) -> PyResult<Vec<Label>> {
        // The labels, and the arrays that are made of them.
        require_memory(games.len() * 4 * size_of::<Label>())?;
        require_search_threads(1)?;
        self.interrupter.run(py, || {
            let mut labels = Vec::with_capacity(games.len());
            // An interrupted job's labels are thrown away.
            let _ = lock(&self.labeller).label(games.into_iter(), limits, |label| {
                labels.push(label);
                if self.interrupter.is_interrupted() { Err(()) } else { Ok(()) }
            });
            labels
        })
    }

    /// The labels, and the legal moves of them all with their values.
    fn run_on_moves(&self, py: Python<'_>, games: Vec<Game>, limits: &Limits) -> PyResult<(Vec<Label>, MoveValues)> {
        let count = games.iter().map(|game| game.position().legal_moves().len()).sum();
        // The labels, and the arrays and lists that are made of them.
        require_memory(games.len() * 4 * size_of::<Label>() + count * 64)?;
        require_search_threads(1)?;
        self.interrupter.run(py, || {
            let (mut labels, mut values) = (Vec::with_capacity(games.len()), Vec::with_capacity(count));
            let _ = lock(&self.labeller).label_moves(games.into_iter(), limits, |label, moves| {
                values.extend(moves.iter().filter_map(|one| Some((labels.len(), one.best?, one.value))));
                labels.push(label);
                if self.interrupter.is_interrupted() { Err(()) } else { Ok(()) }
            });
            (labels, values)
        })
    }
}

/// Moves, each between the index of its position and its value.
type MoveValues = Vec<(usize, pentachess::Move, f32)>;

fn action(label: &Label, side: Color) -> i32 {
    label.best.map_or(-1, |mv| actions::encode(mv, side).into())
}

fn read_game(item: &Bound<'_, PyAny>, variant: Option<pentachess::Variant>) -> PyResult<Game> {
    match (item.cast::<PyString>(), item.cast::<BoardCore>()) {
        (Ok(fen), _) => Ok(read_fen(variant, fen.to_str()?)?.0),
        (_, Ok(board)) => copy_of(&board.try_borrow()?.game),
        _ => Err(InvalidFenError::new_err(format!("{} is neither a FEN nor a Board", shown(item)))),
    }
}

#[pymethods]
impl LabellerCore {
    #[new]
    #[pyo3(signature = (threads, hash=None, tables=None, eval_file=None))]
    fn new(
        threads: usize,
        hash: Option<u32>,
        tables: Option<&TablesCore>,
        eval_file: Option<PathBuf>,
    ) -> PyResult<Self> {
        require_search_threads(threads + 1)?;
        let mut settings = Vec::from_iter(hash.map(Setting::Hash));
        settings.extend(tables.map(|tables| Setting::Tables(tables.0.clone())));
        settings.extend(eval_file.map(|path| Setting::EvalFile(Some(path))));
        let interrupter = Arc::new(Interrupter::default());
        let labeller = Labeller::with_host(threads, &settings, interrupter.clone()).map_err(refusal)?;
        Ok(Self { labeller: Mutex::new(labeller), interrupter })
    }

    /// The fields of `Labels`, with `wdl` flat.
    fn label<'py>(
        &self,
        py: Python<'py>,
        positions: Bound<'py, PyList>,
        variant: Option<&Bound<'_, PyString>>,
        limit: Limit,
        all_moves: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let variant = variant.map(variant_of).transpose()?;
        let mut games = list_for(positions.len())?;
        for (index, item) in positions.iter().enumerate() {
            let placed = |error: PyErr| match error.is_instance_of::<PyValueError>(py) {
                true => InvalidFenError::new_err(format!("position {index}: {}", error.value(py))),
                false => error,
            };
            games.push(read_game(&item, variant).map_err(placed)?);
            py.check_signals()?;
        }
        let has_actions = games.iter().all(|game| game.position().board() == Board::Five);
        require_memory(games.len())?;
        let sides: Vec<Color> = games.iter().map(|game| game.position().side_to_move()).collect();
        let (fields, limits) = (PyDict::new(py), limit.for_side(Color::White)?);
        let labels = if all_moves {
            let (labels, values) = self.run_on_moves(py, games, &limits)?;
            let each = || values.iter().copied();
            let actions = || PyArray1::from_iter(py, each().map(|(row, mv, _)| actions::encode(mv, sides[row])));
            let columns = (
                PyArray1::from_iter(py, each().map(|(row, ..)| row as isize)),
                each().map(|(_, mv, _)| Move::object(py, mv)).collect::<PyResult<Vec<_>>>()?,
                has_actions.then(actions),
                PyArray1::from_iter(py, each().map(|(.., value)| value)),
            );
            fields.set_item("_all_moves", columns)?;
            labels
        } else {
            self.run(py, games, &limits)?
        };

        let each = || labels.iter();
        let moves: PyResult<Vec<_>> =
            each().map(|label| label.best.map(|mv| Move::object(py, mv)).transpose()).collect();
        let actions = || PyArray1::from_iter(py, each().zip(sides).map(|(label, side)| action(label, side)));
        let shares = |label: &Label| [label.wdl.wins, label.wdl.draws, label.wdl.losses].map(|n| f32::from(n) / 1000.0);
        let mate = |label: &Label| if let Score::Mate(moves) = label.score { moves } else { 0 };
        fields.set_item("move", moves?)?;
        fields.set_item("_action", has_actions.then(actions))?;
        fields.set_item("value", PyArray1::from_iter(py, each().map(|label| label.value)))?;
        fields.set_item("wdl", PyArray1::from_iter(py, each().flat_map(shares)))?;
        fields.set_item("exact", PyArray1::from_iter(py, each().map(|label| label.is_exact)))?;
        fields.set_item("score", PyArray1::from_iter(py, each().map(|label| label.score.clamped(32_000))))?;
        fields.set_item("mate", PyArray1::from_iter(py, each().map(mate)))?;
        fields.set_item("nodes", PyArray1::from_iter(py, each().map(|label| label.nodes as i64)))?;
        Ok(fields)
    }

    /// What a rung of the ladder plays in some of the games.
    fn rung_actions(&self, games: &Bound<'_, Games>, rows: Vec<usize>, elo: u32, seed: u64) -> PyResult<Vec<i32>> {
        let mut chosen = list_for(rows.len())?;
        for row in rows {
            chosen.push(games.get().game(games.py(), row)?);
        }
        let sides: Vec<Color> = chosen.iter().map(|game| game.position().side_to_move()).collect();
        for setting in [Setting::Elo(Some(elo)), Setting::Seed(Some(seed))] {
            games.py().detach(|| lock(&self.labeller).set(&setting)).map_err(refusal)?;
        }
        let labels = self.run(games.py(), chosen, &Limits::default())?;
        Ok(labels.iter().zip(sides).map(|(label, side)| action(label, side)).collect())
    }
}
