//! Mates by a series of checks. Most positions of a win have one, and this finds it far quicker than the guide.

use super::leaf::Position5;
use super::wins::{Idle, Wins, before};
use crate::chess::{Game, Move};

const MAX_CHECKS: u32 = 6;

/// Positions with their moves, each after those that it leads to.
type Steps = Vec<(Position5, Move, Idle)>;

/// Stores a mate by few checks, if it finds one.
pub fn mate_by_checks(position: &Position5, wins: &Wins) -> Option<Idle> {
    let (moves, mut steps) = (position.legal_moves(), Steps::new());
    let most = MAX_CHECKS.min(Game::FIFTY_MOVE_PLIES.saturating_sub(position.halfmove_clock()).div_ceil(2));
    let idle = (1..=most).find_map(|checks| mate_in(checks, position, &moves, &mut steps))?;
    steps.iter().for_each(|(position, mv, idle)| wins.finish(position, *mv, *idle));
    Some(idle)
}

fn mate_in(checks: u32, position: &Position5, moves: &[Move], steps: &mut Steps) -> Option<Idle> {
    moves.iter().find_map(|&mv| {
        let (next, start) = (position.after(mv), steps.len());
        if !next.in_check() || checks == 1 && next.legal_move_count() > 0 {
            return None;
        }
        let answer = |idle: Idle, &reply: &Move| {
            let after = next.after(reply);
            let moves = after.legal_moves();
            let at_once = mate_in(1, &after, &moves, steps);
            let rest = at_once.or_else(|| (checks > 2).then(|| mate_in(checks - 1, &after, &moves, steps))?)?;
            Some(idle.max(before(&after, rest)))
        };
        let idle = next.legal_moves().iter().try_fold(0, answer).map(|idle| before(&next, idle));
        match idle {
            Some(idle) => steps.push((*position, mv, idle)),
            None => steps.truncate(start),
        }
        idle
    })
}
