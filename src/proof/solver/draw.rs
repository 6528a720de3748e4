//! Choosing the moves of a side that must not lose, by a guess at how many positions each adds to its strategy.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::graph::{Danger, Decision, Graph, LOST};
use super::leaf::Leaves;
use super::short_mates::{MOST_EFFORT, MOST_EFFORT_AFTER_QUIET_MOVE, ShortMates};
use crate::chess::{Color, Move, PieceKind, PositionOn, Rules};
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Aborted;
use crate::engine::search::Guide;

/// Even a slight edge lets the attacker keep the game going, which makes the strategy far larger.
const SAFE: Value = -8;
/// Only the rules and the tables say that a position is lost. The guide's worst is this.
const DOOMED: Value = 2000;
/// If no move is safe, any that is within so much of the safest will do.
const TOLERANCE: Danger = 30;
/// A reply that the strategy has met already is accepted with so much danger. A move that stays within the strategy
/// may have as much as the move that led here, if that is not grave.
const SLIGHT: Danger = 40;
const GRAVE: Danger = 250;
/// The guide's depth after a move. It grows with each move that was taken back.
const DEPTH: Depth = 6;
const MAX_DEPTH: Depth = 10;
/// Within so many moves of the root, a choice among unsafe moves shapes the whole strategy, and is searched deeper.
const NEAR_ROOT: usize = 4;
const DEPTH_PER_MOVE_NEARER: Depth = 2;
/// A closer look is given to so many moves, if their first guesses are within this factor of the least.
const MOST_REFINED: usize = 4;
const HOPE: Work = 4.0;
/// A value this far from the one in question needs no deeper search.
const BEYOND_DOUBT: Value = 400;

struct SafeMove {
    mv: Move,
    /// The worst that is known of its replies.
    danger: Danger,
    /// The replies that lead out of the strategy.
    novelties: usize,
    work: Work,
}

impl<R: Rules> Estimator<'_, '_, R> {
    pub fn choose(&mut self, number: u32, extra_depth: Depth) -> Result<Decision, Aborted> {
        let node = self.graph.node(number);
        let position: PositionOn<R> = self.graph.position(number).on();
        let depth = (DEPTH + Depth::from(node.failures)).min(MAX_DEPTH) + extra_depth;
        let nearness = NEAR_ROOT - self.graph.moves_from_root(number, NEAR_ROOT);
        let choice = self.best_move(&position, depth, nearness as Depth, node.danger.clamp(SLIGHT, GRAVE))?;
        Ok(choice.map_or(Decision::LOST, |(mv, danger)| Decision::to_play(&position, mv, danger, self.leaves)))
    }

    fn best_move(
        &mut self,
        position: &PositionOn<R>,
        depth: Depth,
        nearness: Depth,
        accepted: Danger,
    ) -> Result<Option<(Move, Danger)>, Aborted> {
        let mut candidates = Vec::new();
        for mv in position.safe_moves() {
            match self.candidate(mv, &position.after(mv)) {
                Some(SafeMove { novelties: 0, danger, .. }) if danger <= accepted => return Ok(Some((mv, danger))),
                found => candidates.extend(found),
            }
        }
        // About half of a strategy answers blunders, and a mate is often the quickest end to those.
        if let Some((mv, _)) = self.short_mates.find(position, MOST_EFFORT)
            && let Some(mate) = candidates.iter().find(|candidate| candidate.mv == mv)
        {
            // With less than the danger that is known of its replies, it would be taken back for ever.
            return Ok(Some((mv, mate.danger)));
        }
        self.rank(position, &mut candidates)?;
        self.guide.look_at(position);
        if let Some(choice) = self.first_within(0, &candidates, depth)? {
            return Ok(Some(choice));
        }
        let depth = depth + DEPTH_PER_MOVE_NEARER * nearness;
        let Some((safest, danger)) = self.safest(&candidates, depth)? else { return Ok(None) };
        Ok(self.first_within((danger + TOLERANCE).min(LOST - 1), &candidates, depth)?.or(Some((safest, danger))))
    }

    /// What is known of a move without a search. `None` if it loses.
    fn candidate(&self, mv: Move, next: &PositionOn<R>) -> Option<SafeMove> {
        let mut candidate = SafeMove { mv, danger: 0, novelties: 0, work: Work::INFINITY };
        if let Some(is_safe) = self.leaves.is_safe(next, self.side) {
            return is_safe.then_some(candidate);
        }
        for &reply in &next.safe_moves() {
            let after = next.after(reply);
            match self.graph.find(&after) {
                Some(node) => {
                    candidate.danger = candidate.danger.max(node.danger);
                    candidate.novelties += usize::from(!node.is_live);
                }
                None => match self.leaves.is_safe(&after, self.side) {
                    Some(false) => return None,
                    verdict => candidate.novelties += usize::from(verdict.is_none()),
                },
            }
        }
        (candidate.danger < LOST).then_some(candidate)
    }

