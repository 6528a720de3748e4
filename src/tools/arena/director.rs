//! The one who saves each game, keeps the score, and says when the match is over.

use super::archive::MatchFile;
use super::book::Book;
use super::display::{Display, print, warn};
use super::engine::EngineError;
use super::error::ArenaError;
use super::record::PlayedGame;
use super::resume::{Played, PlayedSet};
use super::schedule::{Fixture, Shard};
use super::settings::MatchSettings;
use super::stamp::Stamp;
use super::standings::Standings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Complete,
    Interrupted,
}

pub struct Director<'a> {
    settings: &'a MatchSettings,
    stamp: Stamp,
    standings: Standings,
    games_left: u64,
    /// The engine whose crash stops the match.
    crashed: Option<usize>,
    is_decided: bool,
    pgn: Option<MatchFile>,
    epd: Option<MatchFile>,
    display: Display<'a>,
}

impl<'a> Director<'a> {
    /// Opens the files and puts the book in order. Also returns the games that an earlier run has played.
    pub fn new(settings: &'a MatchSettings, book: &mut Book) -> Result<(Self, Played), ArenaError> {
        let (output, schedule) = (&settings.output, settings.schedule());
        let pgn = output.pgn.as_ref().map(|path| MatchFile::open_pgn(path, settings.resumes)).transpose()?;
        let epd = output.epd.as_deref().map(MatchFile::open).transpose()?;
        let mut progress = fresh_start(settings, book);
        if let Some(path) = output.pgn.as_ref().filter(|_| settings.resumes) {
            progress = progress.resume(path, &schedule)?;
        }
        let PlayedSet { stamp, standings, played } = progress;
        book.arrange(stamp.seed);
        warn_about(book, schedule.openings_needed(), settings);

        let games_left = played.count_remaining(schedule.share());
        if standings.games() > 0 {
            print([format!("Resuming after {} of {} games", standings.games(), schedule.share())])?;
        }
        let display = Display::new(settings, standings.games(), games_left);
        let is_decided = sprt_has_decided(settings, &standings);
        Ok((Self { settings, stamp, standings, games_left, crashed: None, is_decided, pgn, epd, display }, played))
    }

    pub fn wants_to_stop(&self) -> bool {
        self.is_decided || self.crashed.is_some()
    }

    pub fn game_started(&self, fixture: Fixture) -> Result<(), ArenaError> {
        if self.wants_to_stop() { Ok(()) } else { Ok(self.display.game_started(fixture)?) }
    }

    pub fn game_finished(&mut self, game: &PlayedGame) -> Result<(), ArenaError> {
        // A game that ends just after the test has decided must not take the decision back.
        if self.is_decided {
            return Ok(());
        }
        let pgn = game.to_pgn(self.settings, self.stamp);
        if let Some(archive) = &mut self.pgn {
            archive.append(&pgn.to_string())?;
        }
        if let Some(archive) = &mut self.epd {
            archive.append(&format!("{}\n", pgn.game.position().fen()))?;
        }
        self.standings.add(&pgn).map_err(ArenaError::Report)?;
        self.games_left -= 1;
        self.is_decided = sprt_has_decided(self.settings, &self.standings);
        if let Some(side) = game.ending.crashed_side().filter(|_| !self.settings.recovers) {
            self.crashed.get_or_insert(game.fixture.engines[side.index()]);
        }
        Ok(self.display.game_finished(game, &self.standings)?)
    }

    pub fn blame(&self, engine: usize, cause: EngineError) -> ArenaError {
        ArenaError::Engine { name: self.settings.engines[engine].name.clone(), cause }
    }

    pub fn sync_if_due(&mut self) -> Result<(), ArenaError> {
        self.pgn.iter_mut().chain(&mut self.epd).try_for_each(MatchFile::sync_if_due)
    }

    /// Prints the results so far, however the play has ended.
    pub fn conclude(mut self, play: Result<(), ArenaError>) -> Result<Finish, ArenaError> {
        let synced = self.pgn.iter_mut().chain(&mut self.epd).try_for_each(MatchFile::sync);
        let is_complete = self.is_decided || self.games_left == 0;
        let shown = self.display.match_ended(&self.standings, is_complete);
        play.and(synced).and(shown.map_err(ArenaError::from))?;
        match self.crashed {
            _ if is_complete => Ok(Finish::Complete),
            Some(engine) => Err(ArenaError::Crash(self.settings.engines[engine].name.clone())),
            None => Ok(Finish::Interrupted),
        }
    }
}

fn fresh_start(settings: &MatchSettings, book: &Book) -> PlayedSet {
    // Shards must agree on the order of the openings without a word between them.
    let seed = settings.seed.unwrap_or(if settings.shard == Shard::WHOLE { fastrand::u32(..).into() } else { 0 });
    let fingerprint = settings.fingerprint(book.fingerprint());
    let stamp = Stamp { settings: fingerprint, seed, shard: settings.shard, run: fastrand::u64(..) };
    let mut standings = Standings::default();
    for engine in &settings.engines {
        standings.enter(&engine.name);
    }
    PlayedSet { stamp, standings, played: Played::default() }
}

/// A shard plays its whole share, as it sees only part of the evidence.
fn sprt_has_decided(settings: &MatchSettings, standings: &Standings) -> bool {
    let sprt = settings.sprt.filter(|_| settings.shard == Shard::WHOLE);
    sprt.is_some_and(|sprt| sprt.accepted(standings.entrants()[0].sample()).is_some())
}

fn warn_about(book: &Book, openings_needed: u64, settings: &MatchSettings) {
    if book.finished_openings > 0 {
        warn(format!("left out the openings that end the game: {}", book.finished_openings));
    }
    let has_no_clock = settings.engines.iter().all(|engine| engine.allowance.time == Default::default());
    if let Some(size) = book.size().filter(|&size| size < openings_needed && has_no_clock) {
        warn(format!(
            "the book starts again after {size} of {openings_needed} openings; with no clock, games may repeat"
        ));
    }
}
