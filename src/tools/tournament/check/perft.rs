//! Comparing an engine's `go perft` with ours, and following a difference down to one move.

use std::time::{Duration, Instant};

use super::finding::Finding;
use super::info::checked_move;
use super::probes::Probe;
use super::session::{Attempt, Finished, PATIENCE, Session, described, first_word};
use crate::chess::{Game, Move, Position, perft};

/// No count is asked for that should take longer.
const LONGEST_COUNT: Duration = Duration::from_millis(150);
const LARGEST_COUNT: u64 = 300_000;
const DEEPEST: u32 = 5;
/// The silence that shows that an engine has no perft, or has said all.
const SILENCE: Duration = Duration::from_millis(1500);

/// How an engine prints its counts.
#[derive(Clone, Copy)]
pub struct Perft {
    has_total: bool,
    lists_moves: bool,
    pub reads_fens: bool,
}

#[derive(Default)]
struct Counts {
    by_move: Vec<(String, u64)>,
    total: Option<u64>,
}

impl Counts {
    /// Reads `a2a3: 7` and `Nodes searched: 53`, and the like.
    fn read(&mut self, line: &str) {
        let line = line.strip_prefix("info string").unwrap_or(line);
        let words = Vec::from_iter(line.split([' ', '\t', ':', '=']).filter(|word| !["", "-"].contains(word)));
        let is_move = |word: &str| {
            word.len() >= 4 && word.starts_with(char::is_alphabetic) && word.matches(char::is_numeric).count() == 2
        };
        let is_label = |word: &&str| ["nodes", "total"].contains(&word.to_lowercase().as_str());
        let number = |word: &&str| word.replace(',', "").parse().ok();
        match words[..] {
            [text, count] if is_move(text) => self.by_move.extend(number(&count).map(|count| (text.into(), count))),
            ["info", ..] => {}
            [count] => self.total = number(&count),
            _ => self.total = words.iter().skip_while(|word| !is_label(word)).find_map(number),
        }
    }
}

fn true_count(position: &Position, depth: u32) -> u64 {
    perft(position, depth, &|| false).expect("nothing stops it")
}

impl Perft {
    /// An engine without perft may do anything with the command, so it is started again.
    pub fn detect(session: &mut Session, reads_fens: bool) -> Result<Option<Self>, Finished> {
        let (start, mut counts, mut has_moved) = (Game::new(session.variant()), Counts::default(), false);
        session.attempt(&mut |session| {
            session.set_position(&start)?;
            session.send("go perft 1")?;
            let deadline = Instant::now() + SILENCE + session.latency.unwrap_or_default();
            let is_right = |counts: &Counts| counts.total == Some(true_count(start.position(), 1));
            while !has_moved
                && (counts.total.is_none() || counts.by_move.is_empty() && !is_right(&counts))
                && let Some(line) = session.connection().next_line(deadline)?
            {
                has_moved = first_word(&line) == "bestmove";
                if counts.total.is_none() {
                    counts.read(&line);
                }
            }
            let mut rest = Vec::new();
            if has_moved || counts.total.is_some() || !counts.by_move.is_empty() {
                session.synchronize(&mut rest)?;
            }
            has_moved |= rest.iter().any(|line| first_word(line) == "bestmove");
            Ok(())
        })?;
        let lists_moves = !counts.by_move.is_empty() && counts.by_move.iter().all(|&(_, count)| count == 1);
        // A search may speak of its nodes too.
        let is_bare_total = counts.by_move.is_empty() && counts.total.is_some() && !has_moved;
        if !lists_moves && !is_bare_total && !has_moved {
            session.kill();
        }
        Ok((lists_moves || is_bare_total).then_some(Self {
            has_total: counts.total.is_some(),
            lists_moves,
            reads_fens,
        }))
    }

