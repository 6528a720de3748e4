//! The line of best play behind a verdict.

use super::referee::{ANY_LENGTH, Referee, Step};
use super::verdict::Verdict;
use crate::chess::{Game, Move};
use crate::tablebase::TableValue;

/// The plies shown of a line that does not end in mate.
const SHORT_LINE: usize = 6;

/// The verdict's move and what follows it, in `game`.
pub fn best_play(verdict: &Verdict, game: &Game, referee: &mut Referee) -> Vec<Move> {
    match verdict.mate {
        Some(plies) => line_to_mate(verdict.step, plies, referee),
        None => short_line(verdict.step, game.clone(), referee),
    }
}

/// It ends early only if the referee has to search and cannot finish.
fn line_to_mate(mut step: Step, plies: u32, referee: &mut Referee) -> Vec<Move> {
    let mut moves = vec![step.played];
    for left in (0..plies).rev() {
        let Some(next) = step_on_course(&step, left, referee) else { break };
        moves.push(next.played);
        step = next;
    }
    moves
}

/// A move after which mate takes exactly `left` plies.
fn step_on_course(from: &Step, left: u32, referee: &mut Referee) -> Option<Step> {
    let winner_moves = from.value > TableValue::Draw;
    from.position.legal_moves().into_iter().find_map(|played| {
        let step = referee.step(&from.position, played).ok()?;
        let is_on_course = if winner_moves {
            step.value < TableValue::Draw && referee.mate_within(&step, left).ok()?.is_some()
        } else {
            referee.mate_within(&step, left.saturating_sub(2)).ok()?.is_none()
        };
        is_on_course.then_some(step)
    })
}

fn short_line(first: Step, mut game: Game, referee: &mut Referee) -> Vec<Move> {
    let mut moves = vec![first.played];
    game.play(first.played);
    while moves.len() < SHORT_LINE && game.outcome().is_none() {
        let steps = referee.steps(game.position()).unwrap_or_default();
        let holds = |step: &&Step| {
            step.value <= TableValue::Draw || referee.mate_within(step, ANY_LENGTH).is_ok_and(|mate| mate.is_none())
        };
        // Even a reply that is not proved best gives the engine something to ponder on.
        let Some(step) = steps.iter().find(holds).or(steps.first().filter(|_| moves.len() == 1)) else { break };
        moves.push(step.played);
        game.play(step.played);
    }
    moves
}