    /// Brings the moves that promise the least work to the front.
    fn rank(&mut self, position: &PositionOn<R>, candidates: &mut [SafeMove]) -> Result<(), Aborted> {
        let safest = candidates.iter().map(|candidate| candidate.danger).min().unwrap_or(0);
        let is_playable = |candidate: &SafeMove| candidate.danger <= (safest + TOLERANCE).max(SLIGHT);
        let (mut guessed, mut least) = (Vec::new(), Work::INFINITY);
        candidates.sort_by_key(|candidate| candidate.novelties);
        for (place, candidate) in candidates.iter_mut().enumerate() {
            if let Some(guesses) = self.guess(&position.after(candidate.mv), least * HOPE + 1.0)? {
                candidate.work = total(&guesses);
                least = if is_playable(candidate) { least.min(candidate.work) } else { least };
                guessed.push((place, guesses));
            }
        }
        guessed.sort_by(|a, b| candidates[a.0].work.total_cmp(&candidates[b.0].work));
        guessed.retain(|&(place, _)| candidates[place].work <= least * HOPE);
        for (place, guesses) in guessed.iter().take(if guessed.len() > 1 { MOST_REFINED } else { 0 }) {
            let candidate = &mut candidates[*place];
            candidate.work = self.refine(&position.after(candidate.mv), guesses, least)?;
            least = if is_playable(candidate) { least.min(candidate.work) } else { least };
        }
        candidates.sort_by(|a, b| a.work.total_cmp(&b.work));
        Ok(())
    }

    fn first_within(
        &mut self,
        tolerated: Danger,
        candidates: &[SafeMove],
        depth: Depth,
    ) -> Result<Option<(Move, Danger)>, Aborted> {
        for candidate in candidates.iter().filter(|candidate| candidate.danger <= tolerated.max(SLIGHT)) {
            if candidate.novelties == 0 {
                return Ok(Some((candidate.mv, candidate.danger)));
            }
            if self.reaches(candidate.mv, SAFE - Value::from(tolerated), depth)? {
                return Ok(Some((candidate.mv, candidate.danger.max(tolerated.saturating_sub(TOLERANCE)))));
            }
        }
        Ok(None)
    }

    /// Whether the guide rates a move at `least` or more.
    fn reaches(&mut self, mv: Move, least: Value, depth: Depth) -> Result<bool, Aborted> {
        let mut value = 0;
        for depth in (2 + depth % 2..=depth).step_by(2) {
            value = self.guide.value_of(mv, depth, least - 1..least)?;
            if (value - least).abs() > BEYOND_DOUBT {
                break;
            }
        }
        Ok(value >= least)
    }

    /// The guide's best move, or its next best where the strategy has found that one more dangerous.
    fn safest(&mut self, candidates: &[SafeMove], depth: Depth) -> Result<Option<(Move, Danger)>, Aborted> {
        let (mut safest, mut moves) = (None, Vec::from_iter(candidates.iter().map(|candidate| candidate.mv)));
        while !moves.is_empty() {
            let (mv, value) = self.guide.best_of(&moves, |reached, _, _| reached > depth)?;
            let seen = (SAFE - value).clamp(0, DOOMED) as Danger;
            let known = candidates.iter().find(|candidate| candidate.mv == mv).map_or(0, |found| found.danger);
            if safest.is_none_or(|(_, least)| seen.max(known) < least) {
                safest = Some((mv, seen.max(known)));
            }
            if safest.is_some_and(|(_, least)| least <= seen) {
                break;
            }
            moves.retain(|&other| other != mv);
        }
        Ok(safest)
    }
}

/// A number of positions.
pub type Work = f32;
/// The replies that lead out of the strategy, each with its guess, the largest first.
pub type Guesses = Vec<(Move, Work)>;

/// Beyond these, a value changes no guess.
const VALUES: [Value; 2] = [-400, 800];
/// A position's work doubles so many times for each man beyond the tables, for each of the attacker's pieces and
/// pawns, and for each centipawn that the side is ahead or behind.
const PER_MAN: f32 = 1.7;
const PER_PIECE: f32 = 1.0;
const PER_PAWN: f32 = 0.6;
const PER_CENTIPAWN: [f32; 2] = [-0.008, 0.025];
/// Past so many uses of a formation, work falls with this power of them.
const FAMILIAR_USES: f32 = 30.0;
const FAMILIARITY: f32 = 0.7;
/// A reply with a smaller share of a move's work gets no closer look.
const NEGLIGIBLE: f32 = 0.03;
/// The replies to one move share some of what follows them.
const UNSHARED: f32 = 0.7;

pub fn total(guesses: &Guesses) -> Work {
    guesses.iter().map(|&(_, work)| work).sum()
}

/// Recent positions' own guesses, before the discount for a formation. Each word is half a hash key and a guess.
pub struct WorkCache(Vec<AtomicU64>);

impl WorkCache {
    pub const MEGABYTES: u32 = 4;

    pub fn new() -> Self {
        Self(bytemuck::zeroed_vec((Self::MEGABYTES as usize) << 17))
    }

