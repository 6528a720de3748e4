//! Spells out a mate that has been proved: the quickest attack against the longest defence.

use std::cmp::Reverse;

use super::search::ProofSearch;
use crate::chess::{Move, MoveList, PositionOn, Rules};
use crate::engine::player::Aborted;

/// The line of a mate in exactly `moves` that starts with `first`. It ends early if a limit is reached.
pub fn best_play<R: Rules>(search: &mut ProofSearch, root: &PositionOn<R>, first: Move, moves: u8) -> Vec<Move> {
    let (mut line, mut position) = (vec![first], root.after(first));
    for left in (1..moves).rev() {
        for choose in [longest_defence, quickest_attack] {
            let Ok(Some(next)) = choose(search, &position, left) else { return line };
            line.push(next);
            position = position.after(next);
        }
    }
    line
}

/// The move by which the defender, mated in exactly `moves`, holds out that long.
fn longest_defence<R: Rules>(search: &mut ProofSearch, at: &PositionOn<R>, moves: u8) -> Result<Option<Move>, Aborted> {
    let mut defences = at.legal_moves();
    defences.sort_by_cached_key(|&defence| {
        let known = search.findings.bounds(&at.after(defence));
        Reverse((known.mate_within, known.safe_for))
    });
    first_that(&defences, |defence| Ok(moves == 1 || !search.attack(&at.after(defence), moves - 1)?.is_mate()))
}

/// A move that mates in `moves`.
fn quickest_attack<R: Rules>(search: &mut ProofSearch, at: &PositionOn<R>, moves: u8) -> Result<Option<Move>, Aborted> {
    let mut attacks = at.legal_moves();
    attacks.sort_by_cached_key(|&attack| !(1..moves).contains(&search.findings.bounds(&at.after(attack)).mate_within));
    first_that(&attacks, |attack| Ok(search.defend(&at.after(attack), moves - 1)?.is_mate()))
}

fn first_that(moves: &MoveList, mut fits: impl FnMut(Move) -> Result<bool, Aborted>) -> Result<Option<Move>, Aborted> {
    for &candidate in moves {
        if fits(candidate)? {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}
