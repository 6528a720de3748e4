//! The games of an `rl.Batch`. Python owns the arrays, and has them filled when they are wanted.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::actions::{ACTIONS, check_board};
use crate::arguments::refusal;
use crate::board::BoardCore;
use crate::episode::Episode;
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
    openings: Arc<[Episode]>,
    next: usize,
    random: fastrand::Rng,
}

impl Dealer {
    fn deal(&mut self, episode: &mut Episode) {
        episode.restart(&self.openings[self.next % self.openings.len()], self.random.bool().into());
        self.next = (self.next + 1) % self.openings.len();
    }
}

#[pyclass(module = "pentachess._native")]
pub struct Games {
    rows: Vec<Row>,
    dealer: Dealer,
}

fn episode_of(board: &BoardCore) -> PyResult<Episode> {
    check_board(board.position()).map(|()| Episode::new(&board.game))
}

impl Games {
    fn row(&self, index: usize) -> PyResult<&Row> {
        self.rows.get(index).ok_or_else(|| PyIndexError::new_err(format!("there is no game {index}")))
    }

    pub fn episode(&self, index: usize) -> PyResult<&Episode> {
        Ok(&self.row(index)?.episode)
    }

    fn check_length(&self, length: usize, each: usize) -> PyResult<()> {
        if length == self.rows.len() * each { Ok(()) } else { Err(refusal("the array does not fit the batch")) }
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(size: usize, openings: Vec<PyRef<'_, BoardCore>>, seed: u64) -> PyResult<Self> {
        let openings: Arc<[Episode]> = openings.iter().map(|board| episode_of(board)).collect::<PyResult<_>>()?;
        let episode = openings.first().ok_or_else(|| refusal("there must be at least one opening"))?.clone();
        let mut dealer = Dealer { openings, next: 0, random: fastrand::Rng::with_seed(seed) };
        let mut rows = vec![Row { episode, rewards: [0.0; 2], terminated: false }; size];
        for row in &mut rows {
            dealer.deal(&mut row.episode);
            row.terminated = row.episode.is_over;
        }
        Ok(Self { rows, dealer })
    }

    fn __len__(&self) -> usize {
        self.rows.len()
    }

    fn reset(&mut self, which: PyReadonlyArray1<'_, u8>, seed: Option<u64>) -> PyResult<()> {
        let which = which.as_slice()?;
        self.check_length(which.len(), 1)?;
        if let Some(seed) = seed {
            (self.dealer.random, self.dealer.next) = (fastrand::Rng::with_seed(seed), 0);
        }
        for (row, _) in self.rows.iter_mut().zip(which).filter(|&(_, &is_chosen)| is_chosen != 0) {
            self.dealer.deal(&mut row.episode);
            (row.rewards, row.terminated) = ([0.0; 2], false);
        }
        Ok(())
    }

    fn step(&mut self, py: Python<'_>, actions: PyReadonlyArray1<'_, u16>, auto_reset: bool) -> PyResult<()> {
        let actions = actions.as_slice()?;
        self.check_length(actions.len(), 1)?;
        py.detach(|| {
            for (row, &action) in self.rows.iter_mut().zip(actions) {
                (row.rewards, row.terminated) = (row.episode.step(action), row.episode.is_over);
                if auto_reset && row.terminated {
                    self.dealer.deal(&mut row.episode);
                }
            }
        });
        Ok(())
    }

    fn write_observations(
        &self,
        py: Python<'_>,
        mut out: PyReadwriteArray1<'_, f32>,
        player: Option<u8>,
    ) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        self.check_length(out.len(), FLOATS)?;
        let pairs = self.rows.iter().zip(out.as_chunks_mut().0);
        py.detach(|| pairs.for_each(|(row, out)| row.episode.write_observation(player, out)));
        Ok(())
    }

    fn write_masks(&self, py: Python<'_>, mut out: PyReadwriteArray1<'_, bool>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        self.check_length(out.len(), ACTIONS)?;
        py.detach(|| self.rows.iter().zip(out.as_chunks_mut().0).for_each(|(row, out)| row.episode.write_mask(out)));
        Ok(())
    }

    fn rewards<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_iter(py, self.rows.iter().flat_map(|row| row.rewards))
    }

    fn terminated<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, self.rows.iter().map(|row| row.terminated))
    }

    fn current_player<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_iter(py, self.rows.iter().map(|row| row.episode.current_player().into()))
    }

    fn white_player<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_iter(py, self.rows.iter().map(|row| row.episode.white_player.into()))
    }

    fn step_count<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_iter(py, self.rows.iter().map(|row| row.episode.game().moves().len() as i32))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_iter(py, self.rows.iter().map(|row| row.episode.random_action(&mut self.dealer.random).into()))
    }

    fn board(&self, index: usize) -> PyResult<BoardCore> {
        Ok(BoardCore { game: self.episode(index)?.game().clone() })
    }

    fn select(&self, indices: Vec<usize>) -> PyResult<Self> {
        let rows = indices.into_iter().map(|index| self.row(index).cloned()).collect::<PyResult<_>>()?;
        Ok(Self { rows, dealer: self.dealer.clone() })
    }

    /// With the boards and the openings, all that makes the batch: the seed, the next opening and the rows.
    fn state(&self) -> (u64, usize, Vec<RowState>) {
        let state = |row: &Row| (row.episode.white_player, row.episode.is_forfeited, row.terminated, row.rewards);
        (self.dealer.random.get_seed(), self.dealer.next, self.rows.iter().map(state).collect())
    }

    fn restore(&mut self, boards: Vec<PyRef<'_, BoardCore>>, state: (u64, usize, Vec<RowState>)) -> PyResult<()> {
        let row = |(board, (white_player, is_forfeited, terminated, rewards)): (&PyRef<'_, BoardCore>, RowState)| {
            let mut episode = episode_of(board)?;
            (episode.white_player, episode.is_forfeited) = (white_player & 1, is_forfeited);
            episode.is_over |= is_forfeited;
            Ok(Row { episode, rewards, terminated })
        };
        self.rows = boards.iter().zip(state.2).map(row).collect::<PyResult<_>>()?;
        (self.dealer.random, self.dealer.next) = (fastrand::Rng::with_seed(state.0), state.1);
        Ok(())
    }
}
