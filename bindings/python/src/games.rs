//! The games of an `rl.Batch`. Python owns the arrays, and has them filled when they are wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pentachess::Game;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::actions::{ACTIONS, check_board};
use crate::arguments::refusal;
use crate::board::BoardCore;
use crate::episode::Episode;
use crate::fork::Shared;
use crate::memory::{copy_of, game_bytes, list_for, require_memory};
use crate::observation::FLOATS;

/// A game with what its last step gave. A restart by `step` keeps that.
#[derive(Clone)]
struct Row {
    episode: Episode,
    rewards: [f32; 2],
    terminated: bool,
}

/// A row for pickle, without its moves: White's id, whether it was forfeited, `terminated` and the rewards.
type RowState = (u8, bool, bool, [f32; 2]);

/// Deals the openings in turn, and draws the colours.
#[derive(Clone)]
struct Dealer {
    openings: Arc<Vec<Episode>>,
    /// The plies of the longest opening.
    longest: usize,
    next: usize,
    random: fastrand::Rng,
}

impl Dealer {
    fn deal(&mut self, episode: &mut Episode) {
        episode.restart(&self.openings[self.next % self.openings.len()], self.random.bool().into());
        self.next = (self.next + 1) % self.openings.len();
    }
}

struct State {
    rows: Vec<Row>,
    dealer: Dealer,
}

impl State {
    fn row(&self, index: usize) -> PyResult<&Row> {
        self.rows.get(index).ok_or_else(|| PyIndexError::new_err(format!("there is no game {index}")))
    }

    fn check_length(&self, length: usize, each: usize) -> PyResult<()> {
        if length == self.rows.len() * each { Ok(()) } else { Err(refusal("the array does not fit the batch")) }
    }

    /// Checks that every game could grow by a move or be dealt anew, so that all do or none does.
    fn require_room(&self) -> PyResult<()> {
        require_memory(self.rows.iter().map(|row| game_bytes(plies(&row.episode).max(self.dealer.longest))).sum())
    }
}

fn plies(episode: &Episode) -> usize {
    episode.game().moves().len()
}

fn episode_of(board: &Bound<'_, PyAny>) -> PyResult<Episode> {
    let board = board.cast::<BoardCore>()?.try_borrow()?;
    check_board(board.position())?;
    require_memory(game_bytes(board.game.moves().len())).map(|()| Episode::new(&board.game))
}

#[pyclass(module = "pentachess._native", frozen)]
pub struct Games {
    state: Shared<State>,
    size: usize,
    version: AtomicU64,
}

impl Games {
    fn of(rows: Vec<Row>, dealer: Dealer) -> Self {
        Self { size: rows.len(), state: Shared::new(State { rows, dealer }), version: 0.into() }
    }

    pub fn game(&self, py: Python<'_>, index: usize) -> PyResult<Game> {
        copy_of(self.state.lock(py)?.row(index)?.episode.game())
    }

    /// Changes the games without the GIL. No signal handler and no other thread sees them half changed.
    fn change(&self, py: Python<'_>, arguments: usize, work: impl FnOnce(&mut State) + Send) -> PyResult<()> {
        let state = &mut *self.state.lock(py)?;
        state.check_length(arguments, 1)?;
        state.require_room()?;
        self.version.fetch_add(1, Relaxed);
        py.detach(|| work(state));
        Ok(())
    }