    fn get_or(&self, key: u64, guess: impl FnOnce() -> Result<Work, Aborted>) -> Result<Work, Aborted> {
        let slot = &self.0[key as usize % self.0.len()];
        let word = slot.load(Relaxed);
        if word >> 32 == key >> 32 {
            return Ok(Work::from_bits(word as u32));
        }
        guess().inspect(|work| slot.store(key >> 32 << 32 | u64::from(work.to_bits()), Relaxed))
    }
}

/// Guesses how many positions a move adds. A position's own guess grows with its pieces, and falls with its value and
/// with how often the side's pieces have stood so before. A look at its moves may then find one that promises less,
/// because it forces, trades or returns to the strategy.
pub struct Estimator<'a, 'g, R> {
    pub side: Color,
    pub leaves: &'a Leaves,
    pub graph: &'a Graph,
    pub cache: &'a WorkCache,
    pub guide: &'a mut Guide<'g, R>,
    pub short_mates: ShortMates<R>,
}

impl<R: Rules> Estimator<'_, '_, R> {
    /// For the position after a move. `None` if a reply wins, or if the guesses come to more than `bound`.
    pub fn guess(&mut self, position: &PositionOn<R>, bound: Work) -> Result<Option<Guesses>, Aborted> {
        let (mut guesses, mut sum) = (Guesses::new(), 0.0);
        if let Some(is_safe) = self.leaves.is_safe(position, self.side) {
            return Ok(is_safe.then_some(guesses));
        }
        let discount = (1.0 + self.graph.uses_of_formation(position) as f32 / FAMILIAR_USES).powf(-FAMILIARITY);
        let mut is_looked_at = false;
        // Captures come first, and are the likeliest refutation.
        let mut replies = position.safe_moves();
        replies.sort_unstable_by_key(|&reply| position.captured(reply).is_none());
        for &reply in &replies {
            let next = position.after(reply);
            let work = match self.graph.find(&next) {
                Some(node) if node.danger == LOST => return Ok(None),
                Some(node) if node.is_live => continue,
                _ => self.cache.get_or(next.key(), || {
                    if let Some(work) = self.settled_work(&next) {
                        return Ok(work);
                    }
                    if let Some((_, size)) = self.short_mates.find(&next, MOST_EFFORT_AFTER_QUIET_MOVE) {
                        return Ok(size as Work);
                    }
                    if !std::mem::replace(&mut is_looked_at, true) {
                        self.guide.look_at(position);
                    }
                    let value = -self.guide.value_of(reply, 0, -VALUES[1]..-VALUES[0])?;
                    Ok(self.own_work(&next, value.clamp(VALUES[0], VALUES[1])))
                })?,
            };
            let work = if work > 1.0 { 1.0 + (work - 1.0) * discount } else { work };
            sum += work;
            if sum >= bound {
                return Ok(None);
            }
            guesses.extend((work > 0.0).then_some((reply, work)));
        }
        guesses.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Some(guesses))
    }

    /// For a leaf, or a position with a capture into a safe one.
    fn settled_work(&self, position: &PositionOn<R>) -> Option<Work> {
        if let Some(is_safe) = self.leaves.is_safe(position, self.side) {
            return Some(if is_safe { 0.0 } else { Work::INFINITY });
        }
        let ends = |&mv: &Move| {
            position.captured(mv).is_some() && self.leaves.is_safe(&position.after(mv), self.side) == Some(true)
        };
        (self.men_beyond_tables(position) == 1 && position.safe_moves().iter().any(ends)).then_some(1.0)
    }

    fn men_beyond_tables(&self, position: &PositionOn<R>) -> u32 {
        position.occupied().len().saturating_sub(self.leaves.tables.max_men(position.board()))
    }

    fn own_work(&self, position: &PositionOn<R>, value: Value) -> Work {
        let pawns = position.pieces(!self.side, PieceKind::Pawn).len();
        let pieces = position.of_color(!self.side).len() - pawns - 1;
        let doublings = PER_MAN * self.men_beyond_tables(position) as f32
            + PER_PIECE * pieces as f32
            + PER_PAWN * pawns as f32
            + PER_CENTIPAWN[usize::from(value < 0)] * value.abs() as f32;
        1.0 + 2.0 * doublings.exp2()
    }

    /// The sum of the guesses, each lowered by a look at its position's moves. Past `bound` it is not exact.
    pub fn refine(&mut self, position: &PositionOn<R>, guesses: &Guesses, bound: Work) -> Result<Work, Aborted> {
        let (mut sum, negligible) = (0.0, (total(guesses) * NEGLIGIBLE).max(1.0));
        for &(reply, mut work) in guesses {
            if work > negligible && sum < bound {
                let next = position.after(reply);
                let mut moves: Vec<PositionOn<R>> = next.safe_moves().iter().map(|&mv| next.after(mv)).collect();
                // The most forcing give the tightest bound.
                moves.sort_by_cached_key(|after| after.safe_move_count());
                for after in moves {
                    if let Some(deeper) = self.guess(&after, (work.min(bound - sum) - 1.0) / UNSHARED)? {
                        work = work.min(1.0 + UNSHARED * total(&deeper));
                    }
                    if work <= 1.0 {
                        break;
                    }
                }
            }
            sum += work;
        }
        Ok(sum)
    }
}
