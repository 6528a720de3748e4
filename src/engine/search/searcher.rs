//! The main search as a player: what it keeps between moves, and how its threads are run.

use std::sync::atomic::Ordering::Relaxed;

use super::guide::Guide;
use super::smp::Rounds;
use super::table_probe::TableProber;
use super::tt::{NotEnoughMemory, TranspositionTable};
use super::worker::{Shared, ThreadData, Worker};
use crate::chess::{Board, Rules, with_rules};
use crate::engine::eval::Networks;
use crate::engine::host::{Pool, PoolError};
use crate::engine::player::{Choice, Player, Report, Request, king_capture};
use crate::tablebase::Tablebases;

pub const DEFAULT_HASH_MEGABYTES: usize = 16;

pub struct Searcher {
    /// The board to which the table and histories apply.
    board: Board,
    tt: TranspositionTable,
    /// The main thread's first.
    threads: Vec<ThreadData>,
    /// They sleep between searches: a new thread can wait for a core for longer than a fast move lasts.
    helpers: Option<Pool>,
    rounds: Rounds,
    networks: Networks,
    tables: Option<Tablebases>,
    has_searched: bool,
}

impl Searcher {
    pub fn new(board: Board) -> Self {
        Self::with_hash_size(board, DEFAULT_HASH_MEGABYTES)
    }

    pub fn with_hash_size(board: Board, megabytes: usize) -> Self {
        let tt = TranspositionTable::new(megabytes << 20);
        Self {
            board,
            tt,
            threads: vec![ThreadData::new()],
            helpers: None,
            rounds: Rounds::new(),
            networks: Networks::Embedded,
            tables: Some(Tablebases::built_in()),
            has_searched: false,
        }
    }

    /// Replaces the transposition table with an empty one, or keeps it if the memory cannot be had.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<(), NotEnoughMemory> {
        self.tt.resize(megabytes)
    }

    /// Keeps the threads that it has if the new ones cannot be started.
    pub fn set_threads(&mut self, count: usize) -> Result<(), PoolError> {
        if count != self.threads.len() {
            self.helpers = (count > 1).then(|| Pool::start(count - 1)).transpose()?;
            self.threads.resize_with(count.max(1), ThreadData::new);
        }
        Ok(())
    }

    pub fn set_networks(&mut self, networks: Networks) {
        self.networks = networks;
        self.new_game();
    }

    pub fn set_tables(&mut self, tables: Option<Tablebases>) {
        self.tables = tables;
    }

    /// Lends the search to a job of many short searches on the board that it was made for.
    /// They end when the request must stop.
    pub fn as_guide<R: Rules, T>(&mut self, request: &Request, job: impl FnOnce(&mut Guide<R>) -> T) -> T {
        let prober = TableProber::new(self.tables.as_ref(), self.board).with_large_cache();
        let shared = &Shared::new(*request, self.tt.for_new_search(), prober, &self.rounds, false);
        job(&mut Guide::new(Worker::new(shared, &mut self.threads[0], self.networks.for_board(self.board))))
    }

    fn run<R: Rules>(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        let network = self.networks.for_board(self.board);
        let prober = TableProber::new(self.tables.as_ref(), self.board);
        let shared = &Shared::new(*request, self.tt.for_new_search(), prober, &self.rounds, self.helpers.is_some());
        let (main, helpers) = self.threads.split_first_mut().expect("there is a main thread");
        let mut run_main = || Worker::<R>::new(shared, main, network).iterative_deepening(report);
        let Some(pool) = &self.helpers else { return run_main() };
        let help = &|data: &mut ThreadData| {
            if !shared.is_over(0) {
                Worker::<R>::new(shared, data, network).run_helper();
            }
        };
        pool.scope(|scope| {
            // Waking many more threads than there are cores can take all the time that there is.
            for data in helpers.iter_mut().take_while(|_| !shared.is_over(0)) {
                scope.spawn(move |_| help(data));
            }
            let choice = run_main();
            shared.finished.store(true, Relaxed);
            shared.rounds.announce(None);
            choice
        })
    }
}

impl Player for Searcher {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        let board = request.game.position().board();
        if self.board != board {
            self.new_game();
            self.board = board;
        }
        self.has_searched = true;
        king_capture::choose(request, report, |request, report| {
            Some(with_rules!(board, R => self.run::<R>(request, report)))
        })
    }

    fn new_game(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.tt.clear_marked();
            self.threads.iter_mut().for_each(|data| data.clear(self.board));
        }
    }
}
