//! One search thread's state, and its steps down the tree.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::history::{Corrections, History, OrderingContext, PieceTo};
use super::smp::{Rounds, SmpThread};
use super::table_probe::TableProber;
use super::tt::{NEAR_TT_BYTES, TieredTt, TranspositionTable, TtView};
use super::types::{MAX_PLY, Pv, Searched};
use crate::chess::{Board, Move, PositionOn, Rules, SCRAMBLER, Square};
use crate::engine::eval::{Depth, Evaluator, Network, Value, endgame, ply_limit, value};
use crate::engine::player::{Aborted, Progress, Request};
use crate::engine::tuning;

/// The nodes between two looks at the clock: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// Fewer nodes fill no thousandth of even the smallest table, and sampling it would slow so short a search.
const LEAST_NODES_FOR_HASHFULL: u64 = 2000;
/// In 1/1024.
const MOST_FADE: Value = 900;
const MOST_IDLE_PLIES: u32 = 100;

/// Near a limit of plies, a position is worth something else at each ply.
#[inline(always)]
pub fn tt_key<R: Rules>(position: &PositionOn<R>) -> u64 {
    let nearness = position.plies_before_limit().map_or(0, |plies| ply_limit::HORIZON.saturating_sub(plies));
    position.key() ^ u64::from(nearness).wrapping_mul(SCRAMBLER)
}

/// Under a shorter rule than the fifty-move one, the evaluation fades faster. Where material is counted in the end and
/// no rule draws, the side that leads loses nothing by waiting.
fn fade_on(board: Board) -> Value {
    match board.rules().no_progress_plies {
        None if board.counts_material() => 0,
        _ => {
            tuning::fifty_move_fade() * MOST_IDLE_PLIES as Value / board.halfmove_limit().min(MOST_IDLE_PLIES) as Value
        }
    }
}

/// What the threads of one search have in common.
pub struct Shared<'a> {
    pub request: Request<'a>,
    pub tt: TtView<'a>,
    pub prober: TableProber<'a>,
    pub rounds: &'a Rounds,
    pub has_helpers: bool,
    /// Set by the main thread when it has its move.
    pub finished: AtomicBool,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(
        request: Request<'a>,
        tt: TtView<'a>,
        prober: TableProber<'a>,
        rounds: &'a Rounds,
        has_helpers: bool,
    ) -> Self {
        let (finished, nodes, table_hits) = Default::default();
        Self { request, tt, prober, rounds, has_helpers, finished, nodes, table_hits }
    }

    /// Whether all threads must stop, when they have visited `nodes` between them.
    pub fn is_over(&self, nodes: u64) -> bool {
        self.finished.load(Relaxed) || self.request.must_stop(nodes)
    }
}

/// What one thread keeps between searches.
pub struct ThreadData {
    history: Box<History>,
    corrections: Box<Corrections>,
    near_tt: TranspositionTable,
}

impl ThreadData {
    pub fn new() -> Self {
        Self {
            history: History::new(),
            corrections: bytemuck::zeroed_box(),
            near_tt: TranspositionTable::new(NEAR_TT_BYTES),
        }
    }

    pub fn clear(&mut self, board: Board) {
        self.history.clear(board);
        bytemuck::write_zeroes(&mut *self.corrections);
        self.near_tt.clear();
    }
}

/// What is known about one ply of the line being searched.
#[derive(Clone, Copy, Default)]
pub struct StackEntry {
    /// The moves one and two plies earlier.
    pub earlier: [PieceTo; 2],
    /// None in check.
    pub evaluation: Option<Value>,
    /// The move left out while the others are tested against it.
    pub excluded: Option<Move>,
    pub killer: Option<Move>,
    /// Where the last move took a man.
    pub capture: Option<Square>,
}

