//! The search that decides whether the attacker mates within a number of moves.

use super::last_move::{has_mate_in_one, is_checkmate};
use super::ordering::{attack_promise, defence_promise};
use super::symmetry::SymmetricKeys;
use super::table::Verdict::{MateWithin, SafeFor};
use super::table::{MAX_DISTANCE, Table, Verdict};
use crate::chess::{Color, Game, Move, Position, PositionOn, Rules};
use crate::player::{Progress, Request};

const NODES_BETWEEN_POLLS: u64 = 256;
const NEVER: Verdict = SafeFor(MAX_DISTANCE);

/// A limit was reached before the answer.
#[derive(Debug)]
pub struct Aborted;

pub struct Search<'a> {
    request: &'a Request<'a>,
    table: &'a mut Table,
    attacker: Color,
    /// The positions that the game has had twice, which draw if they come again. Repetitions within the
    /// search need no watching: a shortest mate never passes through a position twice.
    seen_twice: Vec<u64>,
    symmetric_keys: Option<SymmetricKeys>,
    /// The moves yet to try at every node of the current line, off the call stack to keep that small.
    pending: Vec<(i32, Move)>,
    /// How often the fifty-move rule has saved the defender.
    clock_draws: u64,
    nodes: u64,
    next_poll: u64,
}

impl<'a> Search<'a> {
    pub fn new<R: Rules>(request: &'a Request<'a>, table: &'a mut Table) -> Self {
        let position = request.game.position();
        let mut keys = [request.game.repeatable_keys(), &[position.key()]].concat();
        keys.sort_unstable();
        let seen_twice: Vec<u64> = keys.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
        Self {
            request,
            table,
            attacker: position.side_to_move(),
            // The mirror image of a repeated position is not repeated.
            symmetric_keys: seen_twice.is_empty().then(SymmetricKeys::new::<R>),
            seen_twice,
            pending: Vec::new(),
            clock_draws: 0,
            nodes: 0,
            next_poll: 0,
        }
    }

    pub fn progress(&self) -> Progress {
        let (time, hash_full) = (self.request.control.elapsed(), self.table.thousandths_used());
        Progress { nodes: self.nodes, time, hash_full, table_hits: 0 }
    }

    /// Whether the attacker, to move, mates within `moves`, which is at least 1.
    pub fn attack<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Verdict, Aborted> {
        self.nodes += 1;
        if self.is_drawn(position) {
            return Ok(NEVER);
        }
        if moves == 1 {
            return Ok(if has_mate_in_one(position, &mut self.nodes) { MateWithin(1) } else { SafeFor(1) });
        }
        self.remembering(position, moves, Self::try_attacks)
    }

    /// Whether the defender, to move, is mated within `moves` more of the attacker's.
    pub fn defend<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Verdict, Aborted> {
        self.nodes += 1;
        if is_checkmate(position) {
            return Ok(MateWithin(0));
        }
        if moves == 0 {
            return Ok(SafeFor(0));
        }
        if self.is_drawn(position) {
            return Ok(NEVER);
        }
        self.remembering(position, moves, Self::try_defences)
    }

    fn try_attacks<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Verdict, Aborted> {
        if has_mate_in_one(position, &mut self.nodes) {
            return Ok(MateWithin(1));
        }
        let first = self.queue_moves(position, attack_promise);
        let mut safe_for = MAX_DISTANCE;
        while let Some(attack) = self.next_move(first) {
            match self.defend(&position.after(attack), moves - 1)? {
                MateWithin(rest) => return Ok(MateWithin(rest + 1)),
                SafeFor(rest) => safe_for = safe_for.min(rest.saturating_add(1)),
            }
        }
        Ok(SafeFor(safe_for))
    }

    fn try_defences<R: Rules>(&mut self, position: &PositionOn<R>, moves: u8) -> Result<Verdict, Aborted> {
        let first = self.queue_moves(position, defence_promise);
        let mut longest = None;
        while let Some(defence) = self.next_move(first) {
            match self.attack(&position.after(defence), moves)? {
                MateWithin(distance) => longest = longest.max(Some(distance)),
                safe => return Ok(safe),
            }
        }
        Ok(longest.map_or(NEVER, MateWithin))
    }

