//! The main search as a player: what it keeps between moves, and how its threads are run.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::endgame::Endgames;
use super::smp::Rounds;
use super::tt::{NotEnoughMemory, TranspositionTable};
use super::types::MAX_PLY;
use super::worker::{Shared, ThreadData, Worker};
use crate::chess::{Board, Rules, with_rules};
use crate::engine::eval::{Evaluator, Handcrafted, Network, NnueEvaluator};
use crate::engine::host::{Pool, PoolError};
use crate::engine::player::{Choice, Player, Report, Request};
use crate::engine::tablebase::Tablebases;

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
    /// For 5x5. Without it, and on the other boards, the evaluation is the hand-written one.
    network: Option<Arc<Network>>,
    tables: Option<Tablebases>,
    has_searched: bool,
}

impl Searcher {
    pub fn new(board: Board) -> Self {
        Self::with_hash_size(board, DEFAULT_HASH_MEGABYTES)
    }

    pub fn with_hash_size(board: Board, megabytes: usize) -> Self {
        let tt = TranspositionTable::new(megabytes << 20);
        let (network, tables) = (Some(Network::embedded()), Some(Tablebases::built_in()));
        Self {
            board,
            tt,
            threads: vec![ThreadData::new()],
            helpers: None,
            rounds: Rounds::new(),
            network,
            tables,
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

    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.network = network;
        self.new_game();
    }

    pub fn set_tables(&mut self, tables: Option<Tablebases>) {
        self.tables = tables;
    }

    fn run<R: Rules, E: Evaluator<R>>(
        &mut self,
        new_evaluator: impl Fn() -> E + Sync,
        request: &Request,
        report: &mut dyn FnMut(Report),
    ) -> Choice {
        let endgames = Endgames::new::<R>(self.tables.as_ref());
        let shared = &Shared::new(*request, self.tt.for_new_search(), endgames, &self.rounds, self.helpers.is_some());
        let (main, helpers) = self.threads.split_first_mut().expect("there is a main thread");
        let mut lead = || Worker::new(shared, main, new_evaluator()).lead(report);
        let Some(pool) = &self.helpers else { return lead() };
        let help = &|data: &mut ThreadData| {
            if !shared.is_over(0) {
                Worker::new(shared, data, new_evaluator()).help();
            }
        };
        pool.scope(|scope| {
            // Waking many more threads than there are cores can take all the time that there is.
            for data in helpers.iter_mut().take_while(|_| !shared.is_over(0)) {
                scope.spawn(move |_| help(data));
            }
            let choice = lead();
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
        Some(match self.network.clone().filter(|_| board == Board::Five) {
            Some(network) => self.run(|| NnueEvaluator::new(&network, MAX_PLY), request, report),
            None => with_rules!(board, R => self.run::<R, _>(|| Handcrafted, request, report)),
        })
    }

    fn new_game(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.tt.clear_marked();
            self.threads.iter_mut().for_each(|data| data.clear(self.board));
        }
    }
}
