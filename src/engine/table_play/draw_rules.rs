//! Whether a mate from the tables survives the fifty-move rule and threefold repetition.
//!
//! The tables know neither rule, and nearly always neither can interfere. Where one can, a search
//! settles it. The tables keep that search small: the winner tries only moves that win quickly
//! enough, and a line ends as soon as its mate is out of both rules' reach.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use crate::chess::PieceKind::Pawn;
use crate::chess::{AnyBoard, Move, Position, SCRAMBLER};
use crate::engine::player::{Progress, Request};
use crate::tablebase::{TableValue, Tablebases};

/// As a number of plies: however many it takes.
pub const ANY_LENGTH: u32 = u16::MAX as u32;

/// Where the clock allows more plies than this, or never draws, a search looks no further. A table's mates are shorter.
const LONGEST_DETOUR: u32 = 300;

/// The search ran out of time or nodes, or needed a table that is missing.
#[derive(Debug)]
pub struct Unfinished;

/// A move and where it leads.
#[derive(Clone, Copy)]
pub struct TableStep {
    pub played: Move,
    pub position: Position,
    /// For the side that is then to move.
    pub value: TableValue,
}

pub struct DrawRules<'a> {
    tables: &'a Tablebases,
    memo: &'a mut Memo,
    request: &'a Request<'a>,
    /// Positions that have stood twice, and so draw if they come again. Those that stood once do no
    /// harm, as the shortest way to mate passes no position twice.
    third_visits: Vec<u64>,
    /// The shortest mate among those positions. No shorter one can pass through them.
    shortest_spoiled: u32,
    /// Keeps apart the findings for other boards and other histories.
    salt: u64,
    pub nodes: u64,
    probes: u64,
    node_limit: u64,
    deadline: Duration,
}

impl<'a> DrawRules<'a> {
    pub fn new(tables: &'a Tablebases, memo: &'a mut Memo, request: &'a Request<'a>) -> Self {
        let game = request.game;
        let third_visits = game.keys_about_to_draw();
        let shortest_spoiled = if third_visits.is_empty() {
            ANY_LENGTH
        } else {
            let repeated = game.replay().filter(|(position, _)| third_visits.binary_search(&position.key()).is_ok());
            let plies = |(position, _)| tables.probe(&position).map_or(Some(0), TableValue::plies);
            repeated.filter_map(plies).min().unwrap_or(ANY_LENGTH)
        };
        let board = rustc_hash::FxBuildHasher.hash_one(game.position().board());
        let salt = third_visits.iter().fold(board, |salt, key| (salt ^ key).wrapping_mul(SCRAMBLER));
        let (nodes, probes, node_limit, deadline) = Default::default();
        Self { tables, memo, request, third_visits, shortest_spoiled, salt, nodes, probes, node_limit, deadline }
    }

    /// Lets the search visit `nodes` more, until the move's clock shows `deadline`. A request's limit of nodes does not
    /// apply: these nodes are part of looking the position up, and to cut them short would give a wrong value.
    pub fn allow(&mut self, nodes: u64, deadline: Duration) {
        self.node_limit = self.nodes + nodes;
        self.deadline = deadline;
    }

    pub fn is_past_deadline(&self) -> bool {
        self.request.control.clock_time().is_some_and(|spent| spent >= self.deadline)
    }

    pub fn progress(&self) -> Progress {
        let time = self.request.control.elapsed();
        Progress { nodes: 1, time, hashfull: 0, table_hits: self.probes }
    }

    pub fn is_third_visit(&self, position: &Position) -> bool {
        self.third_visits.binary_search(&position.key()).is_ok()
    }

    pub fn step(&mut self, position: &Position, played: Move) -> Result<TableStep, Unfinished> {
        let position = position.after(played);
        let value = self.tables.probe(&position).ok_or(Unfinished)?;
        self.probes += 1;
        Ok(TableStep { played, position, value })
    }

    /// Every safe move, the most promising first: the winner wants to reset the clock, the loser does not.
    pub fn steps(&mut self, position: &Position) -> Result<Vec<TableStep>, Unfinished> {
        let moves = position.on::<AnyBoard>().safe_moves();
        let mut steps = Vec::with_capacity(moves.len());
        for played in moves {
            steps.push(self.step(position, played)?);
        }
        steps.sort_by_key(|step| {
            let resets_clock = step.position.halfmove_clock() == 0;
            let (outcome, suits_mover) = match step.value {
                TableValue::Loss(_) => (2, resets_clock),
                TableValue::Draw => (1, resets_clock),
                TableValue::Win(_) => (0, !resets_clock),
            };
            Reverse((outcome, suits_mover, step.value.before_move()))
        });
        Ok(steps)
    }