    /// Answers from the table if it can, and otherwise by `search`, whose verdict it stores.
    #[inline(always)]
    fn remembering<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        moves: u8,
        search: impl FnOnce(&mut Self, &PositionOn<R>, u8) -> Result<Verdict, Aborted>,
    ) -> Result<Verdict, Aborted> {
        self.poll()?;
        let key = self.symmetric_keys.as_ref().map_or(position.key(), |keys| keys.key(position));
        if let Some(verdict) = self.recall(position, key, moves) {
            return Ok(verdict);
        }
        let (clock_draws, pending) = (self.clock_draws, self.pending.len());
        let verdict = search(self, position, moves);
        self.pending.truncate(pending);
        let verdict = verdict?;
        let depends_on_clock = match verdict {
            MateWithin(distance) => !self.beats_the_clock(position, distance),
            SafeFor(_) => self.clock_draws != clock_draws,
        };
        self.table.store(if depends_on_clock { with_clock(key, position) } else { key }, verdict);
        Ok(verdict)
    }

    #[inline(always)]
    fn recall(&mut self, position: &Position, key: u64, moves: u8) -> Option<Verdict> {
        let bounds = self.table.probe(key);
        if bounds.safe_for >= moves {
            return Some(SafeFor(bounds.safe_for));
        }
        if (1..=moves).contains(&bounds.mate_within) && self.beats_the_clock(position, bounds.mate_within) {
            return Some(MateWithin(bounds.mate_within));
        }
        if self.beats_the_clock(position, moves) {
            return None;
        }
        let bounds = self.table.probe(with_clock(key, position));
        if bounds.safe_for >= moves {
            self.clock_draws += 1;
            return Some(SafeFor(bounds.safe_for));
        }
        (1..=moves).contains(&bounds.mate_within).then_some(MateWithin(bounds.mate_within))
    }

    /// Whether a mate in `moves` comes before the fifty-move rule, even with no capture or pawn move.
    fn beats_the_clock(&self, position: &Position, moves: u8) -> bool {
        let plies = 2 * u32::from(moves) - u32::from(position.side_to_move() == self.attacker);
        position.halfmove_clock() + plies <= Game::FIFTY_MOVE_PLIES
    }

    /// Whether the attacker can no longer win a position that is not mate already.
    #[inline(always)]
    fn is_drawn(&mut self, position: &Position) -> bool {
        if position.halfmove_clock() >= Game::FIFTY_MOVE_PLIES {
            self.clock_draws += 1;
            return true;
        }
        !position.of_color(self.attacker).has_many()
            || position.has_insufficient_material()
            || self.seen_twice.binary_search(&position.key()).is_ok()
    }

    /// Puts the legal moves on top of `pending`, the most promising last, and says where they start.
    #[inline(never)]
    fn queue_moves<R: Rules>(
        &mut self,
        position: &PositionOn<R>,
        promise: impl Fn(&PositionOn<R>, Move, &PositionOn<R>) -> i32,
    ) -> usize {
        let first = self.pending.len();
        let scored = |&legal: &Move| (promise(position, legal, &position.after(legal)), legal);
        self.pending.extend(position.legal_moves().iter().map(scored));
        self.pending[first..].sort_unstable_by_key(|&(promise, _)| promise);
        first
    }

    fn next_move(&mut self, first: usize) -> Option<Move> {
        if self.pending.len() > first { self.pending.pop().map(|(_, legal)| legal) } else { None }
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            if self.request.must_stop(self.nodes) {
                return Err(Aborted);
            }
            self.next_poll = (self.nodes + NODES_BETWEEN_POLLS).min(self.request.limits.nodes.unwrap_or(u64::MAX));
        }
        Ok(())
    }
}

/// The key for what holds only at this position's halfmove clock.
fn with_clock(key: u64, position: &Position) -> u64 {
    key ^ (u64::from(position.halfmove_clock()) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
