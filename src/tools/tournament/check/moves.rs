//! The tests of the rules that need only `bestmove`.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::mistakes::{FAINT, Mistake, SpecialMove};
use super::perft::as_fen;
use super::probes::{Probe, pick};
use super::session::{Finished, Session};
use crate::chess::Game;

const LONGEST_GAME: usize = 80;
/// An engine that answers so quickly may be choosing by chance, and is cheap to ask again.
const INSTANT: Duration = Duration::from_millis(10);
const MOST_REPEATS: f32 = 40.0;
/// There is something to mend then, and the rest may have the same cause.
const AFTER_A_FINDING: Duration = Duration::from_secs(3);

/// Asks for a move in each probe, and returns how many were asked for.
pub fn probe(session: &mut Session, probes: &[Probe], reads_fens: bool, mut until: Instant) -> Result<usize, Finished> {
    let is_instant = session.latency.is_some_and(|latency| latency < INSTANT);
    // Each is asked once before any is repeated, in case the time runs out.
    let (mut first, mut repeats, mut last) = (Vec::new(), Vec::new(), Vec::new());
    for probe in probes {
        let (game, is_special) = (&probe.game, matches!(probe.mistake, Mistake::Lacks(_)));
        if probe.exposure <= FAINT && !is_special {
            continue;
        }
        first.push((game.clone(), 1));
        if reads_fens {
            let is_about_rights = probe.mistake == Mistake::Lacks(SpecialMove::EnPassant);
            if is_about_rights { &mut first } else { &mut last }.push((as_fen(game), 1));
        }
        // The choice of piece and the spelling of a special move may be wrong too.
        let tries = if is_special { MOST_REPEATS / 2.0 } else { (4.0 / probe.exposure).min(MOST_REPEATS) };
        if is_instant && (is_special || probe.exposure < 1.0) {
            repeats.push((game.clone(), tries as usize));
        }
    }
    let mut asked = 0;
    for (game, times) in [first, repeats, last].concat() {
        for _ in 0..times {
            if Instant::now() >= until || session.has_enough_on_rules() {
                return Ok(asked);
            }
            asked += 1;
            if !session.case(|session| session.search(&game).map(drop))? {
                if session.has_finding_on_rules() {
                    until = until.min(Instant::now() + AFTER_A_FINDING);
                }
                break;
            }
        }
    }
    Ok(asked)
}

/// Plays games against random moves, as a GUI would, and returns how many moves the engine has made.
pub fn play_games(session: &mut Session, games: usize, random: &mut Rng, until: Instant) -> Result<usize, Finished> {
    let mut made = 0;
    for number in 0..games {
        let mut game = Game::new(session.variant());
        session.case(|session| session.send("ucinewgame").and_then(|()| session.synchronize(&mut Vec::new())))?;
        while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
            if Instant::now() >= until || session.has_enough_on_rules() {
                return Ok(made);
            }
            let mut played = pick(&game.position().legal_moves(), random).copied();
            if (game.moves().len() + number).is_multiple_of(2) {
                made += 1;
                if !session.case(|session| session.search(&game).map(|own| played = own))? {
                    break;
                }
            }
            game.play_unchecked(played.expect("the game goes on"));
        }
    }
    Ok(made)
}
