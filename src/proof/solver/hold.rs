//! Choosing the moves of a side that must not lose, so that its strategy stays small.
//!
//! Of the moves that the guide finds safe, it takes the one whose replies promise the least new work.

use super::graph::{Danger, Decision, LOST};
use super::leaf::{Position5, is_safe_leaf};
use super::work::{Estimator, Work, total};
use crate::chess::Move;
use crate::engine::eval::{Depth, Value};
use crate::engine::player::Aborted;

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

struct Candidate {
    mv: Move,
    /// The worst that is known of its replies.
    danger: Danger,
    /// The replies that lead out of the strategy.
    novelties: usize,
    work: Work,
}

impl Estimator<'_, '_> {
    pub fn choose(&mut self, number: u32) -> Result<Decision, Aborted> {
        let vertex = self.graph.vertex(number);
        let position: Position5 = vertex.record.position().expect("it was made from a position").on();
        let depth = (DEPTH + Depth::from(vertex.failures)).min(MAX_DEPTH);
        let nearness = NEAR_ROOT - self.graph.moves_from_root(number, NEAR_ROOT);
        let choice = self.best_move(&position, depth, nearness as Depth, vertex.danger.clamp(SLIGHT, GRAVE))?;
        Ok(choice.map_or(Decision::LOST, |(mv, danger)| Decision::to_play(&position, mv, danger, self.tables)))
    }

    fn best_move(
        &mut self,
        position: &Position5,
        depth: Depth,
        nearness: Depth,
        accepted: Danger,
    ) -> Result<Option<(Move, Danger)>, Aborted> {
        let mut candidates = Vec::new();
        for mv in position.legal_moves() {
            match self.candidate(mv, &position.after(mv)) {
                Some(Candidate { novelties: 0, danger, .. }) if danger <= accepted => return Ok(Some((mv, danger))),
                found => candidates.extend(found),
            }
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
    fn candidate(&self, mv: Move, next: &Position5) -> Option<Candidate> {
        let mut candidate = Candidate { mv, danger: 0, novelties: 0, work: Work::INFINITY };
        if let Some(is_safe) = is_safe_leaf(next, self.side, self.tables) {
            return is_safe.then_some(candidate);
        }
        for &reply in &next.legal_moves() {
            let after = next.after(reply);
            match self.graph.find(&after) {
                Some(vertex) => {
                    candidate.danger = candidate.danger.max(vertex.danger);
                    candidate.novelties += usize::from(!vertex.is_live);
                }
                None => match is_safe_leaf(&after, self.side, self.tables) {
                    Some(false) => return None,
                    verdict => candidate.novelties += usize::from(verdict.is_none()),
                },
            }
        }
        (candidate.danger < LOST).then_some(candidate)
    }

    /// Brings the moves that promise the least work to the front.
    fn rank(&mut self, position: &Position5, candidates: &mut [Candidate]) -> Result<(), Aborted> {
        let safest = candidates.iter().map(|candidate| candidate.danger).min().unwrap_or(0);
        let is_playable = |candidate: &Candidate| candidate.danger <= (safest + TOLERANCE).max(SLIGHT);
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
        candidates: &[Candidate],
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
    fn safest(&mut self, candidates: &[Candidate], depth: Depth) -> Result<Option<(Move, Danger)>, Aborted> {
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