    /// Whether the side that the tables favour after `step` can force mate in at most `limit` plies.
    /// The plies returned are enough, but need not be the fewest.
    pub fn mate_within(&mut self, step: &TableStep, limit: u32) -> Result<MateLength, Unfinished> {
        let TableStep { position, value, .. } = step;
        let limit = if position.board().halfmove_limit() > LONGEST_DETOUR { limit.min(LONGEST_DETOUR) } else { limit };
        let Some(plies) = value.plies().filter(|&plies| plies <= limit) else { return Ok(None) };
        let on_clock = position.plies_before_draw().min(ANY_LENGTH);
        let escapes = *value < TableValue::Draw && position.on::<AnyBoard>().escapes_capture_by_the_clock();
        if plies > 0 && on_clock == 0 || escapes || self.is_third_visit(position) {
            return Ok(None);
        }
        if plies == 0 || value.is_safe_in(position) && !self.may_repeat(position, plies) {
            return Ok(Some(plies));
        }
        let (key, room) = (self.memo_key(position), Room { on_clock: on_clock as u16, plies: limit as u16 });
        if let Some(finding) = self.memo.recall(key, room) {
            return Ok(finding);
        }
        let finding = self.search(step, if limit == ANY_LENGTH { limit } else { limit - 1 })?.map(|plies| plies + 1);
        self.memo.record(key, room, finding);
        Ok(finding)
    }

    /// Mirror images share their findings, unless the game's history tells them apart.
    fn memo_key(&self, position: &Position) -> u64 {
        let shared = if self.third_visits.is_empty() { self.tables.entry_key(position) } else { None };
        shared.unwrap_or(position.key() ^ self.salt)
    }

    /// Whether a mate in `plies` from `position` might pass through a third visit.
    fn may_repeat(&self, position: &Position, plies: u32) -> bool {
        let irreversible = |position: &Position| (position.occupied().len(), position.of_kind(Pawn));
        plies > self.shortest_spoiled && irreversible(position) == irreversible(self.request.game.position())
    }

    /// The winner needs one move after which mate comes within `limit`; the loser must have no other.
    fn search(&mut self, from: &TableStep, limit: u32) -> Result<MateLength, Unfinished> {
        if self.nodes >= self.node_limit || self.request.control.is_stopped() || self.is_past_deadline() {
            return Err(Unfinished);
        }
        self.nodes += 1;
        let steps = self.steps(&from.position)?;
        if from.value > TableValue::Draw {
            for step in steps.iter().filter(|step| step.value < TableValue::Draw) {
                if let Some(plies) = self.mate_within(step, limit)? {
                    return Ok(Some(plies));
                }
            }
            return Ok(None);
        }
        let mut longest = 0;
        for step in &steps {
            let Some(plies) = self.mate_within(step, limit)? else { return Ok(None) };
            longest = longest.max(plies);
        }
        Ok(Some(longest))
    }
}

/// 4 MiB, of which only the pages in use take memory.
const SLOTS: usize = 1 << 18;

/// The room that a mate has.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Room {
    /// Plies before the fifty-move rule draws, unless the clock is reset.
    pub on_clock: u16,
    /// Plies in all.
    pub plies: u16,
}

impl Room {
    fn holds(self, other: Self) -> bool {
        self.on_clock >= other.on_clock && self.plies >= other.plies
    }
}

/// A room of no plies stands for nothing known.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MemoSlot {
    key: u64,
    enough: Room,
    too_little: Room,
}

/// Whether a mate fits into a room, and if so in how many plies.
pub type MateLength = Option<u32>;

#[derive(Default)]
pub struct Memo {
    /// Plain numbers, because the system hands out zeroed memory without touching it.
    slots: Vec<[u64; 2]>,
}

impl Memo {
    pub fn recall(&self, key: u64, room: Room) -> Option<MateLength> {
        let slot: MemoSlot = bytemuck::cast(*self.slots.get(place(key))?);
        if slot.key != key {
            None
        } else if slot.enough.plies > 0 && room.holds(slot.enough) {
            Some(Some(slot.enough.plies.into()))
        } else {
            slot.too_little.holds(room).then_some(None)
        }
    }

    pub fn record(&mut self, key: u64, room: Room, finding: MateLength) {
        if self.slots.is_empty() {
            self.slots = vec![[0; 2]; SLOTS];
        }
        let slot: &mut MemoSlot = bytemuck::cast_mut(&mut self.slots[place(key)]);
        if slot.key != key {
            *slot = MemoSlot { key, ..MemoSlot::zeroed() };
        }
        match finding {
            Some(plies) => slot.enough = Room { plies: plies as u16, ..room },
            None => slot.too_little = room,
        }
    }
}

fn place(key: u64) -> usize {
    (key.wrapping_mul(SCRAMBLER) >> (u64::BITS - SLOTS.ilog2())) as usize
}