    fn column<'py, T: Element, const N: usize>(
        &self,
        py: Python<'py>,
        of_row: impl Fn(&Row) -> [T; N],
    ) -> PyResult<Bound<'py, PyArray1<T>>> {
        let mut values = list_for(N * self.size)?;
        values.extend(self.state.lock(py)?.rows.iter().flat_map(of_row));
        Ok(PyArray1::from_vec(py, values))
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(size: usize, openings: Bound<'_, PyList>, seed: u64) -> PyResult<Self> {
        let mut episodes = list_for(openings.len())?;
        for board in openings {
            episodes.push(episode_of(&board)?);
        }
        let longest = episodes.iter().map(plies).max().ok_or_else(|| refusal("there must be at least one opening"))?;
        require_memory(size * (size_of::<Row>() + game_bytes(longest)))?;
        let mut rows = vec![Row { episode: episodes[0].clone(), rewards: [0.0; 2], terminated: false }; size];
        let mut dealer = Dealer { openings: episodes.into(), longest, next: 0, random: fastrand::Rng::with_seed(seed) };
        for row in &mut rows {
            dealer.deal(&mut row.episode);
            row.terminated = row.episode.is_over;
        }
        Ok(Self::of(rows, dealer))
    }

    fn __len__(&self) -> usize {
        self.size
    }

    /// It grows with every step and reset.
    #[getter]
    fn version(&self) -> u64 {
        self.version.load(Relaxed)
    }

    fn reset(&self, py: Python<'_>, which: PyReadonlyArray1<'_, u8>, seed: Option<u64>) -> PyResult<()> {
        let which = which.as_slice()?;
        self.change(py, which.len(), |State { rows, dealer }| {
            if let Some(seed) = seed {
                (dealer.random, dealer.next) = (fastrand::Rng::with_seed(seed), 0);
            }
            for (row, _) in rows.iter_mut().zip(which).filter(|&(_, &is_chosen)| is_chosen != 0) {
                dealer.deal(&mut row.episode);
                (row.rewards, row.terminated) = ([0.0; 2], false);
            }
        })
    }

    fn step(&self, py: Python<'_>, actions: PyReadonlyArray1<'_, u16>, auto_reset: bool) -> PyResult<()> {
        let actions = actions.as_slice()?;
        self.change(py, actions.len(), |State { rows, dealer }| {
            for (row, &action) in rows.iter_mut().zip(actions) {
                (row.rewards, row.terminated) = (row.episode.step(action), row.episode.is_over);
                if auto_reset && row.terminated {
                    dealer.deal(&mut row.episode);
                }
            }
        })
    }

    fn write_observations(
        &self,
        py: Python<'_>,
        mut out: PyReadwriteArray1<'_, f32>,
        player: Option<u8>,
    ) -> PyResult<()> {
        let (state, out) = (self.state.lock(py)?, out.as_slice_mut()?);
        state.check_length(out.len(), FLOATS)?;
        let pairs = state.rows.iter().zip(out.as_chunks_mut().0);
        py.detach(|| pairs.for_each(|(row, out)| row.episode.write_observation(player, out)));
        Ok(())
    }

    fn write_masks(&self, py: Python<'_>, mut out: PyReadwriteArray1<'_, bool>) -> PyResult<()> {
        let (state, out) = (self.state.lock(py)?, out.as_slice_mut()?);
        state.check_length(out.len(), ACTIONS)?;
        let pairs = state.rows.iter().zip(out.as_chunks_mut().0);
        py.detach(|| pairs.for_each(|(row, out)| row.episode.write_mask(out)));
        Ok(())
    }

    fn rewards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        self.column(py, |row| row.rewards)
    }

    fn terminated<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.column(py, |row| [row.terminated])
    }

    /// After an automatic reset, this is of the new game and `terminated` of the one before.
    fn is_over<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.column(py, |row| [row.episode.is_over])
    }

    fn current_player<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        self.column(py, |row| [row.episode.current_player().into()])
    }

    fn white_player<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        self.column(py, |row| [row.episode.white_player.into()])
    }

    fn step_count<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        self.column(py, |row| [plies(&row.episode) as i32])
    }

    fn random_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let mut actions = list_for(self.size)?;
        let State { rows, dealer } = &mut *self.state.lock(py)?;
        actions.extend(rows.iter().map(|row| i32::from(row.episode.random_action(&mut dealer.random))));
        Ok(PyArray1::from_vec(py, actions))
    }

    fn board(&self, py: Python<'_>, index: usize) -> PyResult<BoardCore> {
        self.game(py, index).map(BoardCore::from)
    }

    fn select(&self, py: Python<'_>, indices: PyReadonlyArray1<'_, isize>) -> PyResult<Self> {
        let (state, indices) = (self.state.lock(py)?, indices.as_slice()?);
        let chosen = || indices.iter().map(|&index| state.row(index as usize));
        let bytes = chosen().map(|row| Ok(size_of::<Row>() + game_bytes(plies(&row?.episode))));
        require_memory(bytes.sum::<PyResult<_>>()?)?;
        let mut rows = Vec::with_capacity(indices.len());
        rows.extend(chosen().flatten().cloned());
        Ok(Self::of(rows, state.dealer.clone()))
    }

    /// With the boards and the openings, all that makes the batch: the seed, the next opening and the rows.
    fn state(&self, py: Python<'_>) -> PyResult<(u64, usize, Vec<RowState>)> {
        // As Python's objects, a row takes this much.
        require_memory(self.size * 512)?;
        let State { rows, dealer } = &*self.state.lock(py)?;
        let state = |row: &Row| (row.episode.white_player, row.episode.is_forfeited, row.terminated, row.rewards);
        Ok((dealer.random.get_seed(), dealer.next, rows.iter().map(state).collect()))
    }

    /// A batch with the same openings, and the games and the `state` of another.
    fn restored(&self, boards: Bound<'_, PyList>, state: (u64, usize, Bound<'_, PyList>)) -> PyResult<Self> {
        let mut rows = list_for(boards.len())?;
        for (board, row) in boards.iter().zip(state.2) {
            let (white_player, is_forfeited, terminated, rewards): RowState = row.extract()?;
            let mut episode = episode_of(&board)?;
            (episode.white_player, episode.is_forfeited) = (white_player & 1, is_forfeited);
            episode.is_over |= is_forfeited;
            rows.push(Row { episode, rewards, terminated });
        }
        let dealer = self.state.lock(boards.py())?.dealer.clone();
        Ok(Self::of(rows, Dealer { random: fastrand::Rng::with_seed(state.0), next: state.1, ..dealer }))
    }
}