    /// Counts every probe one ply deep, and then deeper while there is time. Returns how many counts were compared.
    pub fn compare(self, session: &mut Session, probes: &[Probe], until: Instant) -> Result<usize, Finished> {
        let (start, mut compared) = (Game::new(session.variant()), 0);
        let games = Vec::from_iter([&start].into_iter().chain(probes.iter().map(|probe| &probe.game)));
        // The largest count that is known to be quick.
        let mut quick_count = 100;
        for depth in 1..=DEEPEST {
            let turn_ends = Instant::now() + until.saturating_duration_since(Instant::now()) * 2 / 3;
            for &game in games.iter().take_while(|_| Instant::now() < turn_ends) {
                // Deeper counts begin before the probe's moves, so that the engine must make and undo those itself.
                let mut game = game.clone();
                (1..depth).take_while(|_| self.reads_fens && game.undo().is_some()).count();
                // An engine need not know of a limit on the game's length.
                if game.position().plies_before_limit().is_some_and(|left| left < depth) {
                    continue;
                }
                let most = LARGEST_COUNT.min(4 * quick_count);
                let mut count =
                    (1..=depth).map(|depth| true_count(game.position(), depth)).take_while(|&count| count <= most);
                let Some(count) = count.nth(depth as usize - 1) else { continue };
                let (began, failures) = (Instant::now(), session.failures);
                session.case(|session| self.bisect(session, &game, depth))?;
                if depth == 1 && self.reads_fens && !game.moves().is_empty() && session.failures == failures {
                    session.case(|session| self.bisect(session, &as_fen(&game), depth))?;
                }
                if began.elapsed() < LONGEST_COUNT + session.latency.unwrap_or_default() {
                    quick_count = quick_count.max(count);
                }
                compared += 1;
                if session.has_enough_on_rules() {
                    return Ok(compared);
                }
            }
            // What is wrong at this depth would show again in many guises at the next.
            if session.has_finding_on_rules() {
                break;
            }
        }
        Ok(compared)
    }

    /// `None` if the engine is too slow, which is no fault beyond one ply.
    fn count(self, session: &mut Session, game: &Game, depth: u32) -> Attempt<Option<Counts>> {
        let (mut counts, mut lines, deadline) = (Counts::default(), Vec::new(), Instant::now() + PATIENCE);
        session.forget_commands();
        session.set_position(game)?;
        session.send(&format!("go perft {depth}"))?;
        if !self.has_total {
            session.send("isready")?;
        }
        while let Some(line) = session.connection().next_line(deadline)? {
            counts.read(&line);
            if self.has_total && counts.total.is_some() {
                session.synchronize(&mut lines)?;
                return Ok(Some(counts));
            } else if !self.has_total && line == "readyok" {
                return Ok(Some(counts));
            }
        }
        if depth == 1 {
            return Err(session.give_up(Finding::new("hang", "It does not finish 'go perft 1'.")));
        }
        session.kill();
        Ok(None)
    }

