//! The tests of UCI itself.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::finding::Finding;
use super::perft::as_fen;
use super::probes::{Probe, lasting_game};
use super::session::{Attempt, Finished, PATIENCE, Session, first_word};
use crate::chess::{Color, Game, PieceKind};
use crate::tools::tournament::engine::variant_hint;

const MOVE_TIME: Duration = Duration::from_millis(1000);
const CLOCK: Duration = Duration::from_millis(2500);
/// What an answer may take beyond its time, on top of the engine's own latency.
const GRACE: Duration = Duration::from_millis(500);
const STOP_TIME: Duration = Duration::from_secs(3);
/// Longer than the buffers that lines are often read into.
const LONG_GAME: usize = 450;

pub fn handshake(session: &mut Session) -> Result<(), Finished> {
    session.start()?;
    if session.declared.name.is_none() {
        session.note("It gives no 'id name' line, so results will show its command instead.");
    }
    session.case(|session| match session.declared.malformed_option.clone() {
        Some(line) => Err(Finding::new("option", "An option is not declared as 'option name NAME type TYPE'.")
            .with_detail(format!("It said: {line}"))
            .into()),
        None => Ok(()),
    })?;
    session.case(|session| {
        session.send("ucinewgame")?;
        session.synchronize(&mut Vec::new())
    })?;
    Ok(())
}

/// An engine that cannot move at the start would fail every other test for the same reason.
pub fn start_position(session: &mut Session) -> Result<(), Finished> {
    let start = Game::new(session.variant());
    let mut has_moved = false;
    session.case(|session| {
        let answer = session.search(&start);
        has_moved = session.latency.is_some();
        answer.map(drop)
    })?;
    let Some(finding) = session.findings.last_mut().filter(|finding| finding.is_about_rules || !has_moved) else {
        return Ok(());
    };
    if !session.declared.lists_variants {
        let answer = finding.details.iter().find_map(|line| line.strip_prefix("It said: bestmove "));
        let hint = variant_hint(&start, answer.map(first_word), true);
        finding.details.extend(hint);
    }
    if has_moved { Ok(()) } else { Err(Finished) }
}

/// Returns whether the engine reads FENs at all.
pub fn fens(session: &mut Session, probes: &[Probe]) -> Result<bool, Finished> {
    // In these, no move of the start position can pass by luck.
    let start = session.variant().start_position();
    let first_moves =
        Vec::from_iter([Some(start), start.pass()].iter().flatten().flat_map(|start| start.legal_moves()));
    let is_telling = |game: &Game| {
        let moves = game.position().legal_moves();
        let is_plain = moves.iter().all(|mv| mv.promotion().is_none() && !first_moves.contains(mv));
        is_plain && moves.len() >= 3 && !game.position().in_check()
    };
    let as_fens = probes.iter().map(|probe| as_fen(&probe.game));
    let telling = Vec::from_iter(as_fens.filter(is_telling));
    let of_side = |side| telling.iter().filter(move |game| game.position().side_to_move() == side).take(2);
    let games = Vec::from_iter(of_side(Color::White).chain(of_side(Color::Black)));

    let (mut first_failure, mut is_read) = (None, games.is_empty());
    for game in &games {
        let failure = session.attempt(&mut |session| session.search(game).map(drop))?;
        let Some(failure) = failure.filter(|found| found.is_about_rules || ["hang", "crash"].contains(&&*found.kind))
        else {
            is_read = true;
            break;
        };
        if first_failure.get_or_insert(failure).kind == "hang" {
            break;
        }
    }
    match first_failure.filter(|_| !is_read) {
        None => games.iter().try_for_each(|game| session.case(|session| session.search(game).map(drop)).map(drop))?,
        // That course's protocol has only `position startpos`.
        Some(_) if session.variant().name() == "nthu" && !session.declared.lists_variants => {
            session.note("It does not read 'position fen', so it can play only from books of moves (PGN).");
        }
        Some(mut finding) => {
            finding.text = format!("It fails with every 'position fen' that was tried. {}", finding.text);
            session.findings.push(finding.of_kind("fen"));
            session.failures += 1;
        }
    }
    Ok(is_read)
}