pub struct Worker<'a, R> {
    pub shared: &'a Shared<'a>,
    pub smp: SmpThread<'a>,
    pub tt: TieredTt<'a>,
    pub prober: TableProber<'a>,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    evaluator: Evaluator<'a>,
    pub stack: [StackEntry; MAX_PLY + 1],
    /// The best line found from each ply.
    pub pvs: Vec<Pv>,
    /// The keys of the game's recent positions, and from `root_index` on those of the line.
    keys: Vec<u64>,
    root_index: usize,
    /// What the evaluation loses with each ply on the halfmove clock, in 1/1024.
    pub fade: Value,
    pub root_depth: Depth,
    pub selective_depth: usize,
    /// Set if the first iteration, which is never aborted, is overdue.
    pub must_hurry: bool,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    unpublished_table_hits: u64,
    rules: PhantomData<R>,
}

impl<'a, R: Rules> Worker<'a, R> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, network: Option<&'a Network>) -> Self {
        let game = shared.request.game;
        let mut keys = game.continuation().repeatable_keys().to_vec();
        let root_index = keys.len();
        keys.resize(root_index + MAX_PLY + 1, game.position().key());
        Self {
            shared,
            smp: SmpThread::new(shared.rounds),
            tt: TieredTt::new(data.near_tt.for_new_search(), shared.tt),
            prober: shared.prober,
            history: &mut data.history,
            corrections: &mut data.corrections,
            evaluator: Evaluator::new(network, &game.position().on::<R>()),
            stack: [StackEntry::default(); MAX_PLY + 1],
            pvs: (0..=MAX_PLY).map(|_| Pv::new()).collect(),
            keys,
            root_index,
            fade: fade_on(game.position().board()),
            root_depth: 0,
            selective_depth: 0,
            must_hurry: false,
            nodes: 0,
            published_nodes: 0,
            next_poll: POLL_INTERVAL,
            unpublished_table_hits: 0,
            rules: PhantomData,
        }
    }

    /// Makes another position the root, in a game that has no history.
    pub fn move_root(&mut self, root: &PositionOn<R>) {
        self.evaluator.move_root(root);
        self.keys[self.root_index] = root.key();
    }

    /// Steps down from `position`, at `ply`, by making a legal move on its copy `next`, which will be
    /// searched to about `next_depth`.
    #[inline(always)]
    pub fn play(
        &mut self,
        position: &PositionOn<R>,
        ply: usize,
        mv: Move,
        next: &mut PositionOn<R>,
        next_depth: Depth,
    ) {
        position.make_on_copy(mv, next);
        self.tt.prefetch(tt_key(next), next_depth);
        self.evaluator.follow(ply, position, mv);
        self.stack[ply + 1].capture = position.occupied().contains(mv.to()).then_some(mv.to());
        self.step_down(ply, next, PieceTo::of(position, mv));
    }

    /// Steps down by passing the turn.
    #[inline(always)]
    pub fn play_null_move(&mut self, position: &PositionOn<R>, ply: usize) -> PositionOn<R> {
        let next = position.after_null_move();
        self.evaluator.follow_null_move(ply);
        self.stack[ply + 1].capture = None;
        self.step_down(ply, &next, PieceTo::NONE);
        next
    }

    #[inline(always)]
    fn step_down(&mut self, ply: usize, next: &PositionOn<R>, played: PieceTo) {
        self.nodes += 1;
        self.keys[self.root_index + ply + 1] = next.key();
        self.stack[ply + 1].earlier = [played, self.stack[ply].earlier[0]];
        // The evaluation fills the time that the TT entry takes to arrive from memory.
        self.note_evaluation(next, ply + 1);
    }

    #[inline(always)]
    pub fn ordering_context(&self, position: &PositionOn<R>, ply: usize) -> OrderingContext {
        let StackEntry { earlier, killer, .. } = self.stack[ply];
        OrderingContext { threats: position.threats(), earlier, killer }
    }

    /// The evaluation, corrected on the larger boards by history and knowledge. It fades as the fifty-move rule draws
    /// near, and gives way to the count of material before a limit of plies.
    #[inline(always)]
    pub fn evaluate(&self, position: &PositionOn<R>, ply: usize) -> Value {
        let board = position.board();
        let idle_plies = position.halfmove_clock().min(board.halfmove_limit().min(MOST_IDLE_PLIES)) as Value;
        let raw = self.evaluator.evaluate(ply, position);
        let raw = if board.is_large() { endgame::adjust(position, raw + self.corrections.of(position)) } else { raw };
        let faded = raw - raw * (idle_plies * self.fade).min(MOST_FADE) / 1024;
        ply_limit::adjust(position, faded).clamp(-value::MAX_EVALUATION, value::MAX_EVALUATION)
    }

    #[inline(always)]
    pub fn note_evaluation(&mut self, position: &PositionOn<R>, ply: usize) {
        self.stack[ply].evaluation = if position.in_check() { None } else { Some(self.evaluate(position, ply)) };
    }

    /// What every node does first. It has a value already if the game or the line ends here, or a table has it.
    #[inline(always)]
    pub fn enter_node<const PV: bool>(
        &mut self,
        position: &PositionOn<R>,
        depth: Depth,
        ply: usize,
    ) -> Searched<Option<Value>> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        if PV {
            self.pvs[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        Ok(if let Some(outcome) = position.outcome_before_moves() {
            Some(value::of_outcome(outcome, position, ply))
        } else if self.is_repetition(position, ply) {
            Some(value::DRAW)
        } else if position.plies_before_limit() == Some(1) {
            Some(ply_limit::value_of_last_ply(position, ply))
        } else if ply >= MAX_PLY {
            Some(self.evaluator.evaluate(ply, position))
        } else {
            self.prober.probe(position, depth, ply, self.nodes).inspect(|_| self.unpublished_table_hits += 1)
        })
    }

    /// One repetition inside the search counts, as it could be played again. Those before it count as the rules say.
    #[inline(always)]
    fn is_repetition(&self, position: &PositionOn<R>, ply: usize) -> bool {
        let (board, mut seen, mut distance) = (position.board(), 1, 4);
        let reversible_plies = (self.root_index + ply).min(position.halfmove_clock() as usize);
        while distance <= reversible_plies {
            if self.keys[self.root_index + ply - distance] == position.key() {
                seen += 1;
                let still_needed = board.rules().repetitions.map(|limit| usize::from(limit).saturating_sub(seen));
                // Going round for ever is a draw too, unless material is counted at a limit that comes first.
                let can_repeat_enough = || {
                    let plies_left = position.plies_before_limit().unwrap_or_default() as usize;
                    !board.counts_material() || still_needed.is_some_and(|rounds| rounds * distance < plies_left)
                };
                if still_needed == Some(0) || distance < ply && can_repeat_enough() {
                    return true;
                }
            }
            distance += 2;
        }
        false
    }

    /// Makes the best line from `ply` be `best` and then the best line from the next ply.
    pub fn extend_pv(&mut self, ply: usize, best: Move) {
        let [line, rest] = self.pvs.get_disjoint_mut([ply, ply + 1]).expect("both plies are in range");
        line.clear();
        line.push(best);
        line.extend(rest.iter().copied());
    }

    /// Publishes this thread's counts, and aborts if the search must end.
    #[cold]
    pub fn poll(&mut self) -> Searched<()> {
        let all_nodes = self.publish_counts();
        let nodes_left = self.shared.request.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(all_nodes));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        if self.shared.is_over(all_nodes) {
            if self.root_depth > 1 {
                return Err(Aborted);
            }
            self.must_hurry = true;
        }
        Ok(())
    }

    /// Returns the nodes of all threads.
    pub fn publish_counts(&mut self) -> u64 {
        let new_nodes = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.table_hits.fetch_add(std::mem::take(&mut self.unpublished_table_hits), Relaxed);
        self.shared.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    pub fn progress(&mut self) -> Progress {
        let nodes = self.publish_counts();
        Progress {
            nodes,
            time: self.shared.request.control.elapsed(),
            hashfull: if nodes < LEAST_NODES_FOR_HASHFULL { 0 } else { self.tt.shared.hashfull() },
            table_hits: self.shared.table_hits.load(Relaxed),
        }
    }
}