    /// Fails with the shallowest count that is wrong.
    fn bisect(self, session: &mut Session, game: &Game, depth: u32) -> Attempt {
        let position = game.position();
        let Some(counts) = self.count(session, game, depth)? else { return Ok(()) };
        let total =
            counts.total.unwrap_or_else(|| counts.by_move.iter().fold(0, |sum, (_, count)| count.saturating_add(sum)));
        // Engines differ on whether there are moves once a draw rule has ended the game.
        if total == 0 && game.outcome().is_some() {
            return Ok(());
        }
        if self.lists_moves
            && let Err(finding) = compare_moves(&counts, position)
        {
            return Err(self.blame(session, game, finding)?.into());
        }
        let own_count =
            |mv: Move| counts.by_move.iter().find(|(text, _)| position.parse_coordinates(text).ok() == Some(mv));
        let right = true_count(position, depth);
        let is_suspect = |&mv: &Move| match own_count(mv) {
            Some(&(_, count)) => count != true_count(&position.after(mv), depth - 1),
            None => total != right,
        };
        let suspects = Vec::from_iter(position.legal_moves().into_iter().filter(is_suspect));
        if suspects.is_empty() && total == right {
            return Ok(());
        }
        if depth > 1 && !self.lists_moves {
            self.bisect(session, game, 1)?;
        }
        for &mv in suspects.iter().filter(|_| depth > 1) {
            let mut deeper = game.clone();
            deeper.play_unchecked(mv);
            self.bisect(session, &deeper, depth - 1)?;
        }
        if depth > 1 && meets_draw(game, depth - 1) {
            return Ok(());
        }
        self.count(session, game, depth)?;
        let fen = position.fen();
        let text = match suspects.first().and_then(|&mv| Some((mv, own_count(mv)?.1))) {
            Some((mv, count)) => {
                let right = true_count(&position.after(mv), depth - 1);
                format!(
                    "Its perft {depth} counts {count} after {} in {fen}, where there are {right}.",
                    described(position, mv).0
                )
            }
            None => format!("Its perft {depth} has a total of {total} in {fen}, where there are {right}."),
        };
        let detail = if depth > 1 {
            "It counts rightly when it is given each next position, so look at how it makes and takes back moves."
                .into()
        } else {
            format!(
                "The legal moves are: {}",
                Vec::from_iter(position.legal_moves().iter().map(Move::to_string)).join(" ")
            )
        };
        Err(Finding::of_rules("perft", text).with_detail(detail).into())
    }

    /// Gives the position as a FEN if the engine is wrong about that too. If not, one of the moves led it astray.
    fn blame(self, session: &mut Session, game: &Game, finding: Finding) -> Attempt<Finding> {
        if !self.reads_fens || game.moves().is_empty() {
            return Ok(finding);
        }
        for skipped in (0..=game.moves().len()).rev() {
            let from = game.position_at(skipped).expect("the game is so long");
            let mut shorter = Game::from_position(game.variant(), from);
            game.moves()[skipped..].iter().for_each(|&mv| shorter.play_unchecked(mv));
            let counts = self.count(session, &shorter, 1)?.unwrap_or_default();
            let Err(found) = compare_moves(&counts, game.position()) else { continue };
            let Some(&first) = shorter.moves().first() else { return Ok(found) };
            let (culprit, kind) = described(&from, first);
            let detail = format!("It is right when given that FEN, so look at how it makes the move {culprit}.");
            return Ok(Finding { kind: format!("makes {kind}"), ..found }.with_detail(detail));
        }
        Ok(finding)
    }
}

pub fn as_fen(game: &Game) -> Game {
    Game::from_position(game.variant(), *game.position())
}

/// Whether a draw rule ends some line within `depth` plies, where an engine's count may stop.
fn meets_draw(game: &Game, depth: u32) -> bool {
    let moves = game.position().legal_moves();
    let goes_into_draw = |&mv: &Move| {
        let mut next = game.clone();
        next.play_unchecked(mv);
        meets_draw(&next, depth - 1)
    };
    !moves.is_empty() && game.outcome().is_some() || depth > 0 && moves.iter().any(goes_into_draw)
}

fn compare_moves(counts: &Counts, position: &Position) -> Result<(), Finding> {
    let (mut listed, fen) = (Vec::new(), position.fen());
    for (text, _) in &counts.by_move {
        let mv = position.parse_coordinates(text).ok().map_or_else(|| checked_move(text, position, "generates"), Ok)?;
        if listed.contains(&mv) {
            return Err(Finding::of_rules(
                "twice over",
                format!("It generates {} twice in {fen}.", described(position, mv).0),
            ));
        }
        listed.push(mv);
    }
    let Some(missing) = position.legal_moves().into_iter().find(|mv| !listed.contains(mv)) else { return Ok(()) };
    let (missing, kind) = described(position, missing);
    Err(Finding::of_rules(&format!("lacks {kind}"), format!("It is missing the move {missing} in {fen}.")))
}
