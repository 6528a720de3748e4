//! The main search as a player: what it keeps between moves, and how its threads are run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::MAX_PLY;
use super::endgame::Endgames;
use super::hash_table::{HashMemory, NotEnoughMemory};
use super::worker::{Shared, ThreadMemory, Worker};
use crate::chess::{Board, Rules, with_rules};
use crate::eval::{Evaluator, Handcrafted, Network, NetworkEvaluator};
use crate::player::{Choice, Player, Report, Request};
use crate::tablebase::Tablebases;

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
/// Enough for the longest line several times over.
pub const THREAD_STACK_BYTES: usize = 8 << 20;

pub struct Searcher {
    /// The board to which the table and histories apply.
    board: Board,
    hash: HashMemory,
    threads: Vec<ThreadMemory>,
    /// For 5x5. Without it, and on the other boards, the evaluation is the hand-written one.
    network: Option<Arc<Network>>,
    tables: Option<Tablebases>,
    has_searched: bool,
}

impl Searcher {
    pub fn new(board: Board) -> Self {
        let hash = HashMemory::new(DEFAULT_HASH_MEGABYTES << 20);
        let (network, tables) = (Some(Network::embedded()), Some(Tablebases::built_in()));
        Self { board, hash, threads: vec![ThreadMemory::new()], network, tables, has_searched: false }
    }

    /// Replaces the hash table with an empty one, or keeps it if the memory cannot be had.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<(), NotEnoughMemory> {
        self.hash.resize(megabytes)
    }

    pub fn set_threads(&mut self, count: usize) {
        self.threads.resize_with(count.max(1), ThreadMemory::new);
    }

    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.network = network;
        self.new_game();
    }

    pub fn set_tables(&mut self, tables: Option<Tablebases>) {
        self.tables = tables;
    }

    fn run<R: Rules>(
        &mut self,
        evaluator: impl Evaluator<R>,
        request: &Request,
        report: &mut dyn FnMut(Report),
    ) -> Choice {
        let shared = &Shared {
            request: *request,
            hash: self.hash.for_new_search(),
            endgames: Endgames::new::<R>(self.tables.as_ref()),
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
        };
        let (main, helpers) = self.threads.split_first_mut().expect("there is a main thread");
        thread::scope(|scope| {
            for memory in helpers.iter_mut().take_while(|_| !request.must_stop(0)) {
                let evaluator = evaluator.clone();
                let helper = move || Worker::new(shared, memory, evaluator).help();
                if let Err(error) = thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, helper) {
                    report(Report::Problem(format!("not every search thread could be started: {error}")));
                    break;
                }
            }
            let choice = Worker::new(shared, main, evaluator).lead(report);
            shared.finished.store(true, Relaxed);
            choice
        })
    }
}

impl Player for Searcher {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
        let board = request.game.position().board();
        if std::mem::replace(&mut self.board, board) != board {
            self.new_game();
        }
        self.has_searched = true;
        match self.network.clone().filter(|_| board == Board::Five) {
            Some(network) => self.run(NetworkEvaluator::new(&network, MAX_PLY), request, report),
            None => with_rules!(board, R => self.run::<R>(Handcrafted, request, report)),
        }
    }

    fn new_game(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.hash.clear();
            self.threads.iter_mut().for_each(ThreadMemory::clear);
        }
    }
}
