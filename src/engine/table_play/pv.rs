//! The line of best play behind a rating.

use super::draw_rules::{ANY_LENGTH, DrawRules, TableStep};
use super::standing::RatedMove;
use crate::chess::{Game, Move};
use crate::tablebase::TableValue;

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
    from.position.legal_moves().into_iter().find_map(|played| {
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
