//! SC3, the Single Chip Chess Computer: a full-width search that counts only material.

mod ranking;
mod search;

use super::best_line;
use crate::chess::{Move, Rules, with_rules};
use crate::engine::player::{Choice, Line, Player, Report, Request, Score, king_capture};
use crate::engine::strength::is_settled;
use search::{FullWidth, MAX_DEPTH};

pub struct Sc3;

impl Player for Sc3 {
    fn choose(&mut self, request: &Request, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        king_capture::choose(request, report, |request, report| {
            Some(with_rules!(compact request.game.position().board(), R => deepen::<R>(request, report)))
        })
    }
}

fn deepen<R: Rules>(request: &Request, report: &mut dyn FnMut(Report)) -> Choice {
    let position = request.game.position().on::<R>();
    let ranked = ranking::rank_moves(&position, request.root_moves());
    let mut search = FullWidth::new(request);
    let mut last: Option<Line> = None;
    for depth in 1..=request.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH)) {
        let mut remaining: Vec<Move> = ranked.to_vec();
        let mut lines = Vec::new();
        for rank in 1..=request.multi_pv.min(ranked.len()) {
            let Ok((score, moves)) = search.best_of(&position, &remaining, depth) else { break };
            remaining.retain(|other| *other != moves[0]);
            lines.push(Line { rank, ..best_line(request, depth, search.nodes(), score, moves) });
        }
        let Some(best) = lines.first().cloned() else { break };
        lines.into_iter().map(Report::Line).for_each(&mut *report);
        let previous = last.replace(best.clone());
        if is_finished(request, previous.as_ref(), &best) {
            break;
        }
    }
    last.expect("the first iteration is never cut short").choice()
}

/// The early finish saves time, so it applies only against a clock or a move time.
fn is_finished(request: &Request, previous: Option<&Line>, best: &Line) -> bool {
    let limits = request.limits;
    let is_timed = limits.clock.is_some() || limits.move_time.is_some();
    matches!(best.score, Score::Mate(_))
        || is_timed && previous.is_some_and(|previous| is_settled(previous, best))
        || request.control.clock_time().is_some_and(|spent| spent >= request.time_allocation().target)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::chess::testing::{game_after, random_positions};
    use crate::chess::{Game, Position, Variant};
    use crate::engine::classics::value;
    use crate::engine::player::Limits;
    use crate::engine::player::testing::{choice_in, lines_of, position, to_depth};

    /// Plain minimax over material, for the side to move.
    fn minimax(position: &Position, depth: u32) -> i32 {
        let moves = position.legal_moves();
        if moves.is_empty() || position.has_insufficient_material() {
            return if moves.is_empty() && position.in_check() { -100_000 } else { 0 };
        }
        if depth == 0 {
            let sign = |color| if color == position.side_to_move() { 1 } else { -1 };
            return position.placement().map(|(_, piece)| sign(piece.color()) * value(piece.kind())).sum();
        }
        moves.into_iter().map(|mv| -minimax(&position.after(mv), depth - 1)).max().unwrap()
    }

    #[test]
    fn it_plays_the_highest_ranked_of_the_moves_that_minimax_likes_best() {
        for variant in Variant::ALL {
            for position in random_positions(variant, 25, 4).into_iter().filter(|p| p.halfmove_clock() < 90) {
                let choice = choice_in(&mut Sc3, position, &to_depth(3));
                let best = minimax(&position, 3);
                if best.abs() == 100_000 {
                    assert!(matches!(choice.score, Score::Mate(_)) && choice.score.clamped(1) == best.signum());
                    continue;
                }
                let ranked =
                    with_rules!(variant.board(), R => ranking::rank_moves(&position.on::<R>(), position.legal_moves()));
                let first = ranked.into_iter().find(|&mv| -minimax(&position.after(mv), 2) == best);
                assert_eq!((Some(choice.best), choice.score), (first, Score::Centipawns(best)), "{}", position.fen());
            }
        }
    }

    #[test]
    fn it_finishes_at_the_first_iteration_that_confirms_the_one_before() {
        let limits = Limits { move_time: Some(Duration::from_secs(600)), ..Limits::default() };
        for position in random_positions(Variant::HpMini, 40, 5) {
            let lines = lines_of(&mut Sc3, &Game::from_position(Variant::HpMini, position), &limits);
            let confirms = |pair: &[Line]| pair[0].pv[0] == pair[1].pv[0] && pair[1].score >= pair[0].score;
            match lines.windows(2).position(confirms) {
                Some(first) => assert_eq!(first + 2, lines.len()),
                None => assert!(matches!(lines.last().unwrap().score, Score::Mate(_))),
            }
        }
    }

    #[test]
    fn it_sees_mates_and_draws() {
        assert_eq!(choice_in(&mut Sc3, position("k4/5/2K2/5/4R w"), &to_depth(5)).score, Score::Mate(2));
        let repeating = game_after("k4/5/2K2/5/4R w", "Rd1 Kb5 Re1");
        let last = lines_of(&mut Sc3, &repeating, &to_depth(2)).pop().unwrap();
        assert_eq!((last.pv[0].to_string().as_str(), last.score), ("b5a5", Score::Centipawns(0)));
    }
}
