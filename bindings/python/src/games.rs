//! The games of an `rl.Batch`. Python owns the arrays, and has them filled when they are wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pentachess::Game;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::actions::check_board;
use crate::arguments::refusal;
use crate::board::BoardCore;
use crate::episode::Episode;
use crate::fork::Shared;
use crate::memory::{copy_of, game_bytes, list_for, require_memory};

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

    /// Checks that the chosen games could grow by a move or be dealt anew, so that all do or none does.
    fn require_room(&self, which: &[isize]) -> PyResult<()> {
        let bytes = |&index: &isize| Ok(game_bytes(plies(&self.row(index as usize)?.episode).max(self.dealer.longest)));
        require_memory(which.iter().map(bytes).sum::<PyResult<_>>()?)
    }

    fn copies(&self, which: impl ExactSizeIterator<Item = usize> + Clone) -> PyResult<Vec<Row>> {
        let bytes = |index| Ok(size_of::<Row>() + game_bytes(plies(&self.row(index)?.episode)));
        require_memory(which.clone().map(bytes).sum::<PyResult<_>>()?)?;
        Ok(which.map(|index| self.rows[index].clone()).collect())
    }
}

/// A game that is changed twice in one call is surely a mistake.
fn check_distinct(which: &[isize]) -> PyResult<()> {
    if which.is_sorted_by(|one, next| one < next) {
        return Ok(());
    }
    let mut sorted = list_for(which.len())?;
    sorted.extend_from_slice(which);
    sorted.sort_unstable();
    let twice = sorted.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |pair| Err(refusal(format_args!("game {} is chosen twice", pair[0]))))
}

fn check_length(length: usize, expected: usize) -> PyResult<()> {
    if length == expected { Ok(()) } else { Err(refusal("the array does not fit the games")) }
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

    /// Changes the chosen games without the GIL. No signal handler and no other thread sees them half changed.
    fn change(&self, py: Python<'_>, which: &[isize], work: impl FnOnce(&mut State) + Send) -> PyResult<()> {
        check_distinct(which)?;
        let state = &mut *self.state.lock(py)?;
        state.require_room(which)?;
        self.version.fetch_add(1, Relaxed);
        py.detach(|| work(state));
        Ok(())
    }

    fn copies(&self, py: Python<'_>, which: &[isize]) -> PyResult<Vec<Row>> {
        let state = &*self.state.lock(py)?;
        py.detach(|| state.copies(which.iter().map(|&index| index as usize)))
    }

    /// Fills `out` with `N` values for each chosen game, by default for all.
    fn write<T: Element + Send, const N: usize>(
        &self,
        mut out: PyReadwriteArray1<'_, T>,
        which: Option<PyReadonlyArray1<'_, isize>>,
        write: impl Fn(&Episode, &mut [T; N]) + Sync,
    ) -> PyResult<()> {
        let (py, which) = (out.py(), which.as_ref().map(PyReadonlyArray1::as_slice).transpose()?);
        let (state, out) = (&*self.state.lock(py)?, out.as_slice_mut()?);
        check_length(out.len(), N * which.map_or(self.size, <[_]>::len))?;
        py.detach(|| {
            out.as_chunks_mut().0.iter_mut().enumerate().try_for_each(|(place, out)| {
                state.row(which.map_or(place, |which| which[place] as usize)).map(|row| write(&row.episode, out))
            })
        })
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

    /// It grows with every change.
    #[getter]
    fn version(&self) -> u64 {
        self.version.load(Relaxed)
    }

    fn reset(&self, py: Python<'_>, which: PyReadonlyArray1<'_, isize>, seed: Option<u64>) -> PyResult<()> {
        let which = which.as_slice()?;
        self.change(py, which, |State { rows, dealer }| {
            if let Some(seed) = seed {
                (dealer.random, dealer.next) = (fastrand::Rng::with_seed(seed), 0);
            }
            for &index in which {
                let row = &mut rows[index as usize];
                dealer.deal(&mut row.episode);
                (row.rewards, row.terminated) = ([0.0; 2], false);
            }
        })
    }

    fn step(
        &self,
        py: Python<'_>,
        which: PyReadonlyArray1<'_, isize>,
        actions: PyReadonlyArray1<'_, u16>,
        auto_reset: bool,
    ) -> PyResult<()> {
        let (which, actions) = (which.as_slice()?, actions.as_slice()?);
        check_length(actions.len(), which.len())?;
        self.change(py, which, |State { rows, dealer }| {
            for (&index, &action) in which.iter().zip(actions) {
                let row = &mut rows[index as usize];
                (row.rewards, row.terminated) = (row.episode.step(action), row.episode.is_over);
                if auto_reset && row.terminated {
                    dealer.deal(&mut row.episode);
                }
            }
        })
    }

    /// All are copied before any is replaced. So the source may be this batch, and no thread holds two locks.
    fn assign(
        &self,
        py: Python<'_>,
        which: PyReadonlyArray1<'_, isize>,
        source: &Self,
        source_which: PyReadonlyArray1<'_, isize>,
    ) -> PyResult<()> {
        let (which, copies) = (which.as_slice()?, source.copies(py, source_which.as_slice()?)?);
        check_length(copies.len(), which.len())?;
        self.change(py, which, |state| {
            which.iter().zip(copies).for_each(|(&index, row)| state.rows[index as usize] = row)
        })
    }

    fn write_observations(
        &self,
        out: PyReadwriteArray1<'_, f32>,
        which: Option<PyReadonlyArray1<'_, isize>>,
        player: Option<u8>,
    ) -> PyResult<()> {
        self.write(out, which, |episode, out| episode.write_observation(player, out))
    }

    fn write_masks(
        &self,
        out: PyReadwriteArray1<'_, bool>,
        which: Option<PyReadonlyArray1<'_, isize>>,
    ) -> PyResult<()> {
        self.write(out, which, Episode::write_mask)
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

    /// A batch with the openings of this one. Its game `i` is game `which[i]` of `batches[sources[i]]`.
    fn gather(
        &self,
        py: Python<'_>,
        batches: Vec<Bound<'_, Self>>,
        sources: PyReadonlyArray1<'_, isize>,
        which: PyReadonlyArray1<'_, isize>,
    ) -> PyResult<Self> {
        let (sources, which) = (sources.as_slice()?, which.as_slice()?);
        check_length(sources.len(), which.len())?;
        let mut places = list_for(which.len())?;
        places.extend(0..which.len());
        places.sort_unstable_by_key(|&place| sources[place]);
        let mut rows = list_for(which.len())?;
        rows.resize_with(which.len(), || None);
        for run in places.chunk_by(|&one, &next| sources[one] == sources[next]) {
            let batch = batches.get(sources[run[0]] as usize).ok_or_else(|| refusal("there is no such batch"))?;
            let copies = batch.get().state.lock(py)?.copies(run.iter().map(|&place| which[place] as usize))?;
            run.iter().zip(copies).for_each(|(&place, row)| rows[place] = Some(row));
        }
        let rows = rows.into_iter().map(|row| row.expect("every place has a source")).collect();
        Ok(Self::of(rows, self.state.lock(py)?.dealer.clone()))
    }

    fn select(&self, py: Python<'_>, which: PyReadonlyArray1<'_, isize>) -> PyResult<Self> {
        let rows = self.copies(py, which.as_slice()?)?;
        Ok(Self::of(rows, self.state.lock(py)?.dealer.clone()))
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
