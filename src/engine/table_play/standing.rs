//! What one move at the root is worth under all the rules, and the line of best play that shows it.

use std::cmp::Reverse;

use super::draw_rules::{ANY_LENGTH, DrawRules, TableStep, Unfinished};
use crate::chess::{AnyBoard, Game, Move};
use crate::engine::player::Score;
use crate::tablebase::TableValue;
use crate::tablebase::TableValue::{Draw, Loss, Win};

/// The score of a mate from the tables that may or may not come in time.
const UNPROVED_CENTIPAWNS: i32 = 1000;

/// How good a move is, from worst to best. Lengths are in plies after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Lost(u32),
    PerhapsLost(u32),
    /// Lost by the tables, but drawn by a rule.
    Saved(u32),
    /// With the chances that the opponent goes wrong.
    Drawn(u32),
    /// Won by the tables, but drawn by a rule.
    Spoiled(Reverse<u32>),
    PerhapsWon(Reverse<u32>),
    Won(Reverse<u32>),
}

pub struct RatedMove {
    pub step: TableStep,
    /// The plies after the move within which mate is proved to come.
    pub mate: Option<u32>,
    /// Whether `mate` is the last word: the shortest there is, or none at all.
    pub is_settled: bool,
    chances: u32,
}

impl RatedMove {
    pub fn new(mut step: TableStep, rules: &mut DrawRules) -> Self {
        let repeats = rules.is_third_visit(&step.position);
        if repeats {
            step.value = Draw;
        }
        let chances = if step.value == Draw && !repeats { practical_chances(&step, rules).unwrap_or(0) } else { 0 };
        Self { step, mate: None, is_settled: step.value == Draw, chances }
    }

    /// Works towards the last word. What it has proved stays, even if it cannot finish.
    pub fn settle(&mut self, rules: &mut DrawRules) -> Result<(), Unfinished> {
        let fewest = self.step.value.plies().unwrap_or(0);
        for limit in [fewest, ANY_LENGTH] {
            if self.mate.is_none() {
                self.mate = rules.mate_within(&self.step, limit)?;
            }
        }
        while let Some(plies) = self.mate.filter(|&plies| plies > fewest)
            && let Some(fewer) = rules.mate_within(&self.step, plies - 2)?
        {
            self.mate = Some(fewer);
        }
        self.is_settled = true;
        Ok(())
    }

    pub fn standing(&self) -> Standing {
        match (self.step.value, self.mate) {
            (Draw, _) => Standing::Drawn(self.chances),
            (Loss(_), Some(plies)) => Standing::Won(Reverse(plies)),
            (Loss(plies), None) if self.is_settled => Standing::Spoiled(Reverse(plies)),
            (Loss(plies), None) => Standing::PerhapsWon(Reverse(plies)),
            (Win(_), Some(plies)) => Standing::Lost(plies),
            (Win(plies), None) if self.is_settled => Standing::Saved(plies),
            (Win(plies), None) => Standing::PerhapsLost(plies),
        }
    }

    /// The best that the standing can become by settling.
    pub fn best_case(&self) -> Standing {
        match (self.step.value, self.mate) {
            (Loss(plies), _) if !self.is_settled => Standing::Won(Reverse(plies)),
            (Win(plies), None) => Standing::Saved(plies),
            _ => self.standing(),
        }
    }

    pub fn score(&self) -> Score {
        let moves = |plies_after: u32| (plies_after / 2 + 1) as i32;
        match self.standing() {
            Standing::Won(Reverse(plies)) => Score::Mate(moves(plies)),
            Standing::PerhapsWon(_) => Score::Centipawns(UNPROVED_CENTIPAWNS),
            Standing::Spoiled(_) | Standing::Drawn(_) | Standing::Saved(_) => Score::Centipawns(0),
            Standing::PerhapsLost(_) => Score::Centipawns(-UNPROVED_CENTIPAWNS),
            Standing::Lost(plies) => Score::Mate(-moves(plies)),
        }
    }
}

/// How much a drawing move leaves the opponent to get wrong: mainly the share of replies that lose.
fn practical_chances(step: &TableStep, rules: &mut DrawRules) -> Result<u32, Unfinished> {
    let position = &step.position;
    if !position.of_color(!position.side_to_move()).has_many() {
        // A bare king has nothing to hope for, and may as well take what it can.
        return Ok((position.halfmove_clock() == 0).into());
    }
    let replies = rules.steps(position)?;
    let holds = |reply: &&TableStep| reply.value == Draw;
    // Nobody overlooks a capture.
    if replies.is_empty() || replies.iter().filter(holds).any(|reply| position.captured(reply.played).is_some()) {
        return Ok(0);
    }
    let losing = replies.len() - replies.iter().filter(holds).count();
    Ok(1 + (1000 * losing / replies.len()) as u32)
}

/// The plies shown of a line that does not end in mate.
const SHORT_LINE: usize = 6;

/// The rating's move and what follows it, in `game`.
pub fn best_play(rated: &RatedMove, game: &Game, rules: &mut DrawRules) -> Vec<Move> {
    match rated.mate {
        Some(plies) => line_to_mate(rated.step, plies, rules),
        None => short_line(rated.step, game.clone(), rules),
    }
}

/// It ends early only if the proof has to search and cannot finish.
fn line_to_mate(mut step: TableStep, plies: u32, rules: &mut DrawRules) -> Vec<Move> {
    let mut moves = vec![step.played];
    for left in (0..plies).rev() {
        let Some(next) = step_on_course(&step, left, rules) else { break };
        moves.push(next.played);
        step = next;
    }
    moves
}

/// A move after which mate takes exactly `left` plies.
fn step_on_course(from: &TableStep, left: u32, rules: &mut DrawRules) -> Option<TableStep> {
    let winner_moves = from.value > TableValue::Draw;
    from.position.on::<AnyBoard>().safe_moves().into_iter().find_map(|played| {
        let step = rules.step(&from.position, played).ok()?;
        let is_on_course = if winner_moves {
            step.value < TableValue::Draw && rules.mate_within(&step, left).ok()?.is_some()
        } else {
            rules.mate_within(&step, left.saturating_sub(2)).ok()?.is_none()
        };
        is_on_course.then_some(step)
    })
}

fn short_line(first: TableStep, mut game: Game, rules: &mut DrawRules) -> Vec<Move> {
    let mut moves = vec![first.played];
    game.play_unchecked(first.played);
    while moves.len() < SHORT_LINE && game.outcome().is_none() {
        let steps = rules.steps(game.position()).unwrap_or_default();
        let holds = |step: &&TableStep| {
            step.value <= TableValue::Draw || rules.mate_within(step, ANY_LENGTH).is_ok_and(|mate| mate.is_none())
        };
        // Even a reply that is not proved best gives the engine something to ponder on.
        let Some(step) = steps.iter().find(holds).or(steps.first().filter(|_| moves.len() == 1)) else { break };
        moves.push(step.played);
        game.play_unchecked(step.played);
    }
    moves
}
