//! The solver: proofs that a position is won, drawn or lost, with the search as their guide and the tables
//! as their leaves. `docs/internals/proofs.md` gives the method.
//!
//! `schedule` decides what to attempt. `win` proves a win, and `proved` keeps it. `draw` chooses the moves of a side
//! that must not lose, and `graph` keeps them. Both end many lines with `short_mates`. `split` leaves most of a proof
//! to jobs, whose results come back in a `library`.

mod checkpoint;
mod draw;
mod graph;
mod leaf;
mod library;
mod proved;
mod schedule;
mod short_mates;
mod split;
#[cfg(test)]
mod tests;
mod win;

use std::sync::Arc;
use std::time::Duration;

pub use checkpoint::Checkpoint;
use draw::WorkCache;
use graph::Graph;
use leaf::Leaves;
pub use library::Library;
use proved::Wins;
pub use split::{Job, Split};

use super::file::{self, MAX_RECORDS};
use crate::chess::{Color, Game};
use crate::engine::host::{Host, Pool, SystemHost, memory};
use crate::engine::search::Searcher;
use crate::tablebase::Tablebases;

const LEAST_MEGABYTES: u32 = 16;
/// For each thread. Nearly all searches are short.
const MOST_HASH_MEGABYTES: u32 = 8;
/// Every block of every five-man table.
const FIVE_MAN_MEGABYTES: u32 = 176;

/// Why the solver could not start or go on. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SolverError(String);

/// How far a proof has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverProgress {
    /// The positions that it has proved won, or is proving so.
    pub won: usize,
    /// The positions in the two strategies of a draw.
    pub held: usize,
    /// How many of those still need a move. A draw is proved when none does.
    pub open: usize,
}

/// Proves the value of a position on a board of up to 25 squares. It keeps its work between runs.
///
/// This proves that a blocked pawn ending is a draw, a second at a time, and has the proof checked:
///
/// ```
/// # use pentachess::*;
/// let (game, tables) = (Game::from_fen(Variant::Gardner, "k4/p1p2/P1P2/5/K4 w")?, Tablebases::built_in());
/// let (threads, megabytes) = (1, 64);
/// let mut solver = Solver::new(&game, &tables, threads, megabytes)?;
/// let certificate = loop {
///     match solver.run(Some(std::time::Duration::from_secs(1)), |_| {})? {
///         Some(certificate) => break certificate,
///         None => println!("{} positions still need a move", solver.progress().open),
///     }
/// };
/// assert_eq!(certificate.check(&tables)?.value(), GameValue::Draw);
/// # Ok::<(), Error>(())
/// ```
pub struct Solver {
    game: Game,
    /// For a job: the side of which it asks only whether it wins.
    attacker: Option<Color>,
    leaves: Leaves,
    host: Arc<dyn Host>,
    pool: Pool,
    /// One for each thread.
    guides: Vec<Searcher>,
    bytes_for_positions: usize,
    wins: Wins,
    /// By the side that must not lose.
    holds: [Graph; 2],
    work_cache: WorkCache,
    /// The time for the next round of attempts.
    round: Duration,
    /// How often an attempt to win has failed.
    failed_wins: u32,
}

impl Solver {
    /// A solver for the last position of a game, with its halfmove clock and without its history. It takes about
    /// `megabytes` of memory at most, which must be 16 or more.
    pub fn new(game: &Game, tables: &Tablebases, threads: usize, megabytes: u32) -> Result<Self, SolverError> {
        Self::with_host(game, tables, threads, megabytes, Arc::new(SystemHost))
    }

    /// The same, on the clock of a host, which may also interrupt a run.
    pub fn with_host(
        game: &Game,
        tables: &Tablebases,
        threads: usize,
        megabytes: u32,
        host: Arc<dyn Host>,
    ) -> Result<Self, SolverError> {
        Self::with_library(game, tables, Library::default(), threads, megabytes, host)
    }

    /// The same for a proof that may rest on other certificates. Their memory is not part of `megabytes`.
    pub(crate) fn with_library(
        game: &Game,
        tables: &Tablebases,
        library: Library,
        threads: usize,
        megabytes: u32,
        host: Arc<dyn Host>,
    ) -> Result<Self, SolverError> {
        let (root, board) = (game.position(), game.variant().board());
        if let Some(obstacle) = file::obstacle(board) {
            return Err(SolverError(format!("the solver cannot take {}: {obstacle}", game.variant())));
        }
        let least = LEAST_MEGABYTES.max(8 * threads.min(1 << 16) as u32);
        if megabytes < least {
            return Err(SolverError(format!("the solver needs {least} MiB of memory or more, not {megabytes}")));
        }
        let pool = Pool::start(threads).map_err(|error| SolverError(error.to_string()))?;
        // Past what is free, the system would end the process before the work was saved.
        let megabytes = memory::available_megabytes().map_or(megabytes, |free| megabytes.min(free as u32).max(least));
        let cache = if tables.max_men(board) > 5 { megabytes / 4 } else { FIVE_MAN_MEGABYTES.min(megabytes / 4) };
        let hash = (megabytes / 16 / pool.threads() as u32).clamp(1, MOST_HASH_MEGABYTES);
        let tables = tables.clone().with_cache_size(cache);
        let guide = |_| {
            let mut searcher = Searcher::with_hash_size(board, hash as usize);
            searcher.set_tables(Some(tables.clone()));
            searcher
        };
        let guides = (0..pool.threads()).map(guide).collect();
        let leaves = Leaves { tables, library };
        let hold = |side| Graph::new(root, side, &leaves);
        Ok(Self {
            game: Game::from_position(game.variant(), *root),
            attacker: None,
            guides,
            bytes_for_positions: ((megabytes - cache - WorkCache::MEGABYTES - (hash + 2) * pool.threads() as u32)
                as usize)
                << 20,
            wins: Wins::new(),
            holds: Color::ALL.map(hold),
            work_cache: WorkCache::new(),
            round: schedule::FIRST_ROUND,
            failed_wins: 0,
            leaves,
            host,
            pool,
        })
    }

    /// What guides it. The proof does not rest on them.
    #[cfg(feature = "cli")]
    pub(crate) fn set_networks(&mut self, networks: &crate::engine::eval::Networks) {
        self.guides.iter_mut().for_each(|guide| guide.set_networks(networks.clone()));
    }

    /// How far it has come.
    pub fn progress(&self) -> SolverProgress {
        let sum = |count: fn(&Graph) -> usize| self.holds.iter().map(count).sum();
        SolverProgress { won: self.wins.len(), held: sum(Graph::live), open: sum(Graph::open) }
    }

    /// An ending that has a third of a draw's open positions or more, which its table would settle.
    #[cfg(feature = "cli")]
    pub(crate) fn stuck_ending(&self) -> Option<crate::tablebase::Ending> {
        let open = self.holds.iter().flat_map(|graph| graph.frontier().map(|number| graph.position(number)));
        let mut counts = std::collections::BTreeMap::new();
        for ending in open.filter_map(|position| crate::tablebase::Ending::of(&position)) {
            *counts.entry(ending).or_insert(0) += 1;
        }
        let (ending, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        (3 * count >= self.progress().open).then_some(ending)
    }

    fn is_full(&self) -> bool {
        let (won, held) = (self.wins.len(), self.holds.iter().map(Graph::len).sum::<usize>());
        // A run looks only now and then, and all that it has must still fit a file.
        won + held > MAX_RECORDS / 16 * 15
            || won * Wins::BYTES_PER_POSITION + held * Graph::BYTES_PER_POSITION > self.bytes_for_positions
    }
}