pub fn move_lists(session: &mut Session, random: &mut Rng) -> Result<(), Finished> {
    for plies in [1, 6, 21] {
        let game = lasting_game(session.variant(), plies, random);
        if !session.case(|session| session.search(&game).map(drop))? {
            break;
        }
    }
    Ok(())
}

/// If it fails, the game is cut to about the shortest that does.
pub fn long_game(session: &mut Session, random: &mut Rng) -> Result<(), Finished> {
    let mut game = lasting_game(session.variant(), LONG_GAME, random);
    let is_misled = |session: &mut Session, game: &Game| {
        let failure = session.attempt(&mut |session| (0..3).try_for_each(|_| session.search(game).map(drop)))?;
        Ok(failure.is_some_and(|found| found.is_about_rules || found.kind == "crash"))
    };
    let (earlier, mut sound_plies) = (session.findings.len(), 0);
    session.case(|session| session.search(&game).map(drop))?;
    if session.findings.get(earlier).is_none_or(|found| found.kind == "hang") {
        return Ok(());
    }
    while game.moves().len() > sound_plies + 1 && session.time_left() > 4 * PATIENCE {
        let (mut shorter, plies) = (game.clone(), sound_plies.midpoint(game.moves().len()));
        while shorter.moves().len() > plies {
            shorter.undo();
        }
        if is_misled(session, &shorter)? { game = shorter } else { sound_plies = plies }
    }
    if let Some(finding) = session.attempt(&mut |session| session.search(&game).map(drop))? {
        session.findings[earlier] = finding;
    }
    Ok(())
}

/// Checkmate and stalemate, and a game in which a king has been taken.
pub fn finished_games(session: &mut Session, probes: &[Probe], random: &mut Rng) -> Result<(), Finished> {
    let without_moves =
        || probes.iter().map(|probe| &probe.game).filter(|game| game.position().legal_moves().is_empty());
    let endings = [true, false].map(|is_check| without_moves().find(|game| game.position().in_check() == is_check));
    for game in endings.into_iter().flatten() {
        if !session.case(|session| session.search(game).map(drop))? {
            return Ok(());
        }
    }
    let variant = session.variant();
    let mut games =
        (0..20).map(|_| Game::random(variant, 200, |game| game.outcome().is_some(), |count| random.u32(..count)));
    let Some(game) = games.find(|game| game.position().of_kind(PieceKind::King).len() < 2) else { return Ok(()) };
    // No GUI plays on from here, so any answer will do.
    session.case(|session| {
        session.set_position(&game)?;
        session.send("go movetime 20")?;
        if !session.read_until("bestmove", PATIENCE, &mut Vec::new())? {
            return Err(session.give_up(Finding::new("hang", "It gives no bestmove once a king has been taken.")));
        }
        session.synchronize(&mut Vec::new())
    })?;
    Ok(())
}

pub fn clocks(session: &mut Session, random: &mut Rng) -> Result<(), Finished> {
    let games = [4, 5].map(|plies| lasting_game(session.variant(), plies, random));
    let (own, latency) = (CLOCK.as_millis(), session.latency.unwrap_or_default());
    if latency > GRACE {
        let seconds = latency.as_secs_f32();
        session
            .note(&format!("Even its quickest move takes {seconds:.1} s, so give it at least that much in a match."));
    }
    let slack = latency.min(MOVE_TIME);
    let go = format!("go movetime {}", MOVE_TIME.as_millis());
    session.case(|session| {
        timed_search(session, &games[0], &go, MOVE_TIME + GRACE + slack, "movetime", "far more than it was given")
    })?;
    for game in &games {
        // An engine that reads the other side's clock or increment thinks for much too long.
        let go = match game.position().side_to_move() {
            Color::White => format!("go wtime {own} btime 900000 winc 0 binc 20000"),
            Color::Black => format!("go wtime 900000 btime {own} winc 20000 binc 0 movestogo 30"),
        };
        let what = format!("with {:.1} s on its clock, and so loses on time", CLOCK.as_secs_f32());
        if !session.case(|session| timed_search(session, game, &go, CLOCK + slack.min(GRACE), "clock", &what))? {
            return Ok(());
        }
    }
    // The increments are optional.
    session.case(|session| {
        let go = format!("go wtime {own} btime {own}");
        timed_search(session, &games[1], &go, CLOCK + slack.min(GRACE), "clock", "and so loses on time")
    })?;
    Ok(())
}

