//! A whole match: checks the engines, deals games to the slots, saves the results, and decides when it is over.

use std::io::ErrorKind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::book::Book;
use super::console::{Console, note, print};
use super::engine::{EngineContext, EngineError, Watchdog};
use super::entrants::check_engines;
use super::error::TournamentError;
use super::inputs::MatchInputs;
use super::output_files::OutputFiles;
use super::record::GameRecord;
use super::resume::{FinishedGames, Progress};
use super::schedule::Pairing;
use super::settings::MatchSettings;
use super::slot::Slot;
use super::standings::Standings;
use super::tags::RunId;
use crate::engine::host::Pool;
use crate::tools::{Shard, warn};

/// Slots wait when so many of their events are unread, which bounds the memory.
const EVENT_BACKLOG: usize = 256;
const TICK: Duration = Duration::from_millis(100);

enum SlotEvent {
    Started(Pairing),
    Finished(Box<GameRecord>),
    Failed { engine: usize, cause: EngineError },
    Trace(String),
}

/// Plays the match and prints its results. Setting `stop` ends it early, without the games in play.
pub fn play_match(mut settings: MatchSettings, stop: &AtomicBool) -> Result<Finish, TournamentError> {
    settings.warnings.iter().for_each(warn);
    OutputFiles::check(&settings)?;
    let mut inputs = MatchInputs::load(&settings)?;
    let (watchdog, began) = (Watchdog::start(&settings.own_program), Instant::now());
    let stamped = |line| format!("{} {line}", began.elapsed().as_millis());
    let print_trace = |line| drop(print([stamped(line)]));
    let trace = settings.output.traces.then_some(&print_trace as _);
    let context = EngineContext { variant: settings.variant, stop, watchdog: &watchdog, trace };
    match check_engines(&mut settings, &mut inputs.book, context) {
        Err(TournamentError::Engine { cause: EngineError::Stopped, .. }) => return Ok(Finish::Interrupted),
        checked => checked?,
    }

    let (settings, schedule) = (&settings, settings.schedule());
    let (mut tournament, played) = Tournament::new(settings, &mut inputs)?;
    settings.notes.iter().for_each(note);
    let games_left = if tournament.wants_to_stop() { 0 } else { played.count_remaining(schedule.share()) };
    let pairings = Mutex::new(played.remaining(schedule.share()).map(|place| schedule.pairing(place)));
    let halt = |_: &TournamentError| stop.store(true, Ordering::Relaxed);
    let slots = games_left.min(settings.concurrency as u64) as usize;
    let outcome = Pool::start(slots).map_err(TournamentError::Threads)?.scope(|scope| {
        let (sender, events) = mpsc::sync_channel(EVENT_BACKLOG);
        for index in 0..slots {
            let (sender, inputs, pairings) = (sender.clone(), &inputs, &pairings);
            let work = move || {
                let send_trace = |line| drop(sender.send(SlotEvent::Trace(stamped(line))));
                let context = EngineContext { trace: context.trace.and(Some(&send_trace)), ..context };
                let next = || pairings.lock().ok()?.next().filter(|_| !stop.load(Ordering::Relaxed));
                run_slot(Slot::new(index, settings, inputs, context), next, &sender);
            };
            scope.spawn(move |_| work());
        }
        drop(sender);
        collect(&events, &mut tournament, stop).inspect_err(halt)
    });
    inputs.warn_of_bad_tables();
    tournament.conclude(outcome)
}

fn run_slot(mut slot: Slot, next_pairing: impl Fn() -> Option<Pairing>, events: &SyncSender<SlotEvent>) -> Option<()> {
    loop {
        let pairing = next_pairing()?;
        slot.pause();
        events.send(SlotEvent::Started(pairing)).ok()?;
        match slot.play(pairing) {
            Ok(game) => {
                let goes_on = slot.goes_on_after(&game);
                events.send(SlotEvent::Finished(Box::new(game))).ok().filter(|()| goes_on)?;
            }
            Err((_, EngineError::Stopped)) => return None,
            Err((engine, cause)) => return events.send(SlotEvent::Failed { engine, cause }).ok(),
        }
    }
}

