//! The one who saves each game, keeps the score, and says when the match is over.

use std::io::ErrorKind;

use super::archive::Archive;
use super::book::Book;
use super::display::{Display, print};
use super::engine::EngineError;
use super::error::ArenaError;
use super::inputs::MatchInputs;
use super::record::PlayedGame;
use super::resume::{Played, PlayedSet};
use super::schedule::Fixture;
use super::settings::MatchSettings;
use super::stamp::Stamp;
use super::standings::Standings;
use crate::tools::Shard;
use crate::tools::warn;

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
    archive: Archive<'a>,
    display: Display<'a>,
}

impl<'a> Director<'a> {
    /// Opens the files and puts the book in order. Also returns the games that an earlier run has played.
    pub fn new(settings: &'a MatchSettings, inputs: &mut MatchInputs) -> Result<(Self, Played), ArenaError> {
        let (mut progress, schedule) = (fresh_start(settings, inputs), settings.schedule());
        let mut archive = Archive::claim(settings)?;
        if settings.resumes {
            let (path, games) = archive.games()?;
            progress = progress.resume(games, &schedule).map_err(|cause| ArenaError::in_file(path, cause))?;
        }
        archive.open()?;
        let PlayedSet { stamp, standings, played } = progress;
        inputs.book.arrange(stamp.seed);
        warn_about(&inputs.book, schedule.openings_needed(), settings);

        let games_left = played.count_remaining(schedule.share());
        if standings.games() > 0 {
            print([format!("Resuming after {} of {} games", standings.games(), schedule.share())])?;
        }
        let display = Display::new(settings, standings.games(), games_left);
        let is_decided = sprt_has_decided(settings, &standings);
        Ok((Self { settings, stamp, standings, games_left, crashed: None, is_decided, archive, display }, played))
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
        self.archive.add(&pgn)?;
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
        self.archive.sync_if_due()
    }

    /// Prints the results so far, however the play has ended.
    pub fn conclude(mut self, play: Result<(), ArenaError>) -> Result<Finish, ArenaError> {
        let synced = self.archive.sync();
        let is_complete = self.is_decided || self.games_left == 0;
        let shown = self.display.match_ended(&self.standings, is_complete);
        match synced.and(play).and(shown.map_err(ArenaError::from)) {
            // A reader that has seen enough spoils only a match that has games left.
            Err(ArenaError::Output(error)) if is_complete && error.kind() == ErrorKind::BrokenPipe => {}
            outcome => outcome?,
        }
        match self.crashed {
            _ if is_complete => Ok(Finish::Complete),
            Some(engine) => Err(ArenaError::Crash(self.settings.engines[engine].name.clone())),
            None => Ok(Finish::Interrupted),
        }
    }
}

fn fresh_start(settings: &MatchSettings, inputs: &MatchInputs) -> PlayedSet {
    // Shards must agree on the order of the openings without a word between them.
    let seed = settings.seed.unwrap_or(if settings.shard == Shard::WHOLE { fastrand::u32(..).into() } else { 0 });
    let fingerprint = settings.fingerprint(inputs);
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