fn timed_search(session: &mut Session, game: &Game, go: &str, limit: Duration, kind: &str, what: &str) -> Attempt {
    let mut lines = Vec::new();
    session.set_position(game)?;
    session.send(go)?;
    if session.read_until("bestmove", limit, &mut lines)? {
        return session.judge(game.position(), lines).map(drop);
    }
    let text = format!("It has not moved {:.1} s after '{go}', {what}.", limit.as_secs_f32());
    Err(session.give_up(Finding::of_time(kind, text)))
}

/// An engine may leave these limits out, but must not break down over them.
pub fn other_limits(session: &mut Session) -> Result<(), Finished> {
    let start = Game::new(session.variant());
    for go in ["go depth 1", "go nodes 100"] {
        session.case(|session| {
            let (mut lines, wait) = (Vec::new(), MOVE_TIME + GRACE + session.latency.unwrap_or_default());
            session.set_position(&start)?;
            session.send(go)?;
            if session.read_until("bestmove", wait, &mut lines)? {
                return session.judge(start.position(), lines).map(drop);
            }
            session.note(&format!("It does not answer '{go}' quickly, so give it a time limit in a match."));
            session.kill();
            Ok(())
        })?;
    }
    Ok(())
}

pub fn stop(session: &mut Session, random: &mut Rng) -> Result<(), Finished> {
    let game = lasting_game(session.variant(), 2, random);
    // Returns whether the search went on until it was stopped.
    let stop_search = |session: &mut Session, asks_if_ready: bool| {
        let (mut lines, wait) = (Vec::new(), STOP_TIME + session.latency.unwrap_or_default());
        session.set_position(&game)?;
        session.send("go infinite")?;
        let mut has_moved = session.read_until("bestmove", GRACE, &mut lines)?;
        if has_moved {
            session.note("It answers 'go infinite' without waiting for stop. That does no harm in a match.");
        } else if asks_if_ready {
            session.send("isready")?;
            if !session.read_until("readyok", wait, &mut lines)? {
                return Err(session.give_up(Finding::of_time("busy", "It does not answer isready while it searches.")));
            }
            has_moved = lines.iter().any(|line| first_word(line) == "bestmove");
        }
        session.send("stop")?;
        if !has_moved && !session.read_until("bestmove", wait, &mut lines)? {
            let text = format!("It gives no bestmove within {:.1} s of stop.", wait.as_secs_f32());
            return Err(session.give_up(Finding::of_time("stop", text)));
        }
        session.judge(game.position(), lines).map(|_| !has_moved)
    };
    let mut searches_on = false;
    session.case(|session| stop_search(session, false).map(|waits| searches_on = waits))?;
    if searches_on {
        session.case(|session| stop_search(session, true).map(drop))?;
    }
    // A stop that is left standing would cut the next search short of any move.
    session.case(|session| session.send("stop").and_then(|()| session.search(&game)).map(drop))?;
    Ok(())
}

/// UCI has an engine ignore what it does not know.
pub fn unknown_commands(session: &mut Session) -> Result<(), Finished> {
    for command in ["debug off", "setoption name No Such Option value 1", "no-such-command"] {
        session.case(|session| session.send(command).and_then(|()| session.synchronize(&mut Vec::new())))?;
    }
    Ok(())
}

pub fn quit(session: &mut Session) -> Result<(), Finished> {
    session.case(|session| {
        session.send("quit")?;
        let deadline = Instant::now() + STOP_TIME;
        // The end of its output comes as an error.
        if session.connection().listen_until(deadline, |_| {}).is_err() {
            return Ok(());
        }
        Err(session.give_up(Finding::of_time("quit", format!("It still runs {} s after quit.", STOP_TIME.as_secs()))))
    })?;
    Ok(())
}
