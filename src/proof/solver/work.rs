//! Guessing how many positions a move adds to the strategy of a side that must not lose.
//!
//! A position's own guess grows with its men, and falls with its value and with how often the side's men
//! have stood so before. A look at its moves may then find one that promises less, because it forces,
//! trades or returns to the strategy.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::graph::{Graph, LOST};
use super::leaf::{Position5, is_safe_leaf};
use crate::chess::{Color, Move, PieceKind};
use crate::engine::eval::Value;
use crate::engine::player::Aborted;
use crate::engine::search::Guide;
use crate::tablebase::Tablebases;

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

pub struct Estimator<'a, 'g> {
    pub side: Color,
    pub tables: &'a Tablebases,
    pub graph: &'a Graph,
    pub cache: &'a WorkCache,
    pub guide: &'a mut Guide<'g>,
}

impl Estimator<'_, '_> {
    /// For the position after a move. `None` if a reply wins, or if the guesses come to more than `bound`.
    pub fn guess(&mut self, position: &Position5, bound: Work) -> Result<Option<Guesses>, Aborted> {
        let (mut guesses, mut sum) = (Guesses::new(), 0.0);
        if let Some(is_safe) = is_safe_leaf(position, self.side, self.tables) {
            return Ok(is_safe.then_some(guesses));
        }
        let discount = (1.0 + self.graph.uses_of_formation(position) as f32 / FAMILIAR_USES).powf(-FAMILIARITY);
        let mut is_looked_at = false;
        // Captures come first, and are the likeliest refutation.
        let mut replies = position.legal_moves();
        replies.sort_unstable_by_key(|&reply| position.captured(reply).is_none());
        for &reply in &replies {
            let next = position.after(reply);
            let work = match self.graph.find(&next) {
                Some(vertex) if vertex.danger == LOST => return Ok(None),
                Some(vertex) if vertex.is_live => continue,
                _ => self.cache.get_or(next.key(), || {
                    if let Some(work) = self.settled_work(&next) {
                        return Ok(work);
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
    fn settled_work(&self, position: &Position5) -> Option<Work> {
        if let Some(is_safe) = is_safe_leaf(position, self.side, self.tables) {
            return Some(if is_safe { 0.0 } else { Work::INFINITY });
        }
        let ends = |&mv: &Move| {
            position.captured(mv).is_some() && is_safe_leaf(&position.after(mv), self.side, self.tables) == Some(true)
        };
        (self.men_beyond_tables(position) == 1 && position.legal_moves().iter().any(ends)).then_some(1.0)
    }

    fn men_beyond_tables(&self, position: &Position5) -> u32 {
        position.occupied().len().saturating_sub(self.tables.max_men(position.board()))
    }

    fn own_work(&self, position: &Position5, value: Value) -> Work {
        let pawns = position.pieces(!self.side, PieceKind::Pawn).len();
        let pieces = position.of_color(!self.side).len() - pawns - 1;
        let doublings = PER_MAN * self.men_beyond_tables(position) as f32
            + PER_PIECE * pieces as f32
            + PER_PAWN * pawns as f32
            + PER_CENTIPAWN[usize::from(value < 0)] * value.abs() as f32;
        1.0 + 2.0 * doublings.exp2()
    }

    /// The sum of the guesses, each lowered by a look at its position's moves. Past `bound` it is not exact.
    pub fn refine(&mut self, position: &Position5, guesses: &Guesses, bound: Work) -> Result<Work, Aborted> {
        let (mut sum, negligible) = (0.0, (total(guesses) * NEGLIGIBLE).max(1.0));
        for &(reply, mut work) in guesses {
            if work > negligible && sum < bound {
                let next = position.after(reply);
                let mut moves: Vec<Position5> = next.legal_moves().iter().map(|&mv| next.after(mv)).collect();
                // The most forcing give the tightest bound.
                moves.sort_by_cached_key(|after| after.legal_move_count());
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