/// Hands events to the tournament until the slots have closed.
fn collect(
    events: &Receiver<SlotEvent>,
    tournament: &mut Tournament,
    stop: &AtomicBool,
) -> Result<(), TournamentError> {
    loop {
        match events.recv_timeout(TICK) {
            Ok(SlotEvent::Started(pairing)) => tournament.game_started(pairing),
            Ok(SlotEvent::Finished(game)) => tournament.game_finished(&game),
            Ok(SlotEvent::Failed { engine, cause }) => Err(tournament.engine_error(engine, cause)),
            Ok(SlotEvent::Trace(line)) => print([line]).map_err(TournamentError::from),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }?;
        tournament.sync_if_due()?;
        if tournament.wants_to_stop() {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Complete,
    Interrupted,
}

/// The state of a match that is being played.
struct Tournament<'a> {
    settings: &'a MatchSettings,
    run_id: RunId,
    standings: Standings,
    games_left: u64,
    /// The engine whose crash stops the match.
    crashed: Option<usize>,
    is_decided: bool,
    files: OutputFiles<'a>,
    console: Console<'a>,
}

impl<'a> Tournament<'a> {
    /// Opens the files and puts the book in order. Also returns the games that an earlier run has played.
    fn new(settings: &'a MatchSettings, inputs: &mut MatchInputs) -> Result<(Self, FinishedGames), TournamentError> {
        let (mut progress, schedule) = (fresh_start(settings, inputs), settings.schedule());
        let mut files = OutputFiles::claim(settings)?;
        if settings.resumes {
            let (path, games) = files.games()?;
            progress = progress.resume(games, &schedule).map_err(|cause| TournamentError::in_file(path, cause))?;
        }
        files.open()?;
        let Progress { run_id, standings, played } = progress;
        inputs.book.arrange(run_id.seed);
        warn_about(&inputs.book, schedule.openings_needed(), settings);

        let games_left = played.count_remaining(schedule.share());
        if standings.games() > 0 {
            print([format!("Resuming after {} of {} games", standings.games(), schedule.share())])?;
        }
        let console = Console::new(settings, standings.games(), games_left);
        let is_decided = sprt_has_decided(settings, &standings);
        Ok((Self { settings, run_id, standings, games_left, crashed: None, is_decided, files, console }, played))
    }

    fn wants_to_stop(&self) -> bool {
        self.is_decided || self.crashed.is_some()
    }

    fn game_started(&self, pairing: Pairing) -> Result<(), TournamentError> {
        if self.wants_to_stop() { Ok(()) } else { Ok(self.console.game_started(pairing)?) }
    }

    fn game_finished(&mut self, game: &GameRecord) -> Result<(), TournamentError> {
        // A game that ends just after the test has decided must not take the decision back.
        if self.is_decided {
            return Ok(());
        }
        let pgn = game.to_pgn(self.settings, self.run_id);
        self.files.add(&pgn)?;
        self.standings.add(&pgn).map_err(TournamentError::Report)?;
        self.games_left -= 1;
        self.is_decided = sprt_has_decided(self.settings, &self.standings);
        if let Some(side) = game.termination.crashed_side().filter(|_| !self.settings.recovers) {
            self.crashed.get_or_insert(game.pairing.engines[side.index()]);
        }
        Ok(self.console.game_finished(game, &self.standings)?)
    }

    fn engine_error(&self, engine: usize, cause: EngineError) -> TournamentError {
        TournamentError::Engine { name: self.settings.engines[engine].name.clone(), cause }
    }

    fn sync_if_due(&mut self) -> Result<(), TournamentError> {
        self.files.sync_if_due()
    }

    /// Prints the results so far, however the play has ended.
    fn conclude(mut self, play: Result<(), TournamentError>) -> Result<Finish, TournamentError> {
        let synced = self.files.sync();
        let is_complete = self.is_decided || self.games_left == 0;
        let shown = self.console.match_ended(&self.standings, is_complete);
        match synced.and(play).and(shown.map_err(TournamentError::from)) {
            // A reader that has seen enough spoils only a match that has games left.
            Err(TournamentError::Output(error)) if is_complete && error.kind() == ErrorKind::BrokenPipe => {}
            outcome => outcome?,
        }
        match self.crashed {
            _ if is_complete => Ok(Finish::Complete),
            Some(engine) => Err(TournamentError::Crash(self.settings.engines[engine].name.clone())),
            None => Ok(Finish::Interrupted),
        }
    }
}

fn fresh_start(settings: &MatchSettings, inputs: &MatchInputs) -> Progress {
    // Shards must agree on the order of the openings without a word between them.
    let seed = settings.seed.unwrap_or(if settings.shard == Shard::WHOLE { fastrand::u32(..).into() } else { 0 });
    let fingerprint = inputs.fingerprint(settings);
    let run_id = RunId { settings: fingerprint, seed, shard: settings.shard, run: fastrand::u64(..) };
    let mut standings = Standings::default();
    for engine in &settings.engines {
        standings.enter(&engine.name);
    }
    Progress { run_id, standings, played: FinishedGames::default() }
}

/// A shard plays its whole share, as it sees only part of the evidence.
fn sprt_has_decided(settings: &MatchSettings, standings: &Standings) -> bool {
    let sprt = settings.sprt.filter(|_| settings.shard == Shard::WHOLE);
    sprt.is_some_and(|sprt| sprt.accepted(standings.participants()[0].sample()).is_some())
}

fn warn_about(book: &Book, openings_needed: u64, settings: &MatchSettings) {
    if book.finished_openings > 0 {
        warn(format!("left out the openings that end the game: {}", book.finished_openings));
    }
    let has_no_clock = settings.engines.iter().all(|engine| engine.time_control.time == Default::default());
    if let Some(size) = book.size().filter(|&size| size < openings_needed && has_no_clock) {
        warn(format!(
            "the book starts again after {size} of {openings_needed} openings; with no clock, games may repeat"
        ));
    }
}
